"""The numpy stand-in for scipy's sparse matrices gives what scipy gives."""

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import csr_array

from beliefscope.core import sparse
from beliefscope.core.sparse import Rows

USES = {
    "transpose": lambda a, b, x: a.T.tocsr(),
    "sum": lambda a, b, x: a + b,
    "scaled": lambda a, b, x: a / 3,
    "by a table": lambda a, b, x: a @ x,
    "by a vector": lambda a, b, x: a @ (x[:, 0] > 0.5),
    "from the left": lambda a, b, x: x.T @ a.T,
    "by a matrix": lambda a, b, x: a @ b.T,
    "rows": lambda a, b, x: a[np.array([3, 0, 3])],
    "a mask of columns": lambda a, b, x: a[:, x[:, 0] > 0.5],
    "a slice of columns": lambda a, b, x: a[:, 1:4],
    "one entry": lambda a, b, x: a[2, 3],
    "row sums": lambda a, b, x: a.sum(axis=1),
    "column sums": lambda a, b, x: a.sum(axis=0),
    "diagonal": lambda a, b, x: a.diagonal(),
    "repeats": lambda a, b, x: type(a)(([1.0, 2.0, 4.0], ([1, 0, 1], [2, 2, 2])), shape=(3, 3)),
    "empty": lambda a, b, x: type(a)((4, 7)) @ x,
}


def dense(found):
    return found.toarray() if hasattr(found, "toarray") else found


@pytest.mark.parametrize("use", USES)
def test_the_stand_in_agrees_with_scipy(use):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        a, b = rng.random((2, 5, 7)) * (rng.random((2, 5, 7)) < seed / 10)
        x = rng.random((7, 3))
        ours, theirs = (dense(USES[use](kind(a), kind(b), x)) for kind in (Rows, csr_array))
        np.testing.assert_allclose(ours, theirs, rtol=1e-14, strict=True)


@pytest.mark.parametrize("scipy", [True, False])
def test_searches_agree_with_networkx(scipy, monkeypatch):
    monkeypatch.setattr(sparse, "SCIPY", scipy)
    for graph in (nx.gnm_random_graph(60, 50, seed=1, directed=True), nx.path_graph(60, nx.DiGraph)):
        links = (csr_array if scipy else Rows)(nx.to_numpy_array(graph))
        found = sparse.components(links)
        parts = sorted(map(sorted, nx.weakly_connected_components(graph)))
        assert [np.flatnonzero(found == part).tolist() for part in range(found.max() + 1)] == parts
        assert set(np.flatnonzero(sparse.reaches(links, np.arange(60) == 59))) == nx.ancestors(graph, 59) | {59}


def test_matrices_are_joined():
    a, b = np.array([[1.0, 0], [0, 2]]), np.array([[3.0], [0]])
    assert sparse.hstack([csr_array(a), csr_array(b)]).toarray().tolist() == [[1, 0, 3], [0, 2, 0]]
    corners = sparse.block_diag([csr_array(b), csr_array(a)])
    assert corners.toarray().tolist() == [
        [3, 0, 0],
        [0, 0, 0],
        [0, 1, 0],
        [0, 0, 2],
    ]
