"""Sparse matrices, with scipy or without it. The browser's Python has none, so numpy stands in there.

Only what `Rows` offers may be used by code that runs in the browser.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

type _Ints = NDArray[np.signedinteger[Any]]


class Rows:
    """The part of scipy's `csr_array` that the engine uses. Its columns are always sorted, and never repeat."""

    ndim = 2
    __array_ufunc__ = None  # so that `dense @ rows` comes here

    def __init__(self, given: Any, shape: Any = None, dtype: Any = None, copy: bool = False) -> None:
        data: Any
        rows: Any
        columns: Any
        match given:
            case Rows():
                data, rows, columns, shape = given.data, given.rows, given.indices, given.shape
            case tuple([int() | np.integer(), int() | np.integer()]):
                data, rows, columns, shape = [], [], [], given
            case tuple([data, (rows, columns)]):
                pass
            case tuple([data, columns, starts]):
                rows = np.arange(len(starts) - 1).repeat(np.diff(starts))
            case _:
                table = np.asarray(given, dtype)
                rows, columns = np.nonzero(table)
                data, shape = table[rows, columns], table.shape
        self.shape: tuple[int, int] = int(shape[0]), int(shape[1])
        width = max(self.shape[1], 1)
        cells = np.asarray(rows, np.int64) * width + np.asarray(columns, np.int64)
        order = np.argsort(cells, kind="stable")
        first = np.flatnonzero(np.diff(cells[order], prepend=-1))
        cells, data = cells[order[first]], np.asarray(data, dtype)
        self.data: NDArray[Any] = np.add.reduceat(data[order], first, dtype=data.dtype)
        self.indices: _Ints = (cells % width).astype(np.int32)
        self.indptr: _Ints = np.searchsorted(cells, np.arange(self.shape[0] + 1) * width).astype(np.int32)

    @property
    def rows(self) -> _Ints:
        return np.arange(self.shape[0]).repeat(np.diff(self.indptr))

    @property
    def nnz(self) -> int:
        return len(self.data)

    @property
    def T(self) -> Rows:
        return Rows((self.data, (self.indices, self.rows)), self.shape[::-1])

    def copy(self) -> Rows:
        return Rows(self)

    tocsr = copy

    def sum_duplicates(self) -> None:
        """There never are any, and the columns are in order."""

    sort_indices = sum_duplicates

    def eliminate_zeros(self) -> None:
        kept = self.data != 0
        vars(self).update(vars(Rows((self.data[kept], (self.rows[kept], self.indices[kept])), self.shape)))

    def toarray(self) -> NDArray[Any]:
        table = np.zeros(self.shape, self.data.dtype)
        table[self.rows, self.indices] = self.data
        return table

    def diagonal(self) -> NDArray[Any]:
        diagonal, on = np.zeros(min(self.shape)), self.rows == self.indices
        diagonal[self.indices[on]] = self.data[on]
        return diagonal

    def sum(self, axis: int) -> NDArray[Any]:
        return np.bincount(self.rows if axis else self.indices, self.data, self.shape[1 - axis]).astype(float)

    def __getitem__(self, where: Any) -> Any:
        rows, columns = where if isinstance(where, tuple) else (where, slice(None))
        rows, columns = np.arange(self.shape[0])[rows], np.arange(self.shape[1])[columns]
        if np.ndim(rows) == np.ndim(columns) == 0:
            return self[[rows]].toarray()[0, columns]
        return _picking(rows, self.shape[0]) @ self @ _picking(columns, self.shape[1]).T

    def __add__(self, other: Rows) -> Rows:
        data, rows, columns = (np.append(getattr(self, a), getattr(other, a)) for a in ("data", "rows", "indices"))
        return Rows((data, (rows, columns)), self.shape)

    def __mul__(self, factor: float) -> Rows:
        return Rows((self.data * factor, self.indices, self.indptr), self.shape)

    def __truediv__(self, divisor: float) -> Rows:
        return self * (1 / divisor)

    def __matmul__(self, other: Any) -> Any:
        if isinstance(other, Rows):
            counts, places = np.diff(other.indptr)[self.indices], entries(other, self.indices)
            products = self.data.repeat(counts) * other.data[places]
            return Rows((products, (self.rows.repeat(counts), other.indices[places])), (self.shape[0], other.shape[1]))
        terms = np.asarray(other).T.take(self.indices, axis=-1) * self.data
        sums, filled = np.zeros((*terms.shape[:-1], self.shape[0]), terms.dtype), np.flatnonzero(np.diff(self.indptr))
        sums[..., filled] = np.add.reduceat(terms, self.indptr[filled], axis=-1)
        return sums.T

    dot = __matmul__

    def __rmatmul__(self, other: Any) -> Any:
        return (self.T @ np.asarray(other).T).T


def _picking(chosen: _Ints, size: int) -> Rows:
    return Rows((np.ones(len(chosen)), chosen, np.arange(len(chosen) + 1)), (len(chosen), size))


if TYPE_CHECKING:
    from scipy.sparse import csr_array
else:
    try:
        from scipy.sparse import csr_array
    except ImportError:
        csr_array = Rows

type Sparse = csr_array[np.float64, tuple[int, int]]

SCIPY = csr_array.__name__ != Rows.__name__
"""Whether scipy is there, for the solvers that only big graphs need."""

__all__ = [
    "SCIPY",
    "Sparse",
    "block_diag",
    "components",
    "csr_array",
    "entries",
    "hops",
    "hstack",
    "reaches",
    "row_of_entry",
]


def entries(matrix: Sparse | Rows, rows: _Ints) -> _Ints:
    """Where the given rows lie in `matrix.indices` and `matrix.data`, row after row."""
    starts = matrix.indptr[rows]
    counts = matrix.indptr[rows + 1] - starts
    places: _Ints = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
    return places


def row_of_entry(matrix: Sparse) -> _Ints:
    """The row of each stored entry: the partner of `matrix.indices`."""
    return np.repeat(np.arange(matrix.shape[0], dtype=matrix.indices.dtype), np.diff(matrix.indptr))


def forward_solver(earlier: Sparse) -> Callable[[NDArray[np.float64]], NDArray[np.float64]]:
    """Gives x from b, where x = b + earlier @ x. `earlier` has entries only below its diagonal."""
    size = earlier.shape[0]
    if size <= 128 or not SCIPY:
        inverse: NDArray[Any] = np.linalg.inv(np.eye(size) - earlier.toarray())
        return inverse.dot
    from scipy.sparse import eye_array
    from scipy.sparse.linalg import splu

    return splu((eye_array(size) - earlier).tocsc(), "NATURAL", diag_pivot_thresh=0, relax=1, panel_size=1).solve


def hstack(matrices: Sequence[Sparse]) -> Sparse:
    """Side by side."""
    return _joined(matrices, diagonal=False)


def block_diag(matrices: Sequence[Sparse]) -> Sparse:
    """Corner to corner."""
    return _joined(matrices, diagonal=True)


def _joined(matrices: Sequence[Sparse], diagonal: bool) -> Sparse:
    tops, lefts = np.cumsum([(0, 0), *(matrix.shape for matrix in matrices)], axis=0).T.tolist()
    rows = np.concatenate([row_of_entry(matrix) + tops[at] * diagonal for at, matrix in enumerate(matrices)])
    columns = np.concatenate([matrix.indices + lefts[at] for at, matrix in enumerate(matrices)])
    data = np.concatenate([matrix.data for matrix in matrices])
    return csr_array((data, (rows, columns)), shape=(tops[-1 if diagonal else 1], lefts[-1]))


def components(links: Sparse) -> _Ints:
    """Each node's connected component, whatever the links' directions. They are numbered by their first nodes."""
    if SCIPY:
        from scipy.sparse.csgraph import connected_components

        return connected_components(links, directed=False)[1]
    root, ends = np.arange(links.shape[0]), np.array([row_of_entry(links), links.indices])
    while (apart := np.flatnonzero(root[ends[0]] != root[ends[1]])).size:
        pairs = root[ends[:, apart]]
        np.minimum.at(root, pairs.max(axis=0), pairs.min(axis=0))
        while (root[root] != root).any():
            root = root[root]
    return np.unique(root, return_inverse=True)[1]


def hops(links: Sparse, sources: _Ints) -> NDArray[np.float64]:
    """How many links lead to each node from the nearest of the sources; infinity if none do."""
    if SCIPY:
        from scipy.sparse.csgraph import dijkstra

        return dijkstra(links, indices=sources, unweighted=True, min_only=True)
    starts, targets, queue = links.indptr.tolist(), links.indices.tolist(), sources.tolist()
    found = dict.fromkeys(queue, 0)
    for node in queue:
        for target in targets[starts[node] : starts[node + 1]]:
            if target not in found:
                found[target] = found[node] + 1
                queue.append(target)
    return np.array([found.get(node, np.inf) for node in range(links.shape[0])], dtype=float)


def reaches(reads: Sparse, known: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The nodes from which a chain of reading leads to a known node."""
    reached = known.copy()
    for _ in range(7 if SCIPY else len(known) + 1):  # most graphs are done in a few hops, for far less than a search
        rest, news = np.flatnonzero(~reached), reached.astype(float)
        found = rest[(reads[rest] @ news if SCIPY and 4 * len(rest) < len(known) else (reads @ news)[rest]) > 0]
        if not len(found):
            return reached
        reached[found] = True
    from scipy.sparse.csgraph import dijkstra

    return np.isfinite(dijkstra(reads.T, indices=np.flatnonzero(reached), unweighted=True, min_only=True))
