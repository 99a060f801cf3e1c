import json
import re

import pytest
from typer.testing import CliRunner

from beliefscope import InputError
from beliefscope_ui.hosts.cli.program import app

NAMES = ["<b>Ann</b> & Co", "=1+1", "../Bo", "..\\Bo", "Wałęsa 李明"]
SECRET = "purple otter ladder"


@pytest.fixture
def homework(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text("\n".join(["Name", *NAMES]), encoding="utf-8")

    def call(*arguments, secret=SECRET):
        return CliRunner().invoke(
            app, ["homework", "roster.csv", "--secret", secret, *arguments], catch_exceptions=False
        )

    return call


def test_the_key_gets_full_marks_and_the_sheets_give_nothing_away(homework, tmp_path):
    homework("--output", "out")
    sheets = [path.read_text(encoding="utf-8") for path in (tmp_path / "out" / "sheets").iterdir()]
    assert len(set(sheets)) == len(NAMES)
    for sheet in [*sheets, (tmp_path / "out" / "all-sheets.html").read_text(encoding="utf-8")]:
        assert not re.search(rf"no\. \d|href|<b>Ann|<li>|\) = \d\.\d+<|{SECRET}", sheet)
    key = (tmp_path / "out" / "teacher" / "key.html").read_text(encoding="utf-8")
    assert (key.count("<li>"), SECRET in key) == (7 * len(NAMES), False)
    marks = json.loads(homework("--mark", "out/teacher/answers.csv", "--format", "json").stdout)
    assert [(row["name"], row["mark"]) for row in marks["marks"]] == [(name, 7) for name in NAMES]
    assert "secret" in homework("--mark", "out/teacher/answers.csv", secret="another").stderr


def test_kinds_and_counts(homework, tmp_path):
    options = ["--kind", "ica=3", "--kind", "message", "--count", "2"]
    assert " ".join(options) in homework("--output", "out", *options).stderr
    (tmp_path / "a.csv").write_text("name,Q1,Q2,Q3,Q4,Q5\n=1+1,,,,,x\nDi,,,,,\n")
    lines = homework("--mark", "a.csv", *options).stdout.splitlines()
    assert lines[1].split() == ["=1+1", "0/5", *["blank"] * 4, "unreadable"]
    assert {"Missing: ../Bo gave no answers.", "Unknown, and not marked: row 3 ('Di')."} <= set(lines)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("", "either --output"), ("--output o --kind magic", "next-belief"), ("--output o --count 9", "1 to 50")],
)
def test_refuses(homework, arguments, message):
    with pytest.raises(InputError, match=message):
        homework(*arguments.split())


def test_a_big_class_is_shared_among_processes_with_the_same_sheets(homework, tmp_path):
    homework("--output", "few", "--kind", "summary")
    (tmp_path / "roster.csv").write_text("\n".join(["Name", *map(str, range(70)), *NAMES]), encoding="utf-8")
    marks = json.loads(homework("--mark", "few/teacher/answers.csv", "--kind", "summary", "--format", "json").stdout)
    homework("--output", "many", "--kind", "summary")
    assert ([row["mark"] for row in marks["marks"]], len(marks["missing"])) == ([1] * len(NAMES), 70)
    assert (tmp_path / "many/sheets/1-1.html").read_bytes() == (tmp_path / "few/sheets/1-1.html").read_bytes()
