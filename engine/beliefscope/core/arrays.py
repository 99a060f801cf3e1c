"""Names for the array types, and the array idioms that several modules share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

type Floats = NDArray[np.float64]
type Ints = NDArray[np.signedinteger[Any]]
type Bools = NDArray[np.bool_]
type Sparse = "csr_array[np.float64, tuple[int, int]]"

__all__ = ["Bools", "Floats", "Ints", "Sparse", "csr_array", "entries", "put_rows", "row_of_entry"]


def entries(matrix: Sparse, rows: Ints) -> Ints:
    """Where the given rows lie in `matrix.indices` and `matrix.data`, row after row."""
    starts = matrix.indptr[rows]
    counts = matrix.indptr[rows + 1] - starts
    places: Ints = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
    return places


def put_rows(table: Floats, rows: Ints, values: Floats) -> None:
    """`table[rows] = values` for a table in C order. Moving each row as one item is about twice as quick."""
    item = f"V{table.itemsize * table.shape[1]}"
    items, moved = table.view(item), np.ascontiguousarray(values).view(item)
    if table.shape[1] <= 2:  # indexing has a quick way for items this small
        items[:, 0][rows] = moved[:, 0]
    else:
        items.put(rows, moved, "wrap")


def row_of_entry(matrix: Sparse) -> Ints:
    """The row of each stored entry: the partner of `matrix.indices`."""
    return np.repeat(np.arange(matrix.shape[0], dtype=matrix.indices.dtype), np.diff(matrix.indptr))
