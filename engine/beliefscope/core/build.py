"""Graphs from arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from beliefscope.core.arrays import Bools, Ints, Sparse, csr_array, row_of_entry
from beliefscope.core.errors import InputError
from beliefscope.core.graph import UNKNOWN, Graph


def from_arrays(
    adjacency: Any,
    labels: ArrayLike,
    features: Any = None,
    *,
    classes: Sequence[str] | None = None,
    known: ArrayLike | None = None,
) -> Graph:
    """A graph from a square matrix, sparse or dense, and one class number for each row (-1 is unknown).

    Nodes keep the order given and are named "0", "1", ... A symmetric matrix is undirected. The classes
    are the numbers that occur, in rising order, unless `classes` names the numbers 0, 1, ...
    `known` is a mask or a list of rows. The other nodes' classes then serve for scoring only.

    >>> from_arrays([[0, 1], [1, 0]], [0, -1])
    <Graph: 2 nodes, 1 edges, 1 classes, 1 known>
    """
    matrix = _tidy(_sparse(adjacency, "adjacency matrix"))
    size = matrix.shape[0]
    try:
        given = np.asarray(_plain(labels))
    except ValueError as error:
        raise InputError("The labels must be one list of numbers.") from error
    if given.shape != (size,):
        raise InputError(f"The graph has {size} nodes, but the labels have the shape {given.shape}.")
    if given.dtype.kind not in "iufb" or not np.all(
        (given >= UNKNOWN) & (given < 2.0**63) & (given == np.floor(given))
    ):
        raise InputError("Labels must be whole numbers: 0 or more for a class, and -1 for unknown.")
    truth = given.astype(np.int64)
    classed = truth != UNKNOWN
    if classes is None:
        numbers, truth[classed] = np.unique(truth[classed], return_inverse=True)
        classes = [str(number) for number in numbers]
    elif len(set(map(str, classes))) < len(classes):
        raise InputError("Two classes have the same name.")
    elif truth.max(initial=UNKNOWN) >= len(classes):
        raise InputError(f"Label {truth.max()} has no name: only {len(classes)} classes are named.")
    table = None if features is None else _sparse(features, "feature matrix")
    if table is not None and (table.shape[0] != size or not np.isfinite(table.data).all()):
        raise InputError(f"The feature matrix needs one row of finite numbers for each of the {size} nodes.")
    if table is not None:
        table.sum_duplicates()
    return Graph(
        adjacency=matrix,
        classes=tuple(map(str, classes)),
        truth=truth,
        known=classed if known is None else classed & _mask(known, size),
        directed=not is_symmetric(matrix),
        weighted=bool((matrix.data != 1).any()),
        features=table,
        feature_names=() if table is None else tuple(f"f{i + 1}" for i in range(table.shape[1])),
    )


def from_edge_index(
    edge_index: ArrayLike,
    y: ArrayLike,
    x: Any = None,
    known: ArrayLike | None = None,
    *,
    classes: Sequence[str] | None = None,
) -> Graph:
    """A graph from PyTorch Geometric's arrays or tensors. `edge_index` has a row of sources and a row of targets.

    The graph is undirected if each edge is there in both directions. The rest is as in `from_arrays`.

    >>> from_edge_index([[0, 1, 1, 2], [1, 0, 2, 1]], [0, 0, 1], known=[True, False, True])
    <Graph: 3 nodes, 2 edges, 2 classes, 2 known>
    """
    ends, labels = _array(edge_index, "edge_index"), _array(y, "y")
    labels = labels[:, 0] if labels.shape[1:] == (1,) else np.atleast_1d(labels)
    if labels.dtype.kind == "f":  # OGB has a column of floats, with NaN for no class
        labels = np.where(np.isnan(labels), UNKNOWN, labels)
    if ends.ndim != 2 or len(ends) != 2:
        raise InputError(f"edge_index needs two rows, the sources and the targets, but has the shape {ends.shape}.")
    size = len(labels)
    sources, targets = _rows(ends, size, "edge_index")
    arcs: Sparse = csr_array((np.ones(len(sources)), (sources, targets)), shape=(size, size))
    arcs.sum_duplicates()
    arcs.data[:] = 1
    return from_arrays(arcs, labels, x, classes=classes, known=known)


def _plain(values: Any) -> Any:
    """A tensor as an array, from any device and whether or not it tracks gradients. Anything else is left alone."""
    return values.detach().cpu().to_dense().numpy() if hasattr(values, "detach") else values


def _array(values: Any, what: str) -> np.ndarray:
    try:
        return np.asarray(_plain(values))
    except ValueError as error:
        raise InputError(f"The rows of {what} must be of one length.") from error


def _rows(rows: np.ndarray, size: int, what: str) -> Ints:
    if rows.size and (rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= size):
        raise InputError(f"{what} must hold whole numbers from 0 to {size - 1}, as there are {size} nodes.")
    return rows.astype(np.int64)


def _mask(known: ArrayLike, size: int) -> Bools:
    given = _array(known, "known")
    if given.shape == (size,) and np.isin(given, (0, 1)).all():
        return given.astype(bool)
    if given.ndim != 1 or given.dtype == bool:
        raise InputError(
            f"known needs one truth value for each of the {size} nodes, but has the shape {given.shape}. "
            "Of several splits, choose one, as in train_mask[:, 0]."
        )
    return np.isin(np.arange(size), _rows(given, size, "A list of known nodes"))


def is_symmetric(matrix: Sparse) -> bool:
    """Whether a matrix equals its transpose, by Freivalds' check, which needs no transposed copy.

    It multiplies the weights' bits as whole numbers, so that a heavy edge cannot hide a light one.
    """
    bits = np.ascontiguousarray(matrix.data, dtype=np.float64).view(np.uint64)
    mixed: Any = csr_array((bits ^ (bits >> np.uint64(32)), matrix.indices, matrix.indptr), shape=matrix.shape)
    probe = np.random.default_rng(0).integers(2**64, size=matrix.shape[0], dtype=np.uint64)
    return bool(np.array_equal(mixed @ probe, mixed.T @ probe))


def _sparse(values: Any, what: str) -> Sparse:
    try:
        rows = list(values) if isinstance(values, tuple) else _plain(values)  # scipy takes a tuple for a shape
        matrix: Sparse = csr_array(rows, dtype=np.float64, copy=True)
    except (TypeError, ValueError) as error:
        raise InputError(f"The {what} must be a table of numbers.") from error
    if matrix.ndim != 2:
        raise InputError(f"The {what} must have rows and columns.")
    return matrix


def _tidy(matrix: Sparse) -> Sparse:
    """Check the weights, merge repeats, and drop self-loops and zeros."""
    rows, columns = matrix.shape
    if rows != columns:
        raise InputError(f"The adjacency matrix must be square, not {rows} x {columns}.")
    matrix.sum_duplicates()
    bad = np.flatnonzero(~((matrix.data >= 0) & (matrix.data < np.inf)))
    if len(bad):
        raise InputError(
            f"Row {row_of_entry(matrix)[bad[0]]} of the adjacency matrix has the weight "
            f"{matrix.data[bad[0]]}. Weights must be finite and not negative."
        )
    if matrix.diagonal().any():
        matrix.data[row_of_entry(matrix) == matrix.indices] = 0
    matrix.eliminate_zeros()
    if max(matrix.nnz, rows) < 2**31:
        matrix.indices = matrix.indices.astype(np.int32, copy=False)
        matrix.indptr = matrix.indptr.astype(np.int32, copy=False)
    return matrix
