"""One-file lessons, from the command line."""

import base64
import json
import re
import zlib

import numpy as np
import pytest
from typer.testing import CliRunner

import beliefscope as bs
from beliefscope import workspace
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.scene.packing import unpack
from beliefscope_ui.hosts.cli.program import app
from beliefscope_ui.hosts.file import recording
from support import ROOT

FROZEN = ROOT / "tests" / "ui" / "course" / "frozen" / "version-1.md"


def unpacked(text):
    return unpack(zlib.decompress(base64.b64decode(text)))


@pytest.fixture
def export(tmp_path):
    """Gives the file's data with its scenes unpacked, and what the command said."""

    def run(*arguments):
        output = tmp_path / "x.html"
        done = CliRunner().invoke(app, ["export", *map(str, arguments), "--output", output], catch_exceptions=False)
        data = json.loads(re.search(r'id="lesson">(.*?)</script>', output.read_text(encoding="utf-8"))[1])
        return data | {"scenes": [unpacked(scene)["scene"] for scene in data["scenes"]], "said": done.stderr}

    return run


def test_a_lesson_has_its_prose_every_case_and_where_each_opens(export):
    file = export(FROZEN)
    assert "Three accounts are known." in file["page"]["passages"][0]["before"]
    assert [scene["link"]["case"] for scene in file["scenes"]] == [
        p["figure"]["name"] for p in file["page"]["passages"]
    ]
    start, turned, saved, *_ = file["scenes"]
    assert (start["step"], turned["step"], saved["step"]) == (0, max(run["steps"] for run in turned["runs"]), 3)
    assert start["stops"][0]["ask"] == "Which way will Cleo lean?"
    assert not any(scene["controls"] or scene["files"] or scene["omitted"] for scene in file["scenes"])


def test_cases_that_show_one_run_share_its_recording(export):
    file = export(ROOT / "lessons" / "3-iterative.md")
    assert (len(file["scenes"]), len(file["chunks"])) == (8, 4)


def test_two_methods_are_both_exported(export):
    (scene,) = export("lecture", "--method", "relational", "--method", "loopy-bp", "--agreement", 0.8)["scenes"]
    assert [run["title"] for run in scene["runs"]] == [bs.methods.find(n).title for n in ("relational", "loopy-bp")]


def test_a_workspace_keeps_its_step_and_its_comparison(export, tmp_path):
    saved = workspace.Workspace(bs.sample("lecture"), "ica", {"agreement": 0.8}, 7, ("ica", "mean-field"))
    (tmp_path / "mine.json").write_bytes(workspace.dumps(saved))
    (scene,) = export(tmp_path / "mine.json")["scenes"]
    assert (scene["step"], len(scene["runs"])) == (7, 2)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([FROZEN, "--method", "ica"], "does not take --method"),
        ([FROZEN, FROZEN], "one lesson"),
        (["gone.md"], "gone.md cannot be opened"),
        (["lecture", "--method", "relational", "--method", "exact", "--summary", "count"], "no option summary"),
    ],
)
def test_what_cannot_be_exported_is_refused(export, tmp_path, arguments, said):
    with pytest.raises(bs.InputError, match=said):
        export(*arguments)
    assert not (tmp_path / "x.html").exists()


def test_a_large_export_stays_small_and_says_what_it_left_out(export, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "_LARGE_SUMS_BYTES", 500_000)
    files = tmp_path / "edges.csv", tmp_path / "nodes.csv"
    files[0].write_text("source,target\n" + "".join(f"{n},{n + 1}\n" for n in range(1999)))
    files[1].write_text("id,class\n" + "".join(f"{n},{'ab'[n % 3 % 2]}\n" for n in range(0, 2000, 50)))
    file = export(*files, "--max-iterations", 60)
    (chunks,) = file["chunks"].values()
    assert (tmp_path / "x.html").stat().st_size < 2e6
    assert {*(f"0/frame/{n}" for n in range(61)), "0/sums/1/31", "0/sums/60/31"} <= chunks.keys()
    first = min(n for n in range(61) if f"0/sums/{n}/31" not in chunks)
    omission = f"the sums of iterations {first} to 59. Its curves and its table show 8 of the 61 frames."
    assert omission in file["said"]
    assert omission in file["scenes"][0]["omitted"]
    curves, trace = unpacked(chunks["0/curves/1"]), bs.run(bs.read(*files), max_iterations=60)
    shown = curves["iterations"]
    assert (shown[:2], shown[-1]) == ([0, 1], 60)
    assert curves["beliefs"].tolist() == np.ravel([trace.beliefs(n)[64:128] for n in shown]).tolist()


def test_a_long_lesson_keeps_every_frame_and_the_last_sums(monkeypatch):
    monkeypatch.setattr(recording, "SUMS_BYTES", 1000)
    names = recording.record(Scene([bs.run(bs.sample("lecture"))])).chunks
    assert {"0/frame/9", "0/sums/1/0", "0/sums/10/0"} <= names.keys()
    assert "0/sums/9/0" not in names
