"""Adjacency matrices, whether typed into a grid or stored sparse."""

from typing import Any

import numpy as np
import pyarrow.compute as pc

from beliefscope.core.arrays import Floats, csr_array
from beliefscope.core.errors import InputError
from beliefscope.formats import limits, words
from beliefscope.formats.cells import NO_NUMBER, Text, among, is_distinct, numbers, places_in, shorten, texts
from beliefscope.formats.choices import Choices
from beliefscope.formats.table import Table, edge_table, node_table, numbered_ids


def matrix_tables(origin: str, matrix: Any, ids: Text | None) -> list[Table]:
    """The edge and node tables of a square matrix. A symmetric one is undirected, each pair counted once."""
    square = csr_array(matrix, dtype=np.float64)
    limits.check(square.nnz, 2 * limits.EDGES, "matrix entries", origin)
    square.sum_duplicates()
    square.eliminate_zeros()
    symmetric, weighted = not (square - square.T).count_nonzero(), (square.data != 1).any()
    entries = square.tocoo()
    keep = entries.row <= entries.col if symmetric else slice(None)
    rows, columns, weights = entries.row[keep], entries.col[keep], entries.data[keep]
    names = numbered_ids(square.shape[0]) if ids is None else ids
    edges = edge_table(origin, names.take(rows), names.take(columns), weights if weighted else None, not symmetric)
    given = Choices(shape="matrix").over(edges.given)
    edges = edges.replace(symmetric=symmetric, places=rows + 1, unit="matrix row", given=given)
    return [edges, node_table(origin, names, numbered=ids is None)]


def read_matrix(grid: Table, chosen: bool, notes: list[str]) -> list[Table] | None:
    """The tables of a grid that is an adjacency matrix, or None if it is not one."""
    header, height, width = grid.row(0), len(grid), len(grid.columns)
    if width < 2 or height < 2 or height > 2 * width + 2 or words.named_ends(header):
        return None
    found = _labelled(grid, header) or _unlabelled(grid, header, chosen)
    if found is None:
        return None
    values, ids = found
    notes.append(f"Read {grid.origin} as an adjacency matrix, from row to column.")
    edges, nodes = matrix_tables(grid.origin, values, ids)
    return [edges.replace(places=grid.places[height - len(values) :][edges.places - 1], unit="row"), nodes]


def _labelled(grid: Table, header: list[str]) -> tuple[Floats, Text] | None:
    """A matrix with the nodes' names along the top and down the side."""
    first, *rest = grid.columns
    body = grid.take(slice(1, None))
    side, top = body.text(first), texts(header[1:])
    order = places_in(side, top)
    if (order < 0).any() and is_distinct(pc.utf8_lower(side)):
        order = places_in(pc.utf8_lower(side), pc.utf8_lower(top))
    shared = int((order >= 0).sum())
    open_corner = header[0] == ""
    if len(rest) < 2 or not is_distinct(top):
        return None
    if len(side) == len(top) and is_distinct(side):
        made_up = [f"V{n + 1}" for n in range(len(top))], [f"X{name}" for name in side.to_pylist()]
        if shared == len(top) and (open_corner or np.isnan(numbers(texts(header))).any() or len(top) > 3):
            if open_corner or not np.isnan(_values(body, rest)).any():
                return _checked(body, rest)[:, order], side
        elif open_corner and header[1:] in made_up and not np.isnan(_values(body, rest)).any():
            return _checked(body, rest), side
    if open_corner and shared >= max(2, min(len(side), len(top)) / 2):
        raise InputError(
            f"{grid.origin} looks like an adjacency matrix, but its {len(side)} rows and {len(top)} columns "
            "do not have the same names."
        )
    return None


def _unlabelled(grid: Table, header: list[str], chosen: bool) -> tuple[Floats, Text | None] | None:
    """A square of numbers, perhaps under a row of names. A small one could also be a list of edges."""
    size = len(header)
    if len(grid) - size not in (0, 1) or not all(header):
        return None
    named = len(grid) > size
    if named and not is_distinct(texts(header)):
        return None
    body = grid.take(slice(int(named), None))
    values = _values(body, list(grid.columns))
    hollow, symmetric = not values.diagonal().any(), np.array_equal(values, values.T)
    binary = np.isin(values, (0, 1)).all()
    if size > 3:
        likely = hollow or symmetric or binary or (size > 5 and not named and np.isnan(values).mean() < 0.1)
    else:
        likely = (hollow and (symmetric or binary or not named)) or (size == 3 and binary)
    counting = header in ([str(n + start) for n in range(size)] for start in (0, 1))
    if not chosen and (not likely or (named and not counting and not np.isnan(numbers(texts(header))).all())):
        return None
    if np.isnan(values).mean() > 0.1 or (named and size < 4 and words.first_named(header, words.ID)):
        return None
    return _checked(body, list(grid.columns)), texts(header) if named else None


def _values(body: Table, columns: list[str]) -> Floats:
    """The cells as numbers. A gap, a dash or NA is 0, a cross is 1, and anything else NaN."""
    values = body.numbers(columns)
    for place in np.flatnonzero(np.isnan(values).any(axis=0)):
        cells = body.text(columns[place])
        values[among(cells, (*NO_NUMBER, "false")), place] = 0
        values[among(cells, ("x", "true")), place] = 1
    return values


def _checked(body: Table, columns: list[str]) -> Floats:
    values = _values(body, columns)
    for row, column in np.argwhere(~(values >= 0))[:1].tolist():
        cell = shorten(body.text(columns[column])[row].as_py())
        raise body.error(row, f"the matrix entry '{cell}' is not a weight: a number, 0 or more.")
    return values
