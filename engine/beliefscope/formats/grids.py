"""The table within a grid of cells: without the titles above it or the empty rows and columns around it."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from beliefscope.errors import InputError
from beliefscope.formats import words
from beliefscope.formats.cells import is_number, matches
from beliefscope.formats.matrices import read_matrix
from beliefscope.formats.table import Table, counted, listed

_TOP = 30
"""A header is looked for in this many rows."""


def read_grid(grid: Table, notes: list[str]) -> list[Table]:
    """A loose table, or the edges and nodes of an adjacency matrix."""
    filled = grid.filled()
    if not filled.any():
        raise InputError(f"{grid.origin} is empty.")
    if not filled.all():
        grid, filled = grid.take(np.flatnonzero(filled)), filled[filled > 0]
    top = [grid.row(index) for index in range(min(len(grid), _TOP if len(grid.columns) < 200 else 4))]
    start = _start(grid, top)
    if start:
        titles = listed((next(filter(None, row)) for row in top[:start]), 2)
        notes.append(f"Skipped {counted(start, 'row')} above the table in {grid.origin}: {titles}.")
    table = _without_totals(_without_rule(grid.take(slice(start, None))), notes)
    used = {name: cells for name, cells in table.columns.items() if _holds_text(table, name)}
    table = _with_row_names(table.replace(columns=used))
    return read_matrix(table, notes) or [table]


def _holds_text(table: Table, column: str) -> bool:
    return bool(pc.max(pc.binary_length(table.text(column))).as_py())


def _start(grid: Table, top: list[list[str]]) -> int:
    """The index of the header, or of the first row of data."""
    widths = [sum(map(bool, row)) for row in top]
    for index, row in enumerate(top):
        if words.named_ends(row):
            return index
        after_gap = index > 0 and grid.places[index] > grid.places[index - 1] + 1
        stands_out = after_gap or widths[index] > max(widths[:index], default=0)
        vertex_pair = words.paired_ends(row) and words.mentions(" ".join(row[:2]), words.ID)
        if stands_out and widths[index] > 1 and (vertex_pair or words.first_named(row, words.ID)):
            return index
    usual = int(np.median(widths[len(widths) // 2 :]))
    for index in range(min(len(top) - 2, 8), 0, -1):
        after_gap = grid.places[index] > grid.places[index - 1] + 1
        above = zip(top[:index], widths[:index], strict=True)
        if after_gap and all(_is_title(row, width, usual) for row, width in above):
            return index
    return next((index for index, width in enumerate(widths) if width > 1), 0) if usual > 1 else 0


def _is_title(row: list[str], width: int, usual: int) -> bool:
    return row[0].endswith(":") or width == 1 or (width != usual and not any(map(is_number, row[:2])))


def _without_rule(table: Table) -> Table:
    """Drop the line of dashes under a header."""
    if len(table) > 1 and re.fullmatch(r"[-:+=]*[-=]{3}[-:+=]*", "".join(table.row(1))[:200]):
        return table.take(np.delete(np.arange(len(table)), 1))
    return table


def _without_totals(table: Table, notes: list[str]) -> Table:
    """Drop a last row that says "Total" and holds only sums."""
    first, *rest = table.row(len(table) - 1)
    is_total = words.plain(first) in ("total", "totals", "grandtotal", "sum", "summe", "gesamt")
    if len(table) > 2 and is_total and all(not cell or is_number(cell) for cell in rest):
        mentions = sum(matches(table.text(name), f"^{re.escape(first)}$").sum() for name in table.columns)
        if mentions == 1:
            notes.append(f"Skipped the totals in row {table.places[-1]} of {table.origin}.")
            return table.take(slice(-1))
    return table


def _with_row_names(table: Table) -> Table:
    """Move a header one column to the right if it has no cell above the row names, as R writes it."""
    if len(table) < 3 or len(table.columns) < 3:
        return table
    *header, last = table.row(0)
    names = table.text(next(iter(table.columns)))[1:]
    if last or not all(header) or not matches(table.text(list(table.columns)[-1])[1:], ".").all():
        return table
    counting = len(names) < 10**7 and names.to_pylist() == [str(n + 1) for n in range(len(names))]
    if not (counting and not any(map(is_number, header))) and names[:50_000].to_pylist() != header:
        return table
    moved = zip(["", *header], table.columns.items(), strict=True)
    return table.replace(
        columns={name: pa.concat_arrays([pa.array([head]), cells[1:]]) for head, (name, cells) in moved}
    )
