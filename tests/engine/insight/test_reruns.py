"""Influences and gains of the other methods, the free energy, the game, and what differs between two runs."""

from itertools import islice

import numpy as np
import pytest

import beliefscope as bs
from beliefscope import edits, insight
from beliefscope.insight.energies import descent, free_energy
from beliefscope.insight.picking import WAYS, picks
from beliefscope.insight.settling import settling
from support import random_graph


def chain(*classes):
    links = np.eye(len(classes), k=1)
    graph = bs.from_arrays(links + links.T, [-1] * len(classes)).with_class_names(["green", "red"])
    return graph.with_classes({str(node): name for node, name in enumerate(classes)})


@pytest.mark.parametrize("method", ["exact", "loopy-bp"])
def test_influence_on_a_path_is_the_fall_in_the_marginal(method):
    trace = bs.run(chain("green", None, None, "red"), method, agreement=0.8)
    now = 0.8 * 0.32 / (0.8 * 0.32 + 0.2 * 0.68)
    assert insight.influence(trace, 1) == pytest.approx({"0": now - 0.32, "3": now - 0.8}, abs=1e-6)
    assert list(insight.influence(trace, 1)) == ["0", "3"]
    assert insight.why(trace, 1).sentence == (
        "Node 1 is classed as green, with P(green) = 0.65. "
        "Node 0 matters most: were it unknown, that would fall to 0.32."
    )


@pytest.mark.parametrize("method", ["ica", "mean-field", "loopy-bp", "iterative", "features"])
def test_what_was_learned_is_held_fixed(method):
    """A known node behind a wall of known nodes can act only through what is learned from it."""
    graph = random_graph(2, 16, known=0.6, features=2, weighted=True)
    trace, links = bs.run(graph, method), graph.undirected.toarray() > 0
    walled = {graph.nodes[row] for row in np.flatnonzero(graph.known) if not (links[row] & ~graph.known).any()}
    found = [insight.influence(trace, graph.nodes[row]) for row in np.flatnonzero(~graph.known)]
    sizes = [abs(value) for influences in found for node, value in influences.items() if node in walled]
    assert sizes
    assert max(sizes) < 1e-5
    assert method == "features" or max(abs(value) for influences in found for value in influences.values()) > 1e-3


def test_only_the_nearest_thirty_known_nodes_are_measured():
    trace = bs.run(chain(None, *["green"] * 40), "mean-field", agreement=0.8, schedule=["0"])
    assert set(insight.influence(trace, 0)) == set(map(str, range(1, 31)))
    assert "the nearest 30 of the 40 known nodes" in insight.why(trace, 0).meaning


def test_a_known_node_a_tie_and_a_lone_node_each_get_a_true_sentence():
    graph = chain("green", None, "red")
    lone = bs.from_arrays(np.pad(graph.adjacency.toarray(), (0, 2)), [0, -1, 1, -1, -1]).replace(classes=graph.classes)
    trace = bs.run(lone, "loopy-bp", agreement=0.8, priors={"4": [0.1, 0.9]})
    assert [insight.why(trace, node).sentence for node in (0, 1, 3, 4)] == [
        "Node 0 is known to be green. Were it unknown, its P(green) would be 0.32.",
        "Node 1 is tied between green and red, with P(green) = 0.50. "
        "Node 0 matters most: were it unknown, that would fall to 0.20.",
        "No known node has a path to node 3, and it has no prediction.",
        "No known node has a path to node 4, and its class, red, comes from priors.",
    ]


def test_gains_of_another_method_come_from_labelling_each_node():
    trace = bs.run(chain("green", None, None), "exact", agreement=0.8)
    assert insight.next_to_label(trace) == [
        ("1", pytest.approx(0.2 + 0.32 - 0.2)),
        ("2", pytest.approx(0.2 + 0.32 - 0.2 * 0.2 - 0.32 * 0.5)),
    ]
    assert insight.rank(bs.run(chain("green", "red"))).sentence == "No node is left to label."


def test_the_free_energy_falls_at_every_step_and_is_minus_log_z_where_mean_field_is_exact():
    graph = random_graph(2, 12, weighted=True)
    edge = [graph.nodes[end[0]] for end in graph.edges()[:2]]
    trace = bs.run(graph, "mean-field", agreement=0.6, edge_potentials=[[*edge, 2 - np.eye(3)]], max_iterations=9)
    values = descent(trace).values
    assert np.diff(values).max() < 1e-12 < values[0] - values[-1]
    lone = bs.run(chain("green", None, "green"), "mean-field", agreement=0.8)
    assert free_energy(lone, lone.beliefs()) == pytest.approx(-np.log(0.5 * 0.8**2 + 0.5 * 0.2**2))
    assert descent(bs.run(graph, "loopy-bp")) is None


def test_a_method_without_a_rate_shows_its_changes():
    trace = bs.run(bs.sample("lecture"), "mean-field", agreement=0.8, schedule="simultaneous")
    own, *others = settling(trace).courses
    assert (own.schedule, own.rate, own.errors) == ("simultaneous", None, pytest.approx(trace.changes[1:]))
    assert [course.schedule for course in others] == ["in-order", "random"]


@pytest.mark.parametrize("way", WAYS)
def test_each_pick_reveals_a_true_class_and_is_scored_on_the_rest(way):
    graph = random_graph(4, 14, known=0.1)
    played = list(picks(bs.run(graph), way))
    assert len(played) == (~graph.known).sum() - 1
    for node, accuracy in played:
        trace = bs.run(graph)
        if way == "gain":
            assert node == insight.next_to_label(trace)[0][0]
        if way == "doubt":
            assert trace.beliefs()[graph.row(node)].max() < trace.beliefs().max(axis=1).min() + 1e-4
        graph = graph.with_classes({node: graph.classes[graph.truth[graph.row(node)]]})
        assert accuracy == bs.run(graph).accuracy


def test_random_picks_follow_their_seed():
    trace = bs.run(random_graph(4, 30, known=0.1))
    first, again, other = (list(islice(picks(trace, "random", seed), 4)) for seed in (1, 1, 2))
    assert first == again != other


def edited(graph, *changes):
    for change in changes:
        graph = edits.apply(graph, change)
    return graph


def test_a_removed_edge_flips_a_node():
    graph = bs.sample("lecture")
    after = edited(graph, {"op": "edge", "source": "4", "target": "6", "weight": 0})
    found = insight.difference(bs.run(graph), bs.run(after))
    assert str(found) == "Node 4 goes from 0.51 to 0.30 in P(green); one node flips."
    assert found.edits == "Since the baseline: one edge removed."
    assert found.sentence(1).startswith("Node 4 goes from 0.49 to 0.70 in P(red)")
    assert (found.flipped.tolist(), found.removed.tolist(), found.added.tolist()) == ([3], [[3, 5]], [])
    assert found.changes == pytest.approx(bs.solve(after) - bs.solve(graph), abs=1e-5)


def test_nodes_are_matched_by_id_and_classes_by_name():
    graph = bs.sample("lecture")
    before = bs.run(graph)
    found = insight.difference(before, bs.run(edited(graph, {"op": "remove-node", "node": "3"})))
    assert found.rows.tolist() == [0, 1, 3, 4, 5, 6, 7, 8]
    assert found.removed.tolist() == [[0, 2], [1, 2], [2, 3]]
    back = insight.difference(found.after, before)
    assert (back.added.tolist(), back.compared[2]) == (found.removed.tolist(), False)
    renamed = graph.replace(classes=("red", "white"), truth=np.where(graph.truth < 0, -1, 1 - graph.truth))
    for same in (graph, renamed, graph.with_class_names(["blue"])):
        assert str(insight.difference(before, bs.run(same))) == "No belief moves by 0.005, and no node flips."


def test_losing_a_prediction_is_said_as_such():
    found = insight.difference(bs.run(chain("green", None, None)), bs.run(chain("green", None, "red")))
    assert str(found) == "Node 1 goes from 1.00 to 0.50 in P(green); one node flips, to or from no prediction."


def test_what_was_changed_is_listed():
    graph = bs.sample("lecture")
    after = edited(graph, {"op": "edge", "source": "4", "target": "6", "weight": 2}).with_classes({"3": "red"})
    found = insight.difference(bs.run(graph), bs.run(after, schedule="random"))
    assert found.edits == "Since the baseline: one edge reweighted, one node made known and schedule changed."
    assert insight.difference(bs.run(graph), bs.run(graph, "ica")).edits == "Since the baseline: another method."


def test_an_empty_baseline_and_a_classifier_with_nothing_to_learn_from():
    unknown = chain(None, None)
    found = insight.difference(bs.run(chain()), bs.run(unknown))
    assert str(found) == "No node is unknown in both runs, so there is nothing to compare."
    assert found.edits == "Since the baseline: 2 nodes added and one edge added."
    assert [node for node, _ in insight.next_to_label(bs.run(unknown, "iterative"))] == ["0", "1"]
