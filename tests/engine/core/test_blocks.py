"""Blocks give the result of one node at a time, on the shapes that make them join, repeat, solve and split."""

import networkx as nx
import numpy as np
import pytest

import beliefscope as bs
from beliefscope.core import randomness
from support import assert_same_node_by_node

METHODS = ["relational", "iterative", "ica", "mean-field", "loopy-bp"]


def with_short_cuts():
    rng, network = np.random.default_rng(0), nx.path_graph(1200)
    network.add_edges_from((node, node + int(rng.integers(2, 200))) for node in rng.choice(900, 12).tolist())
    return network


def labelled(network, count, every):
    rows = np.arange(len(network))
    return bs.from_arrays(nx.to_scipy_sparse_array(network), np.where(rows % every, -1, rows // every % count))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("network", [nx.path_graph(1200), with_short_cuts(), nx.grid_2d_graph(30, 30)])
def test_long_chains(method, count, network):
    graph = labelled(network, count, every=397)
    options = {} if method in METHODS[:2] else {"agreement": 0.9}
    assert_same_node_by_node(bs.run(graph, method, max_iterations=2, **options), iterations=2)


@pytest.mark.parametrize(("method", "options"), [("relational", {"carry": 2}), ("loopy-bp", {"damping": 0.2})])
def test_a_long_chain_with_carrying_or_damping(method, options):
    graph = labelled(nx.path_graph(1200), 2, every=397)
    assert_same_node_by_node(bs.run(graph, method, max_iterations=2, **options), iterations=2)


@pytest.mark.parametrize("method", ["relational", "mean-field", "loopy-bp"])
@pytest.mark.parametrize("schedule", ["in-order", "simultaneous"])
def test_levels_big_enough_to_be_shared_between_threads(method, schedule):
    graph = labelled(nx.complete_bipartite_graph(20, 400), 20, every=7)
    priors = np.random.default_rng(0).dirichlet(np.ones(20), len(graph))
    options = {} if method == "relational" else {"potential": 1 + np.eye(20) / 5, "priors": priors}
    graph = graph.replace(known=graph.known & (np.arange(len(graph)) > 20))
    trace = bs.run(graph, method, schedule=schedule, max_iterations=1, **options)
    if method == "loopy-bp":  # a hub's messages cost its degree squared, node by node
        said = trace.explain("3", 1)
        assert said.messages[0].product, "the message should be the product through psi"
        assert np.divide(said.totals, sum(said.totals)) == pytest.approx(said.result)
    else:
        assert_same_node_by_node(trace, iterations=1)


def test_a_blocks_draws_are_those_of_each_nodes_own_generator():
    states, shares = randomness.states(3, 5, 200), np.random.default_rng(0).dirichlet(np.ones(3), 200)
    together = randomness.FirstDraws(states)
    assert together.random()[:, 0].tolist() == [randomness.generator(state).random() for state in states]
    alone = [randomness.generator(state).choice(3, p=p) for state, p in zip(states, shares, strict=True)]
    assert together.choice(3, p=shares).tolist() == alone


def test_nodes_without_neighbours_do_not_shift_the_others_turns():
    network = nx.disjoint_union(nx.empty_graph(200), nx.gnm_random_graph(3000, 15_000, seed=0))
    graph = labelled(network, 2, 20)
    trace, links = bs.run(graph, "relational", max_iterations=1), graph.adjacency
    wanted = trace.beliefs(0).copy()
    for row in np.flatnonzero(~graph.known & (np.diff(links.indptr) > 0)):
        wanted[row] = wanted[links.indices[links.indptr[row] : links.indptr[row + 1]]].mean(axis=0)
    assert trace.beliefs(1) == pytest.approx(wanted, abs=1e-12)
