"""Schedules, and that updating in blocks equals updating one node at a time."""

import networkx as nx
import numpy as np
import pytest

import beliefscope as bs
from beliefscope.core.blocks.plan import levels
from beliefscope.core.schedule import Schedule
from support import random_graph


def assert_equals_one_at_a_time(graph, schedule, direction):
    trace = bs.run(graph, schedule=schedule, direction=direction, max_iterations=4, seed=3)
    reads = {"both": graph.undirected, "incoming": graph.adjacency.T, "outgoing": graph.adjacency}[direction]
    reads, beliefs = reads.toarray(), trace.beliefs(0).copy()
    for number in range(1, trace.iterations + 1):
        seen = beliefs.copy() if schedule == "simultaneous" else beliefs
        for row in trace.schedule.order(number):
            if reads[row].any():
                beliefs[row] = reads[row] @ seen / reads[row].sum()
        assert np.abs(trace.beliefs(number) - beliefs).max() < 1e-13
        assert 0 <= trace.beliefs(number).min() <= trace.beliefs(number).max() <= 1


@pytest.mark.parametrize("direction", ["both", "incoming", "outgoing"])
@pytest.mark.parametrize("schedule", ["in-order", "random", "simultaneous", "reversed"])
def test_blocks_equal_one_node_at_a_time(schedule, direction):
    for seed in range(4):
        graph = random_graph(seed, directed=seed > 0, weighted=seed % 2 == 1)
        assert_equals_one_at_a_time(graph, graph.nodes[::-1] if schedule == "reversed" else schedule, direction)


@pytest.mark.parametrize(
    "network",
    [nx.path_graph(400), nx.grid_2d_graph(3, 150), nx.gnp_random_graph(300, 0.6, seed=0), nx.empty_graph(5)],
)
@pytest.mark.parametrize("shuffled", [False, True])
def test_each_node_is_one_level_after_its_latest_earlier_neighbour(network, shuffled):
    links = nx.to_scipy_sparse_array(network, dtype=float)
    order = np.delete(np.arange(len(network)), 2)
    order = np.random.default_rng(0).permutation(order) if shuffled else order
    expected = {}
    for row in order.tolist():
        expected[row] = 1 + max((expected.get(other, -1) for other in links[[row]].indices.tolist()), default=-1)
    assert levels(links, order).tolist() == list(expected.values())


def test_a_random_schedule_follows_its_seed_and_changes_each_iteration():
    graph = random_graph(0)
    first, again, other = (Schedule(graph, "random", seed) for seed in (1, 1, 2))
    assert first.order(5).tolist() == again.order(5).tolist() != other.order(5).tolist()
    assert first.order(5).tolist() != first.order(6).tolist()
    assert sorted(first.order(5)) == np.flatnonzero(~graph.known).tolist()


@pytest.mark.parametrize("schedule", [[9, 8, 5, 4, 3], "9, 8,5,4,3", '["9",8,7,6,5,4,3,2,1]'])
def test_a_list_of_nodes(schedule):
    trace = bs.run(bs.sample("lecture"), schedule=schedule)
    assert [trace.graph.nodes[row] for row in trace.schedule.order(1)] == list("98543")


@pytest.mark.parametrize(
    ("schedule", "message"),
    [
        ([9, 8, 5, 4], "node '3' is missing"),
        ([9, 8, 5, 4, 3, 4], "node '4' is repeated"),
        ([9, 8, 5, 4, 33], "no node '33'"),
        ([], "node '3' is missing"),
        ("backwards", "must be in-order, random, simultaneous"),
        (3, "must be in-order"),
    ],
)
def test_a_bad_schedule(schedule, message):
    with pytest.raises(bs.InputError, match=message):
        bs.run(bs.sample("lecture"), schedule=schedule)
