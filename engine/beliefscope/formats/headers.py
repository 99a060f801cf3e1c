"""Whether a loose table's first row names its columns."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from beliefscope.core.errors import InputError
from beliefscope.formats import words
from beliefscope.formats.cells import (
    NO_NUMBER,
    Text,
    among,
    blank,
    encode,
    flags,
    is_number,
    matches,
    numbers,
    places_in,
)
from beliefscope.formats.table import Role, Table, distinct_names, listed

_SAMPLE = 1000
_ENOUGH_ROWS = 8
"""In a table this long, a first row that is the only lone pair is a header."""
_COLUMN_WORDS = (*words.ID, *words.NAME, *words.CLASS, *words.WEIGHT, *words.PARTY)


def named_role(table: Table) -> Role | None:
    """What the first row says that the table is, if it says."""
    first = table.row(0)
    if words.named_ends(first):
        return "edges"
    if words.first_named(first[:1], ["id"]) and words.first_named(first, ["class"]):
        return "nodes"
    if _recurs(table, first[:2]):
        return None
    pair = words.paired_ends(distinct_names(first))
    if pair and not any(map(is_number, pair)) and not words.mentions(pair[0], words.MEASURE):
        is_id = words.first_named(first[:1], (*words.ID, *words.NAME)) and first[0] != pair[0]
        if not is_id and not _is_like_body(table, pair[0]):
            return "edges"
    says_class = words.first_named(first, [word for word in words.LIKELY_CLASS if word != "target"])
    if words.first_named(first, words.ID) or (says_class and words.first_named(first, words.NAME)):
        return "nodes"
    return "nodes" if says_class and len(first) == 2 else None


def as_edges(table: Table, header: bool | None, node_tables: list[Table], notes: list[str]) -> Table:
    """A loose table as the edge table."""
    if header is None:
        header = _plain_header(table)
    if header is None:
        header = _odd_first_edge(table, node_tables)
        taken = "column names" if header else "an edge. If it is a header, write source,target there"
        notes.append(f"Took the first row of {table.origin} ({listed(table.row(0))}) as {taken}.")
    return named(table, header, "edges")


def as_nodes(table: Table, header: bool | None, ends: Text, notes: list[str]) -> Table:
    """A loose table as a node table. `ends` are the ids in the edge table."""
    if header is None:
        first = table.row(0)
        in_edges = (places_in(pa.array(first[:1]), ends) >= 0).any()
        header = named_role(table) is not None or (not in_edges and _plain_header(table, False))
        if header is None:
            header = not _is_like_body(table, first[0])
            taken = "column names" if header else "a node"
            notes.append(f"Took the first row of {table.origin} ({listed(first)}) as {taken}.")
    widths = table.filled()
    if not header and np.ptp(widths) > 1 and (places_in(leading(table, 99), ends) >= 0).sum() == widths.sum():
        raise InputError(f"{table.origin} seems to list groups that overlap, which are not read. A node has one class.")
    return refuse_overflow(named(table, header, "nodes"))


def _plain_header(table: Table, two_ids: bool = True) -> bool | None:
    """Whether the first row is a header, where that is beyond doubt."""
    first = table.row(0)
    if named_role(table):
        return True
    if _recurs(table, first[:2] if two_ids else first[1:2]):
        return False
    if first[0].lower() in ("", *words.NAME, *words.PARTY) or all(
        words.plain(cell) in _COLUMN_WORDS for cell in first[not two_ids :] or first
    ):
        return True
    if first == [str(place) for place in range(len(first))] and len(table) > 1:
        return not is_number(table.row(1)[0])  # pandas numbers the columns that have no names
    for cell, column in zip(first[:50], table.columns, strict=False):
        below = table.text(column)[1:_SAMPLE]
        is_word = not is_number(cell) and cell.lower() not in NO_NUMBER
        numeric = ~np.isnan(numbers(below))
        if is_word and numeric.any() and (numeric | among(below, NO_NUMBER)).all():
            return not any(map(is_number, first[:2]))
    return False if len(table) == 1 or any(map(is_number, first[:3])) else None


def _recurs(table: Table, cells: list[str]) -> bool:
    """Whether any of these cells is found again in the first two columns."""
    wanted = pa.array([cell for cell in cells if cell], pa.string())
    return any(flags(pc.is_in(table.text(name)[1:], wanted)).any() for name in list(table.columns)[:2])


def _is_like_body(table: Table, cell: str) -> bool:
    """Whether a cell is built like the ids below it: n1 above n7, or one letter above others."""

    def shape(text: str) -> str:
        if re.fullmatch(r"(.* )?[A-Za-z]", text):
            return text[:-1] + ("A" if text[-1].isupper() else "a")
        return re.sub(r"\d+", "0", text)

    below = table.text(next(iter(table.columns)))[1:_SAMPLE].to_pylist()
    return shape(cell) in map(shape, below)


def _odd_first_edge(table: Table, node_tables: list[Table]) -> bool:
    """Whether a first row of two words that occur nowhere else is unlike the edges below it."""
    first = table.row(0)[:2]
    below = leading(table.take(slice(1, None)), 2)
    if node_tables:
        columns = [node_tables[0].text(name) for name in list(node_tables[0].columns)[:3]]
        ids = max(columns, key=lambda cells: (places_in(below[:_SAMPLE], cells) >= 0).sum())
        if (places_in(pa.array(first), ids) >= 0).any():
            return False
        # A node table that lists only some nodes cannot show that n1 and n2 are none.
        is_numbered = any(map(str.isdigit, first[0])) and _is_like_body(table, first[0])
        return not (is_numbered and (places_in(below, ids) < 0).any())
    are_letters = all(len(cell) == 1 and cell.isascii() for cell in first)
    if first in (["u", "v"], ["i", "j"]) or (are_letters and not matches(below, "^.$").any()):
        return True
    capitals = pc.unique(matches(below[:_SAMPLE], r"^\p{Lu}")).to_pylist()
    if len(capitals) == 1 and all(cell[:1].isupper() != capitals[0] for cell in first):
        return True
    codes, _ = encode(below)
    lone_pairs = (np.bincount(codes)[codes] == 1).reshape(-1, len(table) - 1).all(axis=0)
    is_any_pair = are_letters and first[0] not in "aA" and not lone_pairs.any()
    if not is_any_pair and (lone_pairs.any() or _is_like_body(table, first[0])):
        return False
    if len(table) < _ENOUGH_ROWS or is_any_pair:
        raise table.ask(
            str(table.error(0, f"{listed(first)} could be column names, or an edge apart from the others.")),
            {"Column names": {"edge_header": True}, "An edge": {"edge_header": False}},
        )
    return True


def leading(table: Table, count: int) -> Text:
    """The cells of the first columns, end to end."""
    return pa.concat_arrays([table.text(name) for name in list(table.columns)[:count]])


def named(table: Table, header: bool, role: Role) -> Table:
    """A loose table with its columns named: by its first row, or by their places."""
    if not header:
        names = distinct_names([""] * len(table.columns))
        columns = dict(zip(names, table.columns.values(), strict=True))
        return table.replace(columns=columns, role=role, headed=False)
    first, body = table.row(0), table.take(slice(1, None))
    columns = dict(zip(distinct_names(first), body.columns.values(), strict=True))
    width = max((place + 1 for place, name in enumerate(first) if name), default=0)
    return _without_repeats(body.replace(columns=columns, role=role, unnamed=tuple(columns)[width:]), first)


def refuse_overflow(table: Table) -> Table:
    """A cell past the header's end is most often half of a name or number that holds the separator."""
    for column in table.unnamed:
        raise table.error(
            ~blank(table.text(column)),
            f"there are more cells than the header's {len(table.columns) - len(table.unnamed)}. "
            "Put quotation marks around a cell that holds the separator, or name the extra column.",
        )
    return table


def _without_repeats(body: Table, header: list[str]) -> Table:
    """Drop the copies of the header that joining files end to end leaves, unless they are nodes' names."""
    columns = list(body.columns)[:2]
    copies = [flags(pc.equal(body.text(name), cell)) for name, cell in zip(columns, header, strict=False)]
    if len(copies) < 2 or not copies[0].any() or not np.array_equal(copies[0], copies[1]):
        return body
    rest = body.take(np.flatnonzero(~copies[0]))
    return body if any((places_in(rest.text(name), pa.array(header[:2])) >= 0).any() for name in columns) else rest
