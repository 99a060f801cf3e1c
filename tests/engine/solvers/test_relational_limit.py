"""The limit, by each of its solvers, against answers found in other ways."""

from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import block_diag, csr_array, diags_array, triu
from scipy.sparse.linalg import spsolve

import beliefscope as bs
from beliefscope.core.sparse import reaches
from beliefscope.solvers import harmonic
from beliefscope.solvers.harmonic import elimination, krylov, multilevel, traps
from beliefscope.solvers.harmonic.system import System
from support import random_graph


def by_lu(reads, labels, classes):
    """The limit by networkx's search and scipy's LU."""
    reads, known = csr_array(reads), labels >= 0
    backwards = nx.from_scipy_sparse_array(reads.T, create_using=nx.DiGraph)
    reached = [node for layer in nx.bfs_layers(backwards, np.flatnonzero(known).tolist()) for node in layer]
    free = np.array([node for node in reached if not known[node]], dtype=int)
    beliefs = np.where(known[:, None], labels[:, None] == np.arange(classes), 1 / classes)
    beliefs[free] = 0
    if len(free):
        rows = reads[free]
        beliefs[free] = spsolve((diags_array(rows.sum(axis=1)) - rows[:, free]).tocsc(), rows @ beliefs)
    return beliefs


def by_fractions(links, labels):
    """P(class 0) in exact arithmetic. Every node must reach a known one."""
    size = len(labels)
    rows = []
    for v in range(size):
        row = [Fraction(0 if labels[v] >= 0 else -w) for w in links[v]]
        row[v] = Fraction(1) if labels[v] >= 0 else -sum(row)
        rows.append([*row, Fraction(int(labels[v] == 0))])
    for v in range(size):
        rows[v] = [x / rows[v][v] for x in rows[v]]
        for u in set(range(size)) - {v}:
            rows[u] = [x - rows[u][v] * y for x, y in zip(rows[u], rows[v], strict=True)]
    return [float(row[-1]) for row in rows]


def weighted(shape, orders, directed=False, seed=0):
    """A networkx graph's matrix, with weights spread over so many orders of magnitude."""
    links = nx.to_scipy_sparse_array(shape, dtype=float)
    links.data = 10 ** (orders * (np.random.default_rng(seed).random(links.nnz) - 0.5))
    return links if directed else triu(links) + triu(links).T


def labelled(links, known, classes=3):
    labels = np.full(links.shape[0], -1)
    labels[np.random.default_rng(1).choice(len(labels), known, replace=False)] = np.arange(known) % classes
    return bs.from_arrays(links, labels)


def system_of(graph):
    start = next(bs.iterate(graph)).beliefs
    rows = np.flatnonzero(reaches(graph.adjacency, graph.known) & ~graph.known)
    return System.among(graph.adjacency, rows, ~np.isin(range(len(graph)), rows), start, not graph.directed)


def with_tail(shape, length):
    nx.add_path(shape, range(len(shape) - 1, len(shape) + length))
    return shape


SHAPES = {
    "path": lambda: nx.path_graph(5000),
    "grid": lambda: nx.grid_2d_graph(60, 60),
    "star": lambda: nx.star_graph(3000),
    "components": lambda: nx.disjoint_union_all([nx.path_graph(3), nx.cycle_graph(5), nx.empty_graph(1)] * 300),
    "expander": lambda: nx.random_regular_graph(5, 1200, seed=0),
    "tail": lambda: with_tail(nx.random_regular_graph(5, 1000, seed=0), 2000),
}


@pytest.mark.parametrize("direction", ["both", "incoming", "outgoing"])
@pytest.mark.parametrize("seed", range(8))
def test_small_graphs_are_exact_and_runs_end_at_their_limit(seed, direction):
    graph = random_graph(seed, degree=2, directed=seed % 4 > 0, weighted=seed % 2 == 1)
    reads = {"both": graph.undirected, "incoming": graph.adjacency.T, "outgoing": graph.adjacency}[direction]
    expected = by_lu(reads, graph.labels, 3)
    assert np.abs(bs.solve(graph, direction=direction) - expected).max() < 1e-13
    assert np.abs(bs.run(graph, direction=direction).beliefs() - expected).max() <= 1e-4


@pytest.mark.parametrize("seed", range(6))
def test_leaves_of_any_weight_copy_their_neighbour(seed):
    links = weighted(nx.random_labeled_tree(14, seed=seed), 200, seed=seed)
    graph = labelled(links, 3, classes=2)
    assert bs.solve(graph)[:, 0] == pytest.approx(by_fractions(links.toarray(), graph.labels), abs=1e-14)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("known", [3, 100])
@pytest.mark.parametrize("shape", SHAPES)
def test_hard_shapes(shape, known, directed):
    graph = labelled(weighted(SHAPES[shape](), 0.02 * directed, directed), known)
    beliefs = bs.solve(graph, direction="outgoing")
    assert np.abs(beliefs - by_lu(graph.adjacency, graph.labels, 3)).max() < 1e-8
    assert beliefs.min() >= 0
    assert beliefs.max() <= 1


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_sixty_orders_of_magnitude_against_exact_fractions(seed, directed):
    graph = labelled(weighted(nx.circular_ladder_graph(6), 60, directed, seed), 2)
    expected = by_fractions(graph.adjacency.toarray().tolist(), graph.labels)
    assert bs.solve(graph, direction="outgoing")[:, 0] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("orders", [6, 16, 40])
@pytest.mark.parametrize("shape", ["grid", "expander"])
def test_wide_weights_on_graphs_too_big_to_eliminate_outright(shape, orders, directed, monkeypatch):
    monkeypatch.setattr(harmonic, "_SMALL", 350)
    network = nx.grid_2d_graph(30, 30) if shape == "grid" else nx.random_regular_graph(6, 1000, seed=0)
    graph = labelled(weighted(network, orders, directed), 12)
    system = system_of(graph)
    exact = elimination.dense(system)
    assert np.abs(bs.solve(graph, direction="outgoing")[~graph.known] - exact).max() < 1e-6
    if not directed:
        assert np.abs(multilevel.solve(system) - exact).max() < 1e-8


def test_a_clique_that_hangs_by_a_thread_is_not_taken_for_solved():
    links = weighted(nx.disjoint_union(nx.random_regular_graph(6, 4000, seed=0), nx.complete_graph(8)), 0).tolil()
    links[0, 4000] = links[4000, 0] = 1e-40
    graph = bs.from_arrays(links, [1] + [0] * 400 + [-1] * 3607)
    assert krylov.solve(system_of(graph), 60) is None
    assert bs.solve(graph)[4000:, 1] == pytest.approx(1)


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("halved", [False, True])
def test_a_big_graph_is_within_its_stated_error_and_keeps_its_ties(classes, halved, monkeypatch):
    monkeypatch.setattr(krylov, "_HUGE", 0 if halved else np.inf)
    bulk = labelled(weighted(nx.fast_gnp_random_graph(15_000, 6 / 15_000, seed=0), 0), 1500, classes)
    lopsided = np.diag([1, 1 / 2, 3, 3 / 8], 1)  # the resistance on either side of the middle is 3
    links = block_diag([bulk.adjacency, lopsided + lopsided.T])
    graph = bs.from_arrays(links, [*bulk.labels, 0, -1, -1, -1, classes - 1])
    beliefs = bs.solve(graph)
    polished = bs.run(graph, tolerance=0.1).beliefs()
    averages = graph.adjacency @ polished / np.maximum(graph.adjacency.sum(axis=1), 1e-9)[:, None]
    assert np.abs(averages - polished)[~graph.known & (np.diff(graph.adjacency.indptr) > 0)].max() < 1e-12
    assert np.abs(beliefs - polished).max() < 1e-6
    assert beliefs[-3, 0] == beliefs[-3, -1] == pytest.approx(0.5, abs=1e-6)
    assert bs.run(graph).predicted()[-4:-1].tolist() == [0, -1, classes - 1]


def test_the_middle_of_a_very_long_path_is_its_only_tie():
    links = diags_array([np.ones(200_000)] * 2, offsets=[1, -1])
    trace = bs.run(bs.from_arrays(links, [0, *[-1] * 199_999, 1]), tolerance=0.1)
    assert np.abs(trace.beliefs()[:, 1] - np.linspace(0, 1, 200_001)).max() < 1e-13
    assert np.flatnonzero(trace.predicted() < 0).tolist() == [100_000]


def test_the_diagonal_between_a_grids_known_corners_is_tied():
    graph = bs.from_arrays(weighted(nx.grid_2d_graph(70, 70), 0), [0, *[-1] * 4898, 1])
    tied = bs.run(graph, tolerance=0.1).predicted().reshape(70, 70) < 0
    assert np.array_equal(tied, np.eye(70, dtype=bool)[::-1])


def test_a_limit_that_cannot_be_solved_is_never_made_up(monkeypatch):
    monkeypatch.setattr(harmonic, "_SMALL", 10)
    graph = labelled(weighted(nx.random_regular_graph(8, 2000, seed=0), 100, directed=True), 20)
    with pytest.raises(bs.InputError, match="cannot be solved"):
        bs.solve(graph, direction="outgoing")
    trace = bs.run(graph, direction="outgoing", tolerance=0.1)
    assert trace.status != "solved"
    assert "cannot be solved" in trace.notes[0]


def loose_clusters(size, count, seed):
    """Five arcs from each node within its cluster, and three light ones from each cluster to those beside it."""
    rng, each = np.random.default_rng(seed), size // count
    sources, near = np.arange(size).repeat(5), np.arange(count).repeat(3)
    targets, far = sources // each * each + rng.integers(each, size=len(sources)), (near + [1, -1, 1] * count) % count
    light = np.array([near, far]) * each + rng.integers(each, size=(2, len(near)))
    weights = np.repeat([1, 0.001], [len(sources), len(near)])
    labels = np.full(size, -1)
    labels[:3], labels[size // 2 : size // 2 + 3] = 0, 1
    return bs.from_arrays(csr_array((weights, tuple(np.hstack([[sources, targets], light]))), (size, size)), labels)


@pytest.mark.parametrize(("count", "seed"), [(10, 0), (40, 1), (60, 2)])
def test_loosely_tied_directed_clusters_against_elimination(count, seed):
    system = system_of(loose_clusters(1200, count, seed))
    assert np.abs(traps.solve(system) - elimination.dense(system)).max() < 1e-7


def test_a_hundred_loosely_tied_directed_clusters_reach_their_limit():
    trace = bs.run(loose_clusters(50_000, 100, seed=1), direction="outgoing", tolerance=1e-3)
    assert trace.status == "solved"
    by_cluster = np.median(trace.beliefs()[:, 0].reshape(100, -1), axis=1)
    assert by_cluster[[0, 25, 50, 75]] == pytest.approx([1, 0, 0, 1], abs=0.01), "a walk drifts up the ring"
