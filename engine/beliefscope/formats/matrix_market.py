"""Matrix Market, sparse or dense. Nodes are numbered from 1."""

import io

import scipy.io

from beliefscope.core import limits
from beliefscope.core.arrays import csr_array
from beliefscope.core.errors import InputError
from beliefscope.formats.matrices import matrix_tables
from beliefscope.formats.table import Table, numbered_ids


def read_matrix_market(origin: str, text: str) -> list[Table]:
    """A skew-symmetric matrix holds net flows, so its positive entries are the arcs."""
    data = f"%%{text.strip().lstrip('%')}\n".encode()
    try:
        rows, columns, entries, _, field, symmetry = scipy.io.mminfo(io.BytesIO(data))
        limits.check(rows, limits.NODES, "nodes", origin)
        limits.check(entries, limits.CELLS, "cells", origin)
        if rows != columns or not rows or field == "complex":
            raise InputError(f"{origin}: the matrix must be square, and of real numbers.")
        matrix = csr_array(scipy.io.mmread(io.BytesIO(data), spmatrix=False))
    except (ValueError, OverflowError) as error:
        raise error if isinstance(error, InputError) else InputError(f"{origin} is damaged: {error}") from None
    return matrix_tables(origin, matrix.maximum(0) if symmetry == "skew-symmetric" else matrix, numbered_ids(rows, 1))
