"""The layout: finite, repeatable, with no node on another, and with clusters and components apart."""

import itertools

import networkx as nx
import numpy as np
import pytest
from scipy.spatial import KDTree

import beliefscope as bs
from beliefscope_ui.desk.layout import positions
from beliefscope_ui.desk.layout.nearness import close_pairs, nearest_gaps

pytestmark = pytest.mark.filterwarnings("error")

SMALL = {
    "pair": nx.path_graph(2),
    "triangle": nx.complete_graph(3),
    "three in a row": nx.path_graph(3),
    "clique": nx.complete_graph(12),
    "karate": nx.karate_club_graph(),
    "les misérables": nx.les_miserables_graph(),
    "star": nx.star_graph(80),
    "path": nx.path_graph(100),
    "tree": nx.balanced_tree(3, 4),
    "bipartite": nx.complete_bipartite_graph(3, 20),
    "isolated": nx.empty_graph(30),
    "pieces": nx.gnp_random_graph(120, 0.012, seed=0),
    "preferential": nx.barabasi_albert_graph(300, 1, seed=0),
}
BIG = {
    "star": nx.star_graph(6000),
    "path": nx.path_graph(6000),
    "ring": nx.cycle_graph(2000),
    "grid": nx.grid_2d_graph(50, 70),
    "clique": nx.complete_graph(420),
    "pieces": nx.fast_gnp_random_graph(6000, 1.1 / 6000, seed=0),
    "many stars": nx.disjoint_union_all([nx.star_graph(250)] * 20),
}


def placed(network):
    return positions(bs.from_arrays(nx.to_scipy_sparse_array(network), np.zeros(len(network))))


def gaps(points):
    """Each node's distance to its nearest, in heights of the 4:3 pane that just holds the picture."""
    width, height = np.ptp(points, axis=0)
    return KDTree(points).query(points, 2)[0][:, 1] / max(width * 3 / 4, height)


@pytest.mark.parametrize("size", [0, 1])
def test_next_to_no_nodes(size):
    points = positions(bs.from_arrays(np.zeros((size, size)), np.zeros(size)))
    assert points.shape == (size, 2)
    assert np.isfinite(points).all()


def test_a_graphs_own_positions_are_kept():
    graph = bs.sample("lecture")
    assert np.array_equal(positions(graph), graph.positions)


@pytest.mark.parametrize("name", SMALL)
def test_small_graphs_leave_room_for_a_disc_on_each_node(name):
    points = placed(SMALL[name])
    assert gaps(points).min() > 0.4 / np.sqrt(len(points))
    assert np.array_equal(points, placed(SMALL[name]))


@pytest.mark.parametrize("name", BIG)
def test_big_graphs_fill_the_pane_with_no_two_nodes_on_one_spot(name):
    points = placed(BIG[name])
    width, height = np.ptp(points, axis=0)
    assert 0.8 < width / height < 2.2
    assert gaps(points).min() > 0
    assert np.median(gaps(points)) > 0.05 / np.sqrt(len(points))


@pytest.mark.parametrize("members", [20, 400])
def test_clusters_are_apart(members):
    network = nx.planted_partition_graph(5, members, 8 / members, 0.25 / members, seed=0)
    points, cluster = placed(network), np.arange(len(network)) // members
    nearest = KDTree(points).query(points, 6)[1][:, 1:]
    assert np.mean(cluster[nearest] == cluster[:, None]) > 0.8  # chance is 0.2


def test_components_do_not_overlap():
    network = SMALL["pieces"]
    points = placed(network)
    parts = [points[list(nodes)] for nodes in nx.connected_components(network)]
    for one, other in itertools.combinations(parts, 2):
        assert (one.max(axis=0) < other.min(axis=0)).any() or (other.max(axis=0) < one.min(axis=0)).any()


def test_the_graph_is_untouched_and_its_weights_and_classes_play_no_part():
    graph = bs.from_networkx(nx.karate_club_graph(), label="club")
    weights = graph.adjacency.data.copy()
    plain = bs.from_arrays(graph.adjacency > 0, np.zeros(len(graph)))
    assert np.array_equal(positions(graph), positions(plain))
    assert np.array_equal(graph.adjacency.data, weights)


@pytest.mark.parametrize("seed", range(5))
def test_close_pairs_and_nearest_gaps_are_a_k_d_trees(seed):
    places = np.random.default_rng(seed).normal(scale=(1 + 3 * seed, 4), size=(300, 2))
    tree, points = KDTree(places), places @ [1, 1j]
    assert sorted(map(tuple, np.sort(close_pairs(points, 0.97)))) == sorted(tree.query_pairs(0.97))
    assert nearest_gaps(points) == pytest.approx(tree.query(places, 2)[0][:, 1])
