"""Learned potentials, on graphs whose true potential is known and on real ones."""

import numpy as np
import pytest

import beliefscope as bs
from markov_support import ALL, GREEN, ITERATIVE, RED, graph_of, path
from support import GRAPH_FILES, needs_graph_files, random_graph

ALIKE, OPPOSED = [[0.9, 0.1], [0.1, 0.9]], [[0.05, 0.95], [0.95, 0.05]]
MIXED = [[0.05, 0.9, 0.05], [0.9, 0.05, 0.05], [0.05, 0.05, 0.9]]


def planted(shares, size=500, degree=6, seed=0):
    """A graph in which class a's edges go to class b with the share `shares[a][b]`."""
    rng = np.random.default_rng(seed)
    truth = rng.integers(len(shares), size=size)
    chance = np.array(shares)[truth][:, truth] * len(shares) * degree / size
    links = np.triu(rng.random((size, size)) < chance, 1)
    return bs.from_arrays(links + links.T, truth)


@pytest.mark.parametrize("shares", [ALIKE, OPPOSED, MIXED])
@pytest.mark.parametrize("method", ["mean-field", "loopy-bp"])
def test_learning_finds_which_classes_link(shares, method):
    trace = bs.run(planted(shares).with_known(0.2), method)
    assert trace.method.potential.argmax(axis=1).tolist() == np.argmax(shares, axis=1).tolist()
    assert trace.accuracy > 0.9


def test_the_true_potential_is_recovered_from_a_training_graph():
    graph = planted(ALIKE, size=50).with_known(0)
    trace = bs.run(graph, "ica", training=planted([[0.3, 0.7], [0.7, 0.3]], size=1500, seed=1))
    assert trace.method.potential == pytest.approx(np.array([[0.3, 0.7], [0.7, 0.3]]), abs=0.03)


def test_opposites_are_found_though_no_edge_joins_two_known_nodes():
    graph = planted(OPPOSED).with_known(0.08)
    apart = graph.known & (graph.undirected @ graph.known == 0)
    trace = bs.run(graph.replace(known=apart), "loopy-bp")
    assert "different classes link" in trace.method.notes[-1]
    assert trace.accuracy > 0.9


def test_one_class_does_not_sweep_a_dense_graph():
    shares = np.full((8, 8), 0.5 / 7) + np.eye(8) * (0.5 - 0.5 / 7)
    assert bs.run(planted(shares, degree=40).with_known(0.2), "mean-field").accuracy > 0.9


@pytest.mark.parametrize("method", ITERATIVE)
@pytest.mark.parametrize("sizes", [[400] * 5, [1600, 400]])
@pytest.mark.parametrize("seed", range(3))
def test_recalibrating_weak_features_lets_no_class_sweep_clear_clusters(method, sizes, seed):
    rng, truth = np.random.default_rng(seed), np.arange(len(sizes)).repeat(sizes)
    chance = np.where(truth[:, None] == truth, 7 / np.array(sizes)[truth], 1 / len(truth))
    links = np.triu(rng.random(chance.shape) < chance, 1)
    features = 0.8 * truth[:, None] + rng.normal(size=(len(truth), 1))
    graph = bs.from_arrays(links + links.T, truth, features).with_known(0.15, seed)
    assert bs.run(graph, method).accuracy > 0.95


@pytest.mark.parametrize("method", ALL)
def test_the_opposites_sample_defeats_averaging_only(method):
    graph = bs.sample("opposites")
    assert bs.run(graph, "relational").accuracy < 0.5
    assert bs.run(graph, method).accuracy == 1


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_the_unit_of_the_weights_does_not_matter(unit):
    graph = random_graph(4, weighted=True, known=0.5)
    scaled = graph.replace(adjacency=graph.adjacency * unit)
    np.testing.assert_allclose(bs.solve(scaled, "loopy-bp"), bs.solve(graph, "loopy-bp"), atol=1e-5)


@pytest.mark.parametrize("method", ALL)
@pytest.mark.parametrize(
    ("known", "reason", "last"),
    [({0: GREEN, 1: GREEN}, "fewer than two classes", "green"), ({0: GREEN, 3: RED}, "no class has two", "red")],
)
def test_with_nothing_to_learn_from_neighbours_are_taken_to_be_alike(method, known, reason, last):
    trace = bs.run(graph_of(path(5), known), method)
    assert f"cannot be learned, since {reason}" in trace.notes[1]
    assert trace.method.potential == pytest.approx(np.array([[0.8, 0.2], [0.2, 0.8]]))
    assert trace.predictions["4"] == last


@pytest.mark.parametrize("method", ALL)
@pytest.mark.parametrize("others", [0, 1])
def test_features_with_one_known_class_or_a_class_with_one_known_node(method, others):
    graph = random_graph(5, classes=2, features=6, degree=2)
    known = np.zeros(len(graph), dtype=bool)
    known[np.flatnonzero(graph.truth == 0)[:6]] = known[np.flatnonzero(graph.truth == 1)[:others]] = True
    trace = bs.run(graph.replace(known=known), method)
    np.testing.assert_allclose(trace.beliefs().sum(axis=1), 1)
    assert "classifier on the features" in trace.notes[0]


def test_a_set_potential_leaves_the_classifiers_beliefs_as_they_are():
    graph = random_graph(6, features=6)
    np.testing.assert_allclose(bs.solve(graph, "loopy-bp", agreement=1 / 3), bs.solve(graph, "features"), atol=1e-9)


def test_learning_reads_no_hidden_class():
    graph = random_graph(7, size=60, features=6)
    scrambled = graph.replace(truth=np.where(graph.known, graph.truth, 0))
    np.testing.assert_array_equal(bs.solve(graph, "mean-field"), bs.solve(scrambled, "mean-field"))


def mean_accuracies(files, known, seeds):
    """For features alone and for each method. One network is learned for each seed."""
    whole = bs.read(*(GRAPH_FILES / "real" / file for file in files))
    rows = []
    for seed in range(seeds):
        graph = whole.with_known(known, seed=seed)
        network = bs.run(graph, "ica").method.network
        traces = [bs.run(graph, name, potential=network.psi, priors=network.phi) for name in ITERATIVE]
        rows.append([trace.accuracy for trace in (bs.run(graph, "features"), *traces)])
    return dict(zip(("features", *ITERATIVE), 100 * np.mean(rows, axis=0), strict=True))


@needs_graph_files
@pytest.mark.parametrize(
    ("name", "known", "floor"),
    [("cora", 0.1, 80), ("citeseer", 0.1, 71), ("cora", 0.9, 87), ("citeseer", 0.9, 75.5)],
)
def test_the_floors_on_citations(name, known, floor):
    accuracy = mean_accuracies([f"{name}_npz/{name}.npz"], known, seeds=3 if known < 0.5 else 10)
    assert min(accuracy["mean-field"], accuracy["loopy-bp"]) >= floor


@needs_graph_files
def test_links_between_different_classes_do_no_harm():
    files = [f"webkb_wisconsin_geomgcn/out1_{part}.txt" for part in ("node_feature_label", "graph_edges")]
    accuracy = mean_accuracies(files, 0.2, seeds=10)
    assert min(accuracy.values()) >= accuracy["features"] - 2
