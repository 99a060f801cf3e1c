"""The table within a grid of cells: without the titles above it or the empty rows and columns around it."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from beliefscope.core.arrays import Ints
from beliefscope.core.errors import InputError
from beliefscope.formats import words
from beliefscope.formats.cells import among, is_number, matches
from beliefscope.formats.table import Table, counted, listed

_TOP = 30
"""A header is looked for in this many rows."""


def read_grid(grid: Table, notes: list[str], is_first: bool = True) -> list[Table]:
    """A loose table, or two that stand one below the other."""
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
    grid = grid.take(slice(start, None))
    end = _end(grid, filled[start:]) if is_first else len(grid)
    table = _without_totals(_without_rule(grid.take(slice(end))), notes)
    table = _with_cytoscape_ends(_with_row_names(table.without_empty_columns()))
    below = read_grid(grid.take(slice(end, None)), notes, False) if end < len(grid) else []
    return [table, *below]


def _end(grid: Table, filled: Ints) -> int:
    """Where a second table begins: at the header id,class, or at another after a gap and perhaps a title."""
    first, second = (grid.text(name)[:10_000] for name in [*grid.columns, *grid.columns][:2])
    unspaced = np.flatnonzero(among(first, ("id", "node")) & among(second, ("class", "label")))
    gaps = np.flatnonzero(np.diff(grid.places) > 1)[:_TOP] + 1
    for index in sorted({*gaps.tolist(), *unspaced[:1].tolist()} - {0}):
        row = grid.row(min(index + int(filled[index] == 1), len(grid) - 1))
        leftmost = [cell for cell in row[:2] if cell][:1]
        names_nodes = words.first_named(leftmost, (*words.ID, *words.NAME)) and words.first_named(row, words.CLASS)
        if row != grid.row(0) and (words.named_ends(row) or names_nodes):
            return int(index)
    return len(grid)


def _with_cytoscape_ends(table: Table) -> Table:
    """Cytoscape's edge table names the two nodes only within the edge's name: "a (interacts with) b"."""
    header = table.row(0)
    if "shared name" not in header or len(table) < 2 or words.named_ends(header):
        return table
    names = table.text(list(table.columns)[header.index("shared name")])[1:]
    found = pc.extract_regex(names, r"^(?P<source>.+?) \([^()]*\) (?P<target>.+)$")
    if found.null_count:
        return table
    ends = {end: pa.concat_arrays([pa.array([end]), found.field(end)]) for end in ("source", "target")}
    return table.replace(columns={**ends, **table.columns})


def _start(grid: Table, top: list[list[str]]) -> int:
    """The index of the header, or of the first row of data."""
    widths = [sum(map(bool, row)) for row in top]
    gaps = np.diff(grid.places[: len(top)], prepend=grid.places[0]) > 1
    for index, row in enumerate(top):
        stands_out = widths[index] > max(widths[:index], default=1)
        vertex_pair = words.paired_ends(row) and words.mentions(" ".join(row[:2]), words.ID)
        is_metadata = all(above[0].endswith(":") or not above[1:2] or not above[1] for above in top[:index])
        ends = words.named_ends(row)
        if (ends and not any(cell in ends for above in top[:index] for cell in above[:2])) or (
            (stands_out or (gaps[index] and (index == 1 or is_metadata) and widths[index] > 1))
            and (vertex_pair or words.first_named(row, words.ID))
        ):
            return index
    usual = int(np.median(widths[len(widths) // 2 :]))
    for index in range(min(len(top) - 2, 8), 0, -1):
        # A title that its own spaces split into cells needs no gap below it.
        is_sentence = index == 1 and set(widths[1:]) == {2} and widths[0] > 3
        above = zip(top[:index], widths[:index], strict=True)
        if (gaps[index] or is_sentence) and all(_is_title(row, width, usual, top[index:]) for row, width in above):
            return index
    return next((index for index, width in enumerate(widths) if width > 1), 0) if usual > 1 else 0


def _is_title(row: list[str], width: int, usual: int, below: list[list[str]]) -> bool:
    if row[0].endswith(":") or width == 1:
        return True
    if is_number(row[0]) or set(row[:2]) & {cell for other in below for cell in other[:2]}:
        return False
    wordiest = max(cell.count(" ") for other in below for cell in other)
    has_year = re.fullmatch(r"(19|20)\d\d", row[1]) and not any(is_number(other[1]) for other in below)
    return width != usual or bool(has_year) or any(cell.count(" ") > wordiest + 1 for cell in row)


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
