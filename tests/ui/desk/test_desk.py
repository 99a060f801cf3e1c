"""The desk loses nothing: undo, refusals, links and saved files."""

import json
import random
import subprocess
import sys

import numpy as np
import pytest

import beliefscope as bs
from beliefscope import workspace
from beliefscope.study import Case
from desk_support import ask, control, controls, edit, new_desk, problems, use
from support import ROOT

EDGES = "source,target,weight\nann,bo,2\nbo,cy,1\ncy,di,1\ndi,ed,3\ned,flo,1\nflo,ann,1\n"
NODES = "id,class\nann,x\nbo,x\ncy,y\ndi,y\ned,y\nflo,x\n"
TABLES = {"edges.csv": EDGES, "nodes.csv": NODES}
BROKEN = "source,target,weight\na,b,1\nb,c,heavy\n"


def work(desk):
    """All of a visitor's work, as values that compare exactly."""
    state = desk.state
    files = state.upload and [file.name for file in state.upload.files]
    return (
        workspace.dumps(desk.workspace()),
        state.share,
        state.split,
        files,
        desk.outcome.scene.traces[0].beliefs().tobytes(),
    )


def random_change(rng, desk):
    graph = desk.state.graph
    node, other, name = rng.choice(graph.nodes), rng.choice(graph.nodes), rng.choice(graph.classes)
    rng.choice(
        [
            lambda: edit(desk, "class", node=node, class_=rng.choice([name, "new", None])),
            lambda: edit(desk, "edge", source=node, target=other, weight=rng.choice([0, 1, 2.5, -1])),
            lambda: edit(desk, "add-node", x=0, y=0),
            lambda: edit(desk, "remove-node", node=node),
            lambda: edit(desk, "name", node=node, name="Zoë"),
            lambda: edit(desk, "rename-class", class_=name, to=rng.choice("pq")),
            lambda: edit(desk, "colour-class", class_=name, colour=rng.choice(["#123456", "pink"])),
            lambda: edit(desk, "remove-class", class_=name),
            lambda: ask(desk, "method", value=rng.choice(["loopy-bp", "mean-field", "relational", "magic"])),
            lambda: ask(desk, "set", name="agreement", value=rng.choice([0.7, 0.9, 7, None])),
            lambda: ask(desk, "set", name="potential", value=True),
            lambda: ask(desk, "set", name="priors", adding=True, value=[node]),
            lambda: ask(desk, "set", name="schedule", value=rng.choice(["my own order", "random"])),
            lambda: ask(desk, "known", value=rng.choice([0.3, 0.6])),
            lambda: ask(desk, "split", value=rng.randrange(9)),
            lambda: ask(desk, "add-feature", value="size"),
            lambda: ask(desk, "upload", TABLES),
            lambda: ask(desk, "upload", {"more.csv": BROKEN}),
            lambda: ask(desk, "remove-file", name=rng.choice(["more.csv", "nodes.csv"])),
            lambda: ask(desk, "sample", value=rng.choice(["lecture", "nothing"])),
        ]
    )()


@pytest.mark.parametrize("seed", range(6))
def test_undo_and_redo_give_back_every_earlier_state(seed):
    rng, desk = random.Random(seed), new_desk(sample="lecture", method="loopy-bp")
    states = []
    for _ in range(45):
        ask(desk, "look", at={"step": rng.randint(0, desk.outcome.steps)})
        before, depth = work(desk), len(desk.history.past)
        random_change(rng, desk)
        if len(desk.history.past) > depth:
            states.append(before)
        else:
            assert work(desk) == before
    assert len(states) > 15
    states.append(work(desk))
    for earlier in states[-2::-1]:
        scene = ask(desk, "undo")
        assert work(desk) == earlier
        assert (scene["step"], scene["sought"]) == (json.loads(earlier[0])["step"], True)
    assert not scene["editing"]["undo"]
    for later in states[1:]:
        ask(desk, "redo")
        assert work(desk) == later


def test_a_drag_is_one_step_of_undo():
    desk = new_desk(sample="lecture", method="loopy-bp")
    for gesture, value in (("a", 0.6), ("a", 0.7), ("b", 0.8), ("b", 0.85), ("b", 0.9)):
        use(desk, "Agreement", value, gesture=gesture, at={"step": int(10 * value)})
    ask(desk, "undo")
    assert desk.state.settings["agreement"] == 0.7
    assert not ask(desk, "undo")["editing"]["undo"]
    assert "agreement" not in desk.state.settings


def test_a_setting_keeps_the_step_and_the_end_stays_the_end():
    desk = new_desk(sample="karate", method="loopy-bp")
    assert use(desk, "Agreement", 0.6, at={"step": 40})["step"] == 40
    steps = desk.outcome.steps
    assert use(desk, "Damping", 0.5, at={"step": steps})["step"] == desk.outcome.steps > steps


def test_adding_a_refused_file_and_removing_it_changes_nothing():
    desk = new_desk(method="loopy-bp")
    ask(desk, "upload", TABLES)
    ask(desk, "show", name="source", value="Your files")
    use(desk, "Agreement", 0.7)
    use(desk, "Split seed", 3)
    edit(desk, "add-node", x=5, y=5)
    before = work(desk)
    said = problems(ask(desk, "upload", {"more.csv": BROKEN}))
    assert "more.csv" in said
    assert not problems(use(desk, "Remove more.csv"))
    assert work(desk) == before


@pytest.mark.parametrize(
    ("old", "corrected"),
    [("nodes.csv", NODES.replace("ann,x", "ann,y")), ("edges.csv", EDGES.replace("ann,bo,2", "ann,bo,5"))],
)
def test_a_corrected_table_under_a_new_name_gets_advice(old, corrected):
    desk = new_desk()
    ask(desk, "show", name="source", value="Your files")
    ask(desk, "upload", TABLES)
    first = work(desk)
    assert f"Remove {old} to use it" in problems(ask(desk, "upload", {"fixed.csv": corrected}))
    assert work(desk) == first
    assert not problems(use(desk, f"Remove {old}"))
    fresh = new_desk()
    ask(fresh, "upload", TABLES | {old: corrected})
    assert work(desk)[0] == work(fresh)[0].replace(b'"title":"edges"', f'"title":"{desk.state.graph.title}"'.encode())


def test_the_correction_of_a_refused_table_blames_no_good_file():
    desk = new_desk()
    ask(desk, "show", name="source", value="Your files")
    assert "edges.csv" in problems(ask(desk, "upload", TABLES | {"edges.csv": EDGES + "ann,cy,heavy\n"}))
    said = problems(ask(desk, "upload", {"fixed.csv": EDGES}))
    assert "Remove edges.csv" in said
    assert "nodes.csv" not in said


@pytest.mark.parametrize(("op", "fields"), [("class", {"node": "9", "class_": "blue"}), ("remove-node", {"node": "9"})])
def test_undo_brings_back_what_an_edit_made_unfit(op, fields):
    desk = new_desk(
        sample="lecture", method="loopy-bp", potential="[[3,1],[1,2]]", priors='{"9":[0.9,0.1]}', schedule="9,8,5,4,3"
    )
    typed = dict(desk.state.settings)
    assert "Priors" in edit(desk, op, **fields)["notice"]
    ask(desk, "undo")
    assert desk.state.settings == typed


def test_opening_the_generator_replaces_nothing():
    desk = new_desk(sample="lecture")
    before = work(desk)
    ask(desk, "show", name="source", value="Generate")
    assert work(desk) == before
    use(desk, "Nodes (n)", 40)
    assert len(desk.state.graph) == 40


def test_three_classes_of_ones_own_start_at_a_third():
    desk = new_desk()
    ask(desk, "blank")
    for _ in range(2):
        edit(desk, "add-node", x=200, y=100)
    for node, name in zip("123", ("cats", "dogs", "fish"), strict=True):
        edit(desk, "class", node=node, class_=name)
    assert desk.state.graph.classes == ("cats", "dogs", "fish")
    assert desk.outcome.traces[0].beliefs(0)[3] == pytest.approx([1 / 3] * 3)


def test_classes_are_renamed_recoloured_and_removed_and_a_link_keeps_that():
    desk = new_desk(sample="lecture")
    green, red = desk.first["colours"]
    use(desk, "Classes", True)
    assert use(desk, "Name of red", "fraud")["colours"] == [green, red]
    use(desk, "Add a class", "odd")
    use(desk, "Colour of odd", "#123abc")
    edit(desk, "name", node="4", name="Ann")
    scene = use(desk, "Remove green")
    again = new_desk(**scene["link"])
    assert (again.first["classes"], again.first["colours"]) == (["fraud", "odd"], [red, "#123ABC"])
    assert again.state.graph.name(3) == "Ann"


def test_new_nodes_never_land_on_each_other():
    desk = new_desk()
    ask(desk, "blank")
    for _ in range(25):
        edit(desk, "add-node", x=0, y=0)
    points = desk.state.graph.positions @ [1, 1j]
    assert np.sort(np.abs(points - points[:, None]))[:, 1].min() > 20


def test_only_controls_that_can_apply_are_shown():
    def classifiers(**query):
        found = control(new_desk(**query).first, "Classifier")
        return found and [value for value, _ in found["choices"]]

    assert classifiers(sample="karate", method="loopy-bp") is None
    assert "hand-set" not in classifiers(sample="karate", method="iterative")
    assert "hand-set" not in classifiers(sample="web-large", method="loopy-bp")
    assert "hand-set" in classifiers(sample="web-pages")


@pytest.mark.parametrize("drawn", [False, True])
def test_a_link_keeps_the_split_seed_and_a_comparison_of_one(drawn):
    desk = new_desk(comparing=True)
    ask(desk, "compare", value=["mean-field"])
    use(desk, "Share known", 0.3)
    scene = use(desk, "Split seed", 7)
    if drawn:
        scene = edit(desk, "add-node", x=0, y=0)
    again = new_desk(comparing=True, **scene["link"])
    assert control(again.first, "Split seed")["value"] == 7
    assert again.methods == ("mean-field",)
    assert work(again)[0] == work(desk)[0]


def test_a_graph_too_big_for_a_link_comes_back_from_the_kept_workspace():
    desk = new_desk(generate="900~0.3~0.9~0.3~2~0", known="0.2", split="4", method="mean-field", agreement="0.7")
    scene = edit(desk, "add-node", x=0, y=0)
    assert scene["keep"]
    assert "too big" in problems(new_desk(**scene["link"]).first)
    again = new_desk(files={"kept": desk.file("workspace.json", {})}, **scene["link"])
    assert work(again)[2:] == work(desk)[2:]


def test_a_refused_run_can_be_saved():
    desk = new_desk(sample="lecture", method="loopy-bp", agreement="1")
    assert "cannot run" in problems(desk.first)
    assert set(desk.first["files"]) == {"workspace.json", "graph.zip"}
    saved = workspace.loads(desk.file("workspace.json", {}))
    assert (saved.method, saved.settings["agreement"]) == ("loopy-bp", 1)


@pytest.mark.parametrize("training", ["shared", "own"])
def test_a_run_of_the_study_is_saved_and_reopens_to_the_same_bits(training):
    text = Case(n=40, training=training, options=(("damping", 0.25),)).to_text()
    desk = new_desk(comparing=True, run=text)
    assert desk.first["link"] == {"run": text}
    assert control(desk.first, "Damping")["value"] == 0.25
    other = new_desk(comparing=True)
    ask(other, "upload", {"run.json": desk.file("workspace.json", {})})
    assert len(other.outcome.traces) == 4
    for one, again in zip(desk.outcome.traces, other.outcome.traces, strict=True):
        assert np.array_equal(one.beliefs(), again.beliefs())


def test_the_frozen_workspace_and_link_open_on_the_desk():
    frozen = next((ROOT / "tests").rglob("version-1.json"))
    saved, desk = workspace.loads(frozen.read_bytes()), new_desk()
    ask(desk, "upload", {"old.json": frozen.read_bytes()})
    assert desk.state.step == saved.step
    assert np.array_equal(desk.outcome.traces[0].beliefs(), bs.solve(saved.graph, saved.method, **saved.settings))
    link = frozen.with_suffix(".link").read_text().strip()
    assert new_desk(graph=link).state.graph.nodes == workspace.from_link(link).nodes


def test_any_value_in_any_control_gives_a_scene():
    rng, desk = random.Random(0), new_desk(sample="web-pages", method="loopy-bp", potential="[[3,1],[1,2]]")
    odd = [
        None,
        True,
        -1,
        1.5,
        1e308,
        float("nan"),
        "",
        "x",
        "[1]",
        "[[1,2],[3]]",
        "\ud800",
        [],
        [[]],
        ["A"],
        [0, 0, 0],
        [9, 9, "x"],
        {},
    ]
    for source in ("Gallery", "Generate", "Your files"):
        ask(desk, "show", name="source", value=source)
        if source == "Your files":
            ask(desk, "upload", TABLES)
        for fold in [each["label"] for each in controls(ask(desk, "look")) if each["kind"] == "fold"]:
            use(desk, fold, True)
        for send in [
            each["send"] for each in controls(ask(desk, "look")) if each["send"] and each["send"]["do"] != "show"
        ]:
            for value in rng.sample(odd, 4):
                assert desk.handle(send | {"value": value})
                desk.history = desk.history.undo()
    for message in [*odd, {"do": "link", "query": []}, {"do": "look", "at": {"step": -1, "node": []}}]:
        assert b'"problem":""' not in desk.handle(message)


def test_the_desk_needs_numpy_alone(tmp_path):
    (tmp_path / "lecture.json").write_bytes(workspace.dumps(workspace.Workspace(bs.sample("lecture"), "loopy-bp")))
    script = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "pyarrow", "sklearn", "streamlit", "beliefscope.formats"]))
from beliefscope import workspace
from beliefscope_ui.desk import desk, parts, state
from desk_support import ask, edit, problems
mine = desk.Desk(state.State.of(workspace.loads(open("lecture.json", "rb").read())), parts.PLAYGROUND)
scenes = [edit(mine, "remove-node", node="9"), edit(mine, "add-node", x=1, y=1),
    edit(mine, "class", node="3", class_="b"),
    edit(mine, "edge", source="9", target="1", weight=2), ask(mine, "add-feature", value="f"),
    ask(mine, "feature", first=0, value=[1, 0, 2]), ask(mine, "undo")]
assert workspace.loads(mine.file("workspace.json", {})).graph.classes == ("b", "green", "red")
scenes += [ask(mine, "generate"), ask(mine, "link", query=scenes[3]["link"])]
assert not any(map(problems, scenes)), list(map(problems, scenes))
assert not [name for name in sys.modules if name.startswith("beliefscope_ui.hosts")]
"""
    script = f"import sys; sys.path.append({str(ROOT / 'tests')!r})\n{script}"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert not done.returncode, done.stderr
