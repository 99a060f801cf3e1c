"""Homework for a class of 300, through the command: writing the sheets, and marking their key."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.report import figure, timed

STUDENTS = 300


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "roster.csv").write_text("id,name\n" + "".join(f"{n},Student {n}\n" for n in range(STUDENTS)))

        def homework(*more: str) -> bytes:
            command = [
                sys.executable,
                "-m",
                "beliefscope_ui",
                "homework",
                "roster.csv",
                "--secret",
                "a benchmark's own",
            ]
            return subprocess.run([*command, *more], cwd=folder, check=True, capture_output=True).stdout

        figure(f"{STUDENTS} sheets of seven problems", timed(lambda: homework("--output", "."))[0], "s", at_most=20)
        seconds, report = timed(lambda: homework("--mark", "teacher/answers.csv", "--format", "json"))
        full = sum(row["mark"] == row["out of"] for row in json.loads(report)["marks"])
        figure("marking their key", seconds, "s", detail=f"{full} have full marks")
        numeric = pd.read_csv(folder / "teacher" / "answers.csv")[list("12567")].round(2)
        shared = max(numeric[column].value_counts().max() for column in numeric)
        figure("students who share the commonest answer", 100 * shared / STUDENTS, "%", at_most=5)
