"""Matrix Market: a banner, a line of sizes, and an entry on each line. Nodes are numbered from 1."""

import numpy as np
import pyarrow as pa
from scipy.sparse import coo_array

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import numbers
from beliefscope.formats.delimited import read_delimited
from beliefscope.formats.matrices import matrix_tables
from beliefscope.formats.table import Table


def read_matrix_market(origin: str, text: str, notes: list[str]) -> list[Table]:
    banner = text.lstrip().partition("\n")[0].lower().split()
    grid = read_delimited(origin, text.replace("%MatrixMarket", "% ", 1), notes)
    grid = grid.take(np.flatnonzero(grid.filled()))
    if "coordinate" not in banner or len(grid.columns) != 3 or not len(grid):
        raise InputError(f"{origin}: only Matrix Market files of real numbers in 'coordinate' form are read.")
    rows, columns, values = (numbers(grid.text(name)) for name in grid.columns)
    if not (rows[0] == columns[0] >= 1 and values[0] == len(grid) - 1):
        raise grid.error(0, f"this must give the size of a square matrix and its {len(grid) - 1:,} entries.")
    size = int(rows[0])
    limits.check(size, limits.NODES, "nodes", origin)
    ends, weights = (
        np.array([rows[1:], columns[1:]]),
        np.ones(len(grid) - 1) if "pattern" in banner else values[1:],
    )
    if (bad := ~(((ends >= 1) & (ends <= size) & (ends % 1 == 0)).all(axis=0) & (weights >= 0))).any():
        raise grid.error(int(bad.argmax()) + 1, f"two numbers from 1 to {size} are needed, and a weight of 0 or more.")
    starts, stops = ends.astype(np.int64) - 1
    matrix = coo_array((weights, (starts, stops)), shape=(size, size))
    ids = pa.array(np.arange(1, size + 1)).cast(pa.string())
    return matrix_tables(origin, matrix + matrix.T if "symmetric" in banner else matrix, ids)
