"""A lesson's cases on a desk, and the playground's stops made into a lesson."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

import beliefscope as bs
from beliefscope import workspace
from beliefscope.workspace import Workspace
from beliefscope_ui.course import collecting
from beliefscope_ui.course.carrying import case_from_json, case_to_json
from beliefscope_ui.course.contents import OURS
from beliefscope_ui.course.lesson_file import read_lesson
from beliefscope_ui.course.model import Stop
from beliefscope_ui.course.part import lesson_desk
from beliefscope_ui.desk import parts
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Attached
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.scene.packing import unpack
from beliefscope_ui.desk.state import State

FROZEN = Path(__file__).parent / "frozen" / "version-1.md"


def send(desk, do, files=(), **fields):
    return unpack(desk.handle({"do": do, **fields}, files))["scene"]


def steps(scene):
    return [stop["step"] for stop in scene["stops"]]


@pytest.fixture
def playground():
    return Desk(State.of(Workspace(bs.sample("lecture"))), (*parts.PLAYGROUND, collecting.PART))


def test_a_link_opens_a_case_with_its_settings_and_step():
    desk = lesson_desk(read_lesson(FROZEN))
    scene = send(desk, "link", query={"case": "start", "agreement": "0.9", "step": "3", "damping": "0.5"})
    assert (scene["link"], scene["step"], scene["layers"]) == (
        {"case": "start", "agreement": "0.9"},
        3,
        {"exact": False},
    )
    assert desk.state.settings == {"agreement": 0.9}
    assert [control["label"] for control in scene["controls"]] == ["Agreement"]
    assert steps(scene) == [1, 8, desk.outcome.steps]
    scene = send(desk, "link", query={"case": "bo-turns"})
    assert (scene["case"], scene["step"], len(scene["runs"])) == (1, desk.outcome.steps, 2)
    assert "link cannot be used" in send(desk, "link", query={"case": "gone"})["problem"]


def test_readers_share_a_run_until_its_file_changes(tmp_path):
    shutil.copytree(FROZEN.parent, tmp_path, dirs_exist_ok=True)
    file = tmp_path / FROZEN.name

    def token():
        return send(lesson_desk(read_lesson(file)), "link", query={"case": "bo-turns"})["token"]

    first = token()
    assert token() == first
    file.write_text(file.read_text(encoding="utf-8").replace('node = "b"', 'node = "c"'), encoding="utf-8")
    assert token() != first


def test_a_case_that_cannot_run_names_its_line(tmp_path):
    (tmp_path / "a.md").write_text('\n```case\nsample = "lecture"\nsettings = { schedule = ["3"] }\n```')
    assert "a.md, line 2" in send(lesson_desk(read_lesson(tmp_path / "a.md")), "link", query={})["problem"]


def test_a_control_for_the_potential_shows_the_one_that_was_learned():
    desk = lesson_desk(read_lesson(OURS / "4-messages.md"))
    said = [control["value"] for control in send(desk, "link", query={"case": "opposites"})["controls"]]
    assert f"green–red {desk.outcome.traces[0].method.potential[0][1]:.2f}" in str(said)


def test_any_run_has_a_few_sensible_stops():
    trace = bs.run(bs.sample("karate"), "relational")
    assert steps(Scene([trace]).header) == [0, 1, 2, 3, 32, 64, 96, 320, trace.steps]
    assert steps(Scene([bs.run(bs.sample("lecture"))]).header) == [0, 1, 2, 3, 4, 5, 10, 15, 50]
    assert steps(Scene([bs.run(bs.sample("lecture"), "exact")]).header) == [0]


def test_a_case_travels_as_json():
    for case in read_lesson(FROZEN).cases:
        back = case_from_json(json.loads(json.dumps(case_to_json(case))))
        assert workspace.dumps(back.workspace) == workspace.dumps(case.workspace)
        for name in ("name", "title", "caption", "controls", "view", "stops", "printed", "code"):
            assert getattr(back, name) == getattr(case, name)


def test_collected_stops_reopen_as_a_lesson(playground, tmp_path):
    awkward = 'Is "$\\rho$" <b>1</b>?\t``` é 😀\n[[stops]]'
    assert "lesson.zip" not in send(playground, "look")["files"]
    send(playground, "add-stop", at={"step": 7, "view": {"follow": "4", "layers": {"names": False}, "table": False}})
    send(playground, "edit", edit={"op": "move", "node": "4", "x": 1, "y": 2})
    send(playground, "add-stop", at={"step": 2})
    assert steps(send(playground, "word-stop", case=0, stop=0, ask=True, value=awkward)) == [2, 7]
    send(playground, "method", value="loopy-bp")
    send(playground, "set", name="agreement", value=0.7)
    send(playground, "add-stop", at={"step": 0})
    send(playground, "word-stop", case=1, stop=0, ask=False, value="Now messages.")
    zipfile.ZipFile(io.BytesIO(playground.file("lesson.zip", {}))).extractall(tmp_path)
    lesson = read_lesson(tmp_path / "lesson.md")
    first, second = lesson.cases
    assert lesson.title == "The lecture’s graph"
    assert first.stops == (
        Stop(2, ask=" ".join(awkward.split())),
        Stop(7, view={"layers": {"names": False}, "follow": "4"}),
    )
    assert first.workspace.graph.positions[3].tolist() == [1, 2]
    assert (second.methods, second.workspace.settings, second.controls) == (
        ("loopy-bp",),
        {"agreement": 0.7},
        ("agreement",),
    )
    assert second.stops == (Stop(0, say="Now messages."),)


def test_stops_outlive_another_graph_an_undo_and_the_desk(playground):
    assert send(playground, "look")["draft"] is None
    send(playground, "add-stop", at={"step": 3})
    send(playground, "link", query={"sample": "karate"})
    send(playground, "remove-stop", case=0, stop=0)
    assert collecting.collected(playground) == ()
    token = send(playground, "undo")["token"]
    kept = Attached("stops.json", playground.chunk(token, "draft"))
    other = Desk(State.of(Workspace(bs.sample("tree"))), playground.parts)
    assert send(other, "restore-stops", [kept])["draft"]
    assert (send(other, "visit-stop", case=0, stop=0)["step"], other.state.graph.title) == (3, "The lecture's graph")


@pytest.mark.parametrize("kept", [b"{", b"3", b"[{}]", b'[{"workspace": 1}]', b"\xff"])
def test_damaged_kept_stops_are_refused_once(playground, kept):
    scene = send(playground, "restore-stops", [Attached("stops.json", kept)])
    assert "cannot be read" in scene["problem"]
    assert scene["draft"] == 0
