"""Label spreading, Correct and Smooth, and graph convolution, against their formulas and their peers."""

import numpy as np
import pytest
from sklearn.semi_supervised import LabelSpreading

import beliefscope as bs
from markov_support import GREEN, RED, graph_of, path
from support import GRAPH_FILES, needs_graph_files, random_graph

UNKNOWN = [2, 3, 4, 7, 8]
P_GREEN = np.array([0.05, 0.3, 0.6, 0.2, 0.9, 0.6, 0.95, 0.4, 0.8])


def symmetric(links):
    root = np.sqrt(links.sum(axis=1)).clip(1e-9)
    return links / np.outer(root, root)


@pytest.mark.parametrize("schedule", ["in-order", "simultaneous", "random"])
def test_the_lectures_reference_values(schedule):
    graph = bs.sample("lecture")
    spread = bs.run(graph, "spreading", schedule=schedule)
    assert spread.beliefs()[UNKNOWN, GREEN] == pytest.approx([0.2009, 0.4579, 0.7768, 0.8477, 0.9004], abs=6e-5)
    trace = bs.run(graph, "correct-smooth", priors=np.c_[P_GREEN, 1 - P_GREEN], schedule=schedule)
    phases = [trace.phase(number) for number in range(trace.iterations + 1)]
    assert list(dict.fromkeys(phases)) == ["Spreading the errors", "Correcting", "Smoothing"]
    corrected = trace.beliefs(phases.index("Correcting"))
    assert corrected[UNKNOWN, GREEN] == pytest.approx([0.5641, 0.2167, 0.9545, 0.4566, 0.8277], abs=6e-5)
    assert trace.beliefs()[UNKNOWN, GREEN] == pytest.approx([0.3808, 0.4662, 0.7181, 0.6819, 0.7958], abs=6e-5)
    assert (spread.status, trace.status, phases.count("Correcting")) == ("converged", "converged", 1)


@pytest.mark.parametrize("alpha", [0.3, 0.8, 0.95])
def test_spreading_is_scikit_learns(alpha):
    graph = random_graph(1, size=80, degree=5, known=0.15, weighted=True)
    peer = LabelSpreading(kernel=lambda *_: graph.undirected.toarray(), alpha=alpha, max_iter=2000, tol=1e-12)
    theirs = peer.fit(np.zeros((len(graph), 1)), graph.labels).label_distributions_
    compared = ~graph.known & theirs.any(axis=1)
    np.testing.assert_allclose(bs.solve(graph, "spreading", alpha=alpha)[compared], theirs[compared], atol=1e-6)
    np.testing.assert_allclose(bs.run(graph, "spreading", alpha=alpha).beliefs()[compared], theirs[compared], atol=1e-4)


def test_faint_scores_still_decide_and_a_tie_or_a_lone_node_does_not():
    graph = graph_of(path(101), {0: GREEN, 100: RED}, size=102)
    wanted = [GREEN] * 50 + [-1] + [RED] * 50 + [-1]
    assert bs.run(graph, "spreading").predicted().tolist() == wanted
    assert bs.solve(graph, "spreading")[[49, 50, 101], GREEN] == pytest.approx([0.8, 0.5, 0.5], abs=1e-4)


@pytest.mark.parametrize(("alpha", "scale"), [(0.5, 1), (0.8, 6)])
def test_correct_and_smooth_is_two_linear_systems(alpha, scale):
    graph = random_graph(2, size=40, weighted=True, directed=True)
    z, known = np.random.default_rng(0).dirichlet([0.5] * 3, 40), graph.known[:, None]
    y, s = np.eye(3)[graph.truth], symmetric(graph.undirected.toarray())
    spread = (1 - alpha) * np.linalg.inv(np.eye(40) - alpha * s)
    scores = np.maximum(spread @ np.where(known, y, z + scale * spread @ ((y - z) * known)), 0)
    for memory in (0, 2**20):
        trace = bs.run(graph, "correct-smooth", priors=z, alpha=alpha, scale=scale, memory=memory)
        wanted = np.where(known, y, scores / scores.sum(axis=1, keepdims=True))
        np.testing.assert_allclose(trace.beliefs(), wanted, atol=1e-4)
        np.testing.assert_allclose(trace.moment().after["beliefs"], wanted, atol=1e-4)


def test_a_cap_can_fall_in_the_first_phase():
    trace = bs.run(bs.sample("lecture"), "correct-smooth", max_iterations=2)
    assert (trace.status, trace.phase()) == ("capped", "Spreading the errors")


def test_each_layer_mixes_the_features_once_more():
    graph = random_graph(3, size=40, features=5, weighted=True, known=0.5)
    trace, s = bs.run(graph, "convolution", layers=3), symmetric(graph.undirected.toarray() + np.eye(40))
    assert (trace.status, trace.outcome) == ("finished", "finished after 3 layers")
    np.testing.assert_array_equal(trace.beliefs(0), bs.solve(graph, "features"))
    for number in range(4):
        mixed = np.linalg.matrix_power(s, number) @ graph.features.toarray()
        np.testing.assert_allclose(trace.moment(number).after["embeddings"], mixed, atol=1e-12)


def test_too_many_layers_wash_the_classes_out():
    trace = bs.run(bs.sample("web-large"), "convolution", layers=100)
    sureness = [trace.beliefs(number)[~trace.graph.known].max(axis=1).mean() for number in (2, 100)]
    assert sureness[0] > 0.8 > 0.6 > sureness[1]


def test_convolution_needs_features():
    with pytest.raises(bs.InputError, match="this graph has none"):
        bs.run(bs.sample("lecture"), "convolution")


def real(folder):
    return bs.read(*sorted((GRAPH_FILES / "real" / folder).iterdir()))


@needs_graph_files
@pytest.mark.parametrize(("method", "floor"), [("correct-smooth", 0.78), ("convolution", 0.83)])
def test_the_floors_on_cora(method, floor):
    cora = real("cora_npz")
    assert np.mean([bs.run(cora.with_known(0.1, seed), method).accuracy for seed in range(3)]) >= floor


@needs_graph_files
@pytest.mark.parametrize(
    ("method", "option", "usual"), [("correct-smooth", "alpha", 0.8), ("convolution", "layers", 2)]
)
def test_links_that_mislead_are_ignored_unless_the_user_says_otherwise(method, option, usual):
    graph = real("webkb_wisconsin_geomgcn").with_known(0.2)
    trace = bs.run(graph, method)
    assert trace.method.chosen == {option: 0}
    assert f"{option} = 0" in " ".join(trace.notes)
    assert trace.accuracy == bs.run(graph, "features").accuracy > bs.run(graph, method, **{option: usual}).accuracy
