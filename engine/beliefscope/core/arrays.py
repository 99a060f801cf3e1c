"""Names for the array types, and the array idioms that several modules share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from beliefscope.core.sparse import Sparse, csr_array, entries, row_of_entry

type Floats = NDArray[np.float64]
type Ints = NDArray[np.signedinteger[Any]]
type Bools = NDArray[np.bool_]

__all__ = ["Bools", "Floats", "Ints", "Sparse", "csr_array", "entries", "put_rows", "row_of_entry"]


def put_rows(table: NDArray[Any], rows: Ints, values: NDArray[Any]) -> None:
    """`table[rows] = values` for a table in C order. Moving each row as one item is about twice as quick."""
    if table.size == len(table) or len(rows) < 64:
        table[rows] = values.reshape(len(rows), *table.shape[1:])
        return
    item = f"V{table.itemsize * table.shape[1]}"
    items, moved = table.view(item), np.ascontiguousarray(values).view(item)
    if table.shape[1] <= 2:  # indexing has a quick way for items this small
        items[:, 0][rows] = moved[:, 0]
    else:
        items.put(rows, moved, "wrap")
