"""The four questions, asked of a desk as the player asks them."""

from itertools import islice

import numpy as np
import pytest

import beliefscope as bs
from beliefscope import edits, workspace
from beliefscope.insight.picking import picks
from beliefscope_ui.desk.parts.questions import answers
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.scene.packing import unpack
from desk_support import ask, edit, new_desk
from support import random_graph


def chunk(desk, name):
    return unpack(desk.chunk(desk.outcome.scene.token, name))


def test_shares_come_with_their_flows_and_walkers():
    desk = new_desk(sample="lecture")
    why = chunk(desk, "answer/0/why/3")
    assert (why["rows"], [round(112 * share) for share in why["values"]]) == ([5, 0, 6, 1], [45, 44, 12, 11])
    assert sum(amount for _, to, amount in why["flows"] if to == 5) == pytest.approx(45 / 112)
    paths = chunk(desk, "answer/0/walkers/3")
    ends = paths["rows"][paths["starts"][1:] - 1]
    assert len(ends) == 1000
    assert np.isin(ends, [5, 6]).mean() == pytest.approx(57 / 112, abs=0.05)


def test_the_matrix_holds_each_nodes_weights():
    matrix = chunk(new_desk(sample="lecture"), "answer/0/settle")["matrix"]
    assert [" ".join(matrix[row]) for row in (0, 3)] == ["1 0 0 0 0 0 0 0 0", "1/4 0 1/4 0 1/4 1/4 0 0 0"]


@pytest.mark.parametrize("method", bs.methods.available())
@pytest.mark.parametrize("sample", ["lecture", "web-pages"])
def test_every_method_answers_every_question(method, sample):
    desk = new_desk(sample=sample, method=method)
    for question in ("why/0", "why/2", "next", "settle") if desk.outcome.traces else ():
        assert chunk(desk, f"answer/0/{question}")["sentence"].endswith(".")
    assert bool(ask(desk, "pin")["problem"]) != bool(desk.outcome.traces)


@pytest.mark.parametrize("name", ["0/why/9", "0/why/-1", "0/walkers", "0/whence"])
def test_a_question_that_does_not_exist_is_refused(name):
    assert chunk(new_desk(sample="lecture"), f"answer/{name}") == {"problem": "There is no such question."}


def test_a_baseline_follows_edits_settings_and_undo():
    desk = new_desk(sample="lecture")
    assert desk.first["questions"]["whatIf"] is None
    assert ask(desk, "pin")["questions"]["whatIf"]["count"] == 0
    found = edit(desk, "edge", source="4", target="6", weight=0)["questions"]["whatIf"]
    assert found["sentence"] == "Node 4 goes from 0.51 to 0.30 in P(green); one node flips."
    assert (found["flipped"], found["removed"], found["gone"]) == ([3], [[3, 5]], [])
    found = edit(desk, "remove-node", node="1")["questions"]["whatIf"]
    assert (found["removed"], found["gone"][0][0]) == ([[8, 0], [8, 1], [8, 2], [2, 4]], "1")
    assert ask(desk, "unpin")["questions"]["whatIf"] is None
    assert ask(desk, "undo")["questions"]["whatIf"] == found


def test_side_by_side_each_pane_has_its_own_graph_and_only_the_present_run_is_saved():
    desk = new_desk(sample="lecture")
    ask(desk, "pin")
    edit(desk, "class", node="4", class_="red")
    saved = desk.file("workspace.json", {})
    scene = ask(desk, "show", name="Side by side", value=True)
    assert [(run["title"], run["graph"]) for run in scene["runs"]] == [("Now", "graph"), ("Baseline", "1/graph")]
    assert (chunk(desk, "graph")["known"][3], chunk(desk, "1/graph")["known"][3]) == (1, 0)
    assert scene["runs"][1]["steps"] == scene["runs"][1]["iterations"] * scene["perIteration"]
    assert desk.file("workspace.json", {}) == saved
    assert len(edit(desk, "add-class", class_="blue")["runs"]) == 1


def test_a_deleted_edge_is_drawn_in_one_pane_only_and_shared_nodes_stand_still():
    before = bs.sample("karate").replace(positions=None)
    after = edits.apply(before, {"op": "remove-node", "node": before.nodes[0]})
    scene = Scene([bs.run(after), bs.run(before)])
    now, was = (unpack(scene.chunk(name)) for name in scene.graphs)
    assert (len(now["sources"]), len(was["sources"])) == (78 - 16, 78)
    assert np.array_equal(was["xy"][2:], now["xy"])
    assert now["xy"].min() < was["xy"][:2].min() <= was["xy"][:2].max() < now["xy"].max()
    assert set(scene.graphs) <= set(scene.names())


def test_the_game_scores_picks_against_three_rivals_and_gives_the_graph_back():
    desk = new_desk(sample="karate")
    start, saved = desk.outcome.traces[0], workspace.dumps(desk.workspace())
    assert ask(desk, "reveal", node="5")["problem"] == "No game is being played."
    assert ask(desk, "play")["questions"]["game"]["sentence"] == "You have 10 picks."
    wanted = list(islice(picks(start, "gain"), 10))
    for node, _ in wanted:
        game = ask(desk, "reveal", node=node)["questions"]["game"]
    edit(desk, "move", node=node, x=0, y=0)
    assert game["scores"]["You"] == game["scores"]["By gain"] == [start.accuracy, *(score for _, score in wanted)]
    assert list(game["scores"]) == ["You", "By gain", "By doubt", "At random"]
    assert "last pick" in ask(desk, "look")["questions"]["game"]["sentence"]
    ask(desk, "undo")
    assert len(ask(desk, "undo")["questions"]["game"]["scores"]["At random"]) == 10
    assert "no hidden class" in ask(desk, "reveal", node=wanted[0][0])["problem"]
    assert ask(desk, "quit")["questions"]["game"] == {"rounds": 10}
    assert workspace.dumps(desk.workspace()) == saved


def test_a_setting_ends_the_game_and_a_graph_without_hidden_classes_has_none():
    desk = new_desk(sample="karate")
    ask(desk, "play")
    assert "scores" not in ask(desk, "set", name="schedule", value="random")["questions"]["game"]
    lecture = new_desk(sample="lecture")
    assert lecture.first["questions"]["game"] is None
    assert "true class is hidden" in ask(lecture, "play")["problem"]


def test_what_takes_too_many_long_runs_is_refused_at_once():
    graph = random_graph(0, 600, classes=7, degree=20, known=0.1)
    scene = Scene([bs.run(graph, "mean-field", agreement=0.2, damping=0.99, max_iterations=60)])
    assert "100 more runs" in unpack(answers.answer(scene, "0/next"))["problem"]
