"""Graphs from PyTorch Geometric's arrays, and splits."""

import networkx as nx
import numpy as np
import pytest

import beliefscope as bs

KARATE = nx.karate_club_graph()
Y = np.array([KARATE.nodes[node]["club"] == "Officer" for node in KARATE], dtype=int)
EDGE_INDEX = np.array(list(KARATE.to_directed().edges)).T
MASK = np.isin(np.arange(34), [0, 33])


class Tensor:
    """Like torch's on a GPU: it gives its numbers only once detached and moved."""

    def __init__(self, values, *done):
        self.values, self.done = values, done

    def detach(self):
        return Tensor(self.values, *self.done, "detach")

    def cpu(self):
        return Tensor(self.values, *self.done, "cpu")

    def to_dense(self):
        return self

    def numpy(self):
        assert {*self.done} == {"detach", "cpu"}
        return self.values


@pytest.mark.parametrize("wrap", [np.asarray, np.ndarray.tolist, Tensor])
def test_a_split_is_scored_as_networkx_scores_it(wrap):
    graph = bs.from_edge_index(wrap(EDGE_INDEX), wrap(Y), wrap(np.eye(34)), wrap(MASK))
    assert (graph.directed, graph.weighted, graph.edge_count, graph.features.shape) == (False, False, 78, (34, 34))
    plain = nx.Graph(KARATE.edges)
    nx.set_node_attributes(plain, {0: 0, 33: 1}, "label")
    theirs = dict(zip(plain, nx.node_classification.harmonic_function(plain, 500), strict=True))
    assert bs.run(graph).accuracy == pytest.approx(np.mean([theirs[node] == Y[node] for node in range(1, 33)]))


@pytest.mark.parametrize("known", [MASK, MASK.astype(int), [33, 0]])
def test_known_is_a_mask_or_a_list_of_rows(known):
    graph = bs.from_arrays(nx.to_scipy_sparse_array(KARATE), Y, known=known)
    assert (graph.known.tolist(), graph.truth.tolist()) == (MASK.tolist(), Y.tolist())


def test_one_way_edges_repeats_loops_and_nodes_without_a_class():
    graph = bs.from_edge_index([[0, 0, 1], [1, 1, 1]], [[0.0], [np.nan], [1.0]], known=[True, True, False])
    assert (graph.directed, graph.adjacency.toarray().tolist()) == (True, [[0, 1, 0], [0, 0, 0], [0, 0, 0]])
    assert graph.labels.tolist() == [0, -1, -1]
    assert bs.from_edge_index([[], []], [0, 1]).edge_count == 0


@pytest.mark.parametrize(
    ("edge_index", "known", "message"),
    [
        (EDGE_INDEX.T, None, "two rows"),
        (EDGE_INDEX + 1, None, "from 0 to 33"),
        ([[0, 1], [1]], None, "one length"),
        (EDGE_INDEX, np.ones((34, 10), bool), "choose one"),
        (EDGE_INDEX, MASK[:5], "each of the 34 nodes"),
        (EDGE_INDEX, [34], "from 0 to 33"),
    ],
)
def test_refuses(edge_index, known, message):
    with pytest.raises(bs.InputError, match=message):
        bs.from_edge_index(edge_index, Y, known=known)
