"""Graphs from arrays, and choosing the known nodes."""

import numpy as np
import pytest
from scipy.sparse import coo_array, csr_array, csr_matrix

import beliefscope as bs
from support import random_graph

PAIR = [[0, 1], [1, 0]]


@pytest.mark.parametrize("kind", [list, tuple, np.array, csr_array, csr_matrix, coo_array])
def test_any_kind_of_matrix(kind):
    graph = bs.from_arrays(kind(PAIR), [0, -1])
    assert graph.adjacency.toarray().tolist() == PAIR
    assert (graph.nodes, graph.directed, graph.weighted) == (("0", "1"), False, False)


def test_class_numbers_with_gaps():
    graph = bs.from_arrays(np.ones((4, 4)), [10, -1, 2, 10])
    assert (graph.classes, graph.truth.tolist()) == (("2", "10"), [1, -1, 0, 1])
    assert bs.run(graph).predictions["1"] == "10"
    assert bs.from_arrays(PAIR, [2, -1], classes="abc").truth.tolist() == [2, -1]


def test_repeats_add_and_loops_and_zeros_go_and_the_input_is_untouched():
    matrix = csr_array(([5.0, 1, 2, 0, 3], [0, 1, 1, 2, 0], [0, 4, 5, 5]), shape=(3, 3))
    graph = bs.from_arrays(matrix, [0, 1, -1])
    assert graph.adjacency.toarray().tolist() == [[0, 3, 0], [3, 0, 0], [0, 0, 0]]
    assert (graph.edge_count, graph.directed, matrix.nnz) == (1, False, 5)


def test_a_light_arc_beside_heavy_edges_makes_a_graph_directed():
    assert bs.from_arrays([[0, 1, 1e-30], [1, 0, 1], [0, 1, 0]], [0, 0, 0]).directed
    assert not bs.from_arrays(1e308 * np.ones((5, 5)), [0] * 5).directed
    assert bs.from_arrays(1e308 * np.roll(np.eye(3), 1, axis=0), [0] * 3).directed


@pytest.mark.parametrize(("weight", "both"), [(1, 1), (2, 3)])
def test_reciprocal_arcs_add_only_where_there_are_weights(weight, both):
    graph = bs.from_arrays([[0, 1, 1], [weight, 0, 0], [0, 0, 0]], [0, 0, 0])
    assert graph.undirected.toarray().tolist() == [[0, both, 1], [both, 0, 0], [1, 0, 0]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[0, 1, 0], [1, 0, 0]], [0, 1]), "must be square"),
        (([[0, 1], [-1, 0]], [0, 1]), "Row 1 .* weight -1"),
        (([[0, np.nan], [1, 0]], [0, 1]), "Row 0 .* weight nan"),
        (([[0, np.inf], [1, 0]], [0, 1]), "Row 0 .* weight inf"),
        (([["a", "b"], ["c", "d"]], [0, 1]), "table of numbers"),
        (([0, 1], [0, 1]), "rows and columns"),
        (((2, 2), [0, 1]), "rows and columns"),
        ((PAIR, [0]), "has 2 nodes"),
        ((PAIR, [0, [1, 2]]), "one list"),
        *[((PAIR, [0, bad]), "whole numbers") for bad in (-2, 0.5, np.nan, np.inf, 1e30, "a", None)],
        ((PAIR, [0, 1], [[1.0]]), "one row of finite numbers"),
        ((PAIR, [0, 1], [[1], [np.nan]]), "one row of finite numbers"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_bad_arrays(arguments, message):
    with pytest.raises(bs.InputError, match=message):
        bs.from_arrays(*arguments)


@pytest.mark.parametrize(("classes", "message"), [("a", "Label 1 has no name"), ("aa", "the same name")])
def test_bad_class_names(classes, message):
    with pytest.raises(bs.InputError, match=message):
        bs.from_arrays(PAIR, [0, 1], classes=classes)


def test_known_nodes_are_stratified_seeded_and_nested():
    graph = random_graph(0, size=60)
    few, more = graph.with_known(0.2, seed=1), graph.with_known(0.5, seed=1)
    assert np.bincount(graph.truth[few.known]).tolist() == [4, 4, 4]
    assert (more.known >= few.known).all()
    assert np.array_equal(few.known, graph.with_known(0.2, seed=1).known)
    assert not np.array_equal(few.known, graph.with_known(0.2, seed=2).known)
    assert [graph.with_known(share).known.sum() for share in (0, 0.001, 1)] == [0, 3, 60]


@pytest.mark.parametrize("arguments", [(-0.1,), (20,), (np.nan,), (0.2, -1)])
def test_a_bad_share_or_seed(arguments):
    with pytest.raises(bs.InputError, match="must be"):
        random_graph(0).with_known(*arguments)


def test_setting_and_clearing_classes_makes_a_new_graph():
    graph = bs.sample("lecture")
    changed = graph.with_classes({"6": "red", "7": None})
    assert changed.labels[5:7].tolist() == [graph.column("red"), -1]
    assert graph.labels[5:7].tolist() == [graph.column("green")] * 2


def test_with_classes_adds_new_ones_in_natural_order():
    graph = bs.from_arrays(np.ones((3, 3)), [5, -1, -1]).with_classes({"1": "10", "2": "2"})
    assert (graph.classes, graph.labels.tolist()) == (("2", "5", "10"), [1, 2, 0])
