"""No class floods a default run, and what the user sets is run as set. `benchmarks.floods` takes more seeds."""

import numpy as np
import pytest
from benchmarks.floods import BEHIND, FAR_BEHIND, LEARNERS, TUNED, UNSEEN, accuracies, blocks, planted

import beliefscope as bs
from beliefscope.methods import loopy_bp
from support import GRAPH_FILES, needs_graph_files

QUICK = tuple(name for name in LEARNERS if name != "gibbs")
AVERAGING = ("spreading", "correct-smooth", "convolution")


def faint(seed=0):
    """Clusters so faint that a run which goes on loses them."""
    return blocks([200] * 3, planted([0.03] * 3, 0.01), 0.1, seed)


@pytest.mark.parametrize("name", ["three-blocks", "two-blocks", "karate", "uneven", "weak-features", "hubs"])
def test_no_method_falls_behind_the_plain_one(name):
    methods = (*(LEARNERS if name == "karate" else QUICK), *AVERAGING)
    (_, plain), *others = accuracies((TUNED | UNSEEN)[name], methods, range(4 if name == "karate" else 2)).items()
    for method, percent in others:
        assert percent.mean() >= plain.mean() - BEHIND, method
        assert (percent >= plain - FAR_BEHIND).all(), method


@pytest.mark.parametrize(("name", "floor"), [("uneven-opposites", 85), ("two-pairs", 90), ("opposite-features", 70)])
def test_opposites_are_learned(name, floor):
    _, *others = accuracies((TUNED | UNSEEN)[name], QUICK, range(2, 3)).items()
    assert min(percent.mean() for _, percent in others) > floor


@needs_graph_files
def test_small_departments_outlast_large_ones():
    graph = bs.read(*sorted((GRAPH_FILES / "real" / "snap_email_eu").iterdir())).with_known(0.2, 0)
    plain = bs.run(graph, "relational").accuracy
    for method in ("iterative", "ica", "mean-field", "loopy-bp", "gibbs"):
        trace = bs.run(graph, method)
        assert trace.accuracy >= plain - BEHIND / 100, method
        assert "different classes link" not in " ".join(trace.notes)


def test_known_nodes_need_not_have_the_classes_shares():
    graph = TUNED["uneven"](0)
    five_each = np.isin(np.arange(len(graph)), np.add.outer([0, 400, 520], np.arange(5)))
    assert bs.run(graph.replace(known=five_each), "ica").accuracy > 0.95


@pytest.mark.parametrize("method", ["iterative", "ica"])
def test_the_textbook_start_floods_and_the_run_says_when_it_avoids_that(method):
    graph = TUNED["three-blocks"](0)
    chosen, textbook = bs.run(graph, method), bs.run(graph, method, start="priors", max_iterations=20)
    assert (chosen.status, chosen.method.chosen) == ("converged", {"start": "guess"})
    assert "starts from a first guess" in chosen.notes[-1]
    assert "first guess" in chosen.explain(graph.nodes[np.argmin(graph.known)], 0).sentence
    assert textbook.method.chosen == {}
    assert (textbook.predicted(0) == graph.labels).all()
    assert chosen.accuracy > 0.95 > 0.7 > textbook.accuracy


@pytest.mark.parametrize("method", ["mean-field", "loopy-bp"])
def test_a_run_stops_before_a_flood_unless_its_cap_is_set(method):
    stopped, on = bs.run(faint(), method), bs.run(faint(), method, max_iterations=40)
    assert (stopped.status, stopped.iterations) == ("capped", stopped.method.chosen["max_iterations"])
    assert f"stops after iteration {stopped.iterations}, before a flood" in stopped.notes[-1]
    np.testing.assert_array_equal(stopped.beliefs(), on.beliefs(stopped.iterations))
    np.testing.assert_array_equal(stopped.beliefs(), bs.solve(faint(), method))
    assert stopped.accuracy > 0.65 > 0.4 > on.accuracy


def test_a_set_potential_or_prior_is_run_as_set():
    graph = faint()
    unknown = graph.nodes[np.argmin(graph.known)]
    trace = bs.run(graph, "mean-field", agreement=0.6)
    assert (trace.status, trace.method.chosen) == ("converged", {})
    assert trace.beliefs(0)[~graph.known] == pytest.approx(1 / 3)
    assert bs.run(graph, "mean-field", agreement=0.6, start="guess").method.chosen == {"start": "guess"}
    assert bs.run(graph, "ica", priors={unknown: [1, 1, 2]}).explain(unknown, 0).result == [0.25, 0.25, 0.5]


def test_features_that_say_enough_are_the_start():
    graph = bs.sample("web-large")
    np.testing.assert_array_equal(bs.run(graph, "iterative").beliefs(0), bs.solve(graph, "features"))


def test_the_guess_favours_no_class_where_the_graph_does_not():
    graph = bs.from_arrays(np.eye(7, k=1) + np.eye(7, k=-1), [0, -1, -1, -1, -1, -1, 1])
    assert bs.run(graph, "ica").predicted(0).tolist() == [0, 0, 0, -1, 1, 1, 1]


def test_anyones_rule_starts_as_ours_does():
    graph = bs.sample("karate")
    ours, theirs = bs.run(graph, "loopy-bp"), bs.run(graph, loopy_bp.belief, message=loopy_bp.message)
    np.testing.assert_allclose(theirs.beliefs(2), ours.beliefs(2), atol=1e-12)
    assert bs.run(graph, lambda node: sum(u.belief for u in node.neighbours)).method.chosen == {}
