import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import beliefscope as bs
from beliefscope import workspace
from beliefscope.core import limits
from beliefscope.core.ordering import natural_order
from beliefscope.edits import History, apply, blank, fit_settings, undo, with_features
from keeping.awkward import BUNDLED, NAMES, awkward_graph, contents
from support import random_graph

SAME = [[0.8, 0.2], [0.2, 0.8]]


def mirrored_edit(rng, model):
    """Make a random edit to a networkx graph, and say what it was."""
    node, other = rng.choice(sorted(model), 2, replace=False).tolist()
    x, y = rng.normal(size=2).tolist()
    place = {"x": x, "y": y} if "x" in model.nodes[node] else {}
    op = rng.choice(["class", "add-node", "edge", "edge", "edge", "move", "remove-node"])
    if op == "class":
        name = [None, "007", "=1+1", "<b>x</b>", "zebra", "0"][rng.integers(6)]
        model.nodes[node].pop("class", None)
        model.nodes[node].update({"known": False} if name is None else {"known": True, "class": name})
        return {"op": "class", "node": node, "class": name}
    if op == "add-node":
        new = str(max((int(n) for n in model if n.isdecimal()), default=0) + 1)
        zeros = {key: 0 for key in model.nodes[node] if key.startswith("feature:")}
        model.add_node(new, known=False, **place, **zeros, **{key: new for key in model.nodes[node] if key == "name"})
        return {"op": "add-node", "x": x, "y": y}
    if op == "remove-node" and len(model) > 2:
        model.remove_node(node)
        return {"op": "remove-node", "node": node}
    if op == "move" and place:
        model.nodes[node].update(place)
        return {"op": "move", "node": node, **place}
    weight = [0, 1, 2.5][rng.integers(3)]
    model.add_edge(node, other, weight=weight)
    if not weight:
        model.remove_edge(node, other)
    return {"op": "edge", "source": node, "target": other, "weight": weight}


@pytest.mark.parametrize("seed", range(20))
def test_edits_agree_with_networkx(seed):
    rng, graph = np.random.default_rng(seed), awkward_graph(seed)
    model = bs.to_networkx(graph)
    for _ in range(30):
        old, before = graph, contents(graph)
        graph = apply(graph, mirrored_edit(rng, model))
        assert contents(old) == before
        assert dict(bs.to_networkx(graph).nodes(data=True)) == dict(model.nodes(data=True))
        assert np.array_equal(graph.adjacency.toarray(), nx.to_numpy_array(model, graph.nodes))
        assert graph.adjacency.has_canonical_format
        assert graph.adjacency.data.all()
        assert graph.weighted or set(graph.adjacency.data) <= {1}
        for names in graph.nodes, graph.classes:
            assert list(natural_order(list(names))) == list(range(len(names)))
    assert np.allclose(bs.run(graph).beliefs().sum(axis=1), 1)


def test_a_graph_is_built_from_blank():
    graph = apply(blank(), {"op": "add-node", "x": 200, "y": 50})
    for end, weight in ("1", 3), ("2", 1):
        graph = apply(graph, {"op": "edge", "source": "3", "target": end, "weight": weight})
    assert bs.solve(graph)[2] == pytest.approx([0.75, 0.25])


def test_a_hidden_node_keeps_its_class():
    graph = apply(blank(), {"op": "hide", "node": "2"})
    assert (graph.known.tolist(), graph.truth.tolist()) == ([True, False], [0, 1])


def test_a_new_class_takes_its_natural_place_and_changes_no_node():
    graph = apply(blank(), {"op": "add-class", "class": " orange "})
    assert graph.classes == ("green", "orange", "red")
    assert graph.truth.tolist() == [0, 2]
    assert apply(graph, {"op": "add-class", "class": "orange "}) is graph


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ([], "JSON object"),
        ({"op": "paint"}, "no edit 'paint'"),
        ({"op": "class", "node": "1"}, "no 'class'"),
        ({"op": "class", "node": "99", "class": "red"}, "no node '99'"),
        ({"op": "add-class", "class": " "}, "printable"),
        ({"op": "add-class", "class": "?"}, "unknown"),
        ({"op": "add-class", "class": "\ud800"}, "must be text"),
        ({"op": "edge", "source": "1", "target": "1", "weight": 1}, "two different"),
        ({"op": "edge", "source": "1", "target": "2", "weight": -1}, "negative"),
        ({"op": "edge", "source": "1", "target": "2", "weight": 1e308}, "too large"),
        ({"op": "edge", "source": "1", "target": "2", "weight": "2"}, "finite number"),
        ({"op": "move", "node": "1", "x": float("nan"), "y": 0}, "finite number"),
        ({"op": "add-node", "x": 10**400, "y": 0}, "finite number"),
    ],
)
def test_a_bad_edit_names_its_fault(edit, message):
    with pytest.raises(bs.InputError, match=message):
        apply(blank(), edit)


values = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["1", "2", [], {}])


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    st.sampled_from(["class", "add-class", "add-node", "remove-node", "edge", "move"]),
    st.fixed_dictionaries(dict.fromkeys(["node", "class", "source", "target", "weight", "x", "y"], values)),
)
def test_any_json_is_refused_or_gives_a_graph_that_saves(op, fields):
    try:
        graph = apply(blank(), {"op": op, **fields})
    except bs.InputError:
        return
    assert contents(workspace.from_link(workspace.to_link(graph))) == contents(graph)


def test_the_last_node_stays():
    with pytest.raises(bs.InputError, match="at least one node"):
        apply(apply(blank(), {"op": "remove-node", "node": "1"}), {"op": "remove-node", "node": "2"})


def test_edits_obey_the_readers_limits(monkeypatch):
    monkeypatch.setattr(limits, "CLASSES", 2)
    with pytest.raises(bs.InputError, match="too many classes"):
        apply(blank(), {"op": "class", "node": "1", "class": "blue"})


def test_features_are_replaced_whole():
    graph = with_features(blank(), ["age", NAMES[0]], [[1, None], ["2.5", float("nan")]])
    assert graph.feature_names == ("age", NAMES[0])
    assert graph.features.toarray().tolist() == [[1, 0], [2.5, 0]]
    assert with_features(graph, [], []).features is None


@pytest.mark.parametrize(
    ("names", "rows", "message"),
    [
        (["a", "a"], [[1, 2], [3, 4]], "Two features are named 'a'"),
        (["a"], [[1]], "2 rows"),
        (["a"], [[1], ["many"]], "need a number"),
        (["a"], [[1], [float("inf")]], "'a' of node '2' is infinite"),
    ],
)
def test_bad_features_are_refused(names, rows, message):
    with pytest.raises(bs.InputError, match=message):
        with_features(blank(), names, rows)


def test_an_explicit_schedule_follows_the_edits():
    graph = bs.sample("lecture").replace(settings={"schedule": "9,8,5,4,3"})
    graph = apply(graph, {"op": "remove-node", "node": "5"})
    graph = apply(graph, {"op": "add-node", "x": 0, "y": 0})
    graph = apply(graph, {"op": "class", "node": "1", "class": None})
    assert graph.settings == {"schedule": ["9", "8", "4", "3", "10", "1"]}
    assert bs.run(graph).status == "converged"


def test_priors_and_matrices_follow_the_edits():
    chosen = {
        "method": "loopy-bp",
        "priors": {"3": [0.6, 0.4], "9": [0.3, 0.7]},
        "potential": SAME,
        "edge_potentials": [["3", "4", SAME], ["5", "4", SAME], ["7", "9", SAME]],
    }
    graph = apply(bs.sample("lecture").replace(settings=chosen), {"op": "remove-node", "node": "9"})
    graph = apply(graph, {"op": "edge", "source": "4", "target": "3", "weight": 0})
    assert graph.settings == chosen | {"priors": {"3": [0.6, 0.4]}, "edge_potentials": [["5", "4", SAME]]}
    assert bs.run(graph).status == "converged"
    assert apply(graph, {"op": "add-class", "class": "blue"}).settings == {"method": "loopy-bp"}


def test_a_table_of_priors_goes_when_its_shape_no_longer_fits():
    chosen = {"priors": [[0.6, 0.4], [0.5, 0.5]]}
    assert fit_settings(blank(), "loopy-bp", chosen) == chosen
    assert fit_settings(bs.sample("lecture"), "loopy-bp", chosen) == {}


@pytest.mark.parametrize("name", BUNDLED)
def test_every_sample_still_runs_after_each_kind_of_edit(name):
    graph = bs.sample(name)
    first, last = graph.nodes[0], graph.nodes[-1]
    for edit in (
        {"op": "add-node", "x": 0, "y": 0},
        {"op": "edge", "source": first, "target": last, "weight": 2},
        {"op": "class", "node": last, "class": "another"},
        {"op": "remove-node", "node": first},
    ):
        graph = apply(graph, edit)
        assert np.allclose(bs.run(graph).beliefs().sum(axis=1), 1)


def test_fitting_leaves_other_settings_alone():
    chosen = {"schedule": "random", "tolerance": 0.01, "priors": "not JSON", "potential": None}
    assert fit_settings(blank(), "relational", chosen) == chosen


def test_undo_and_redo():
    first, second, third = blank(), blank(), blank()
    history = History(first).push(second)
    assert (history.can_undo, history.can_redo) == (True, False)
    assert history.undo().graph is history.undo().undo().graph is first
    assert history.undo().redo().graph is history.redo().graph is second
    assert not history.undo().push(third).can_redo
    assert history.push(second) is history


def test_history_is_bounded_by_count_and_by_the_memory_that_edits_do_not_share(monkeypatch):
    graph = random_graph(0, size=100, degree=60).replace(positions=np.zeros((100, 2)))
    monkeypatch.setattr(undo, "MOST_BYTES", 12 * graph.adjacency.nnz * 5)
    moved = reweighed = History(graph)
    for number in range(2, undo.MOST_EDITS + 20):
        moved = moved.push(apply(moved.graph, {"op": "move", "node": "0", "x": number, "y": 0}))
        edit = {"op": "edge", "source": "0", "target": "1", "weight": number}
        reweighed = reweighed.push(apply(reweighed.graph, edit))
    assert len(moved.past) == undo.MOST_EDITS
    assert len(reweighed.past) in (4, 5)


def test_a_node_is_named_and_gets_its_id_back():
    graph = apply(bs.sample("lecture"), {"op": "name", "node": "4", "name": "  Ann  Lee "})
    assert (graph.name(3), graph.name(4), graph.nodes[3]) == ("Ann Lee", "5", "4")
    assert apply(graph, {"op": "name", "node": "4", "name": ""}).names is None


def test_renaming_a_class_changes_no_number_even_with_hand_set_weights():
    graph = bs.sample("web-pages")
    renamed = apply(graph, {"op": "rename-class", "class": "1", "to": "!sport"})
    assert renamed.classes == ("0", "!sport")
    assert np.array_equal(bs.solve(renamed), bs.solve(graph))
    with pytest.raises(bs.InputError, match="already"):
        apply(renamed, {"op": "rename-class", "class": "0", "to": "!sport"})


def test_removing_a_class_clears_its_nodes_and_its_part_of_each_setting():
    settings = {"potential": [[1, 2, 3], [2, 4, 5], [3, 5, 6]], "priors": {"3": [1, 2, 3]}}
    graph = bs.sample("lecture").with_classes({"9": "blue"}).replace(settings=settings)
    smaller = apply(graph, {"op": "remove-class", "class": "green"})
    assert smaller.settings == {"potential": [[1, 3], [3, 6]], "priors": {"3": [1, 3]}}
    classes = {
        node: smaller.classes[label] for node, label in zip(smaller.nodes, smaller.truth, strict=True) if label >= 0
    }
    assert classes == {"1": "red", "2": "red", "9": "blue"}
    assert smaller.known.sum() == 3
