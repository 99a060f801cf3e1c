"""Guessing which edge columns hold the two ends, the weight and the direction."""

import dataclasses
from typing import NamedTuple

import numpy as np

from beliefscope.core.arrays import Bools
from beliefscope.core.errors import InputError
from beliefscope.formats import words
from beliefscope.formats.arrows import is_arrow, pointing
from beliefscope.formats.cells import FALSE, TRUE, among, blank, encode, numbers
from beliefscope.formats.choices import Choices
from beliefscope.formats.table import Table

_ONE_WAY = ("directed",)
_BOTH_WAYS = ("undirected", "mutual")
_NEO4J = (":start_id", "_start")


def guess_edge_columns(table: Table, choices: Choices) -> Choices:
    """The choices, with source, target, weight and direction settled."""
    choices = choices.over(table.given)
    arrows = arrow_column(table)
    source, target = end_columns(table, choices)
    others = [column for column in table.columns if column not in (source, target, arrows)]
    weight = _weight_column(table, others) if choices.weight is None else table.find(choices.weight)
    if weight in (source, target):
        raise InputError(f"{table.origin}: the column '{weight}' cannot hold both nodes and weights.")
    directed = choices.directed
    if directed is None:
        directed = source.lower().startswith(_NEO4J) or bool(directions(table, source, target).one_way.any())
    return dataclasses.replace(choices, source=source, target=target, weight=weight, directed=directed)


def end_columns(table: Table, choices: Choices) -> tuple[str, str]:
    columns, arrows = list(table.columns), arrow_column(table)
    named = (words.named_ends(columns) or words.paired_ends(columns)) if table.headed else None
    if table.headed and len(columns) > 2 and (columns[0] == "column 1" or words.plain(columns[0]) == "unnamed0"):
        if not named and not choices.source and np.isnan(numbers(table.text(columns[0])[:100])).any():
            raise InputError(
                f"{table.origin} has names down the side like a matrix, but other names along the top. "
                "A table of edges needs the columns source and target."
            )
        columns = columns[1:]
    is_binary = len(table) > 2 and all(among(table.text(c)[:1000], ("0", "1")).all() for c in columns[:3])
    too_wide = len(columns) > (6 if table.headed else 4) or (len(columns) > 3 and is_binary)
    if not named and too_wide and not (choices.source and choices.target):
        raise InputError(
            f"{table.origin} has {len(columns)} columns and is not a square matrix. "
            "Call two of the columns source and target, or choose them."
        )
    source, target = table.find(choices.source or ""), table.find(choices.target or "")
    if not named and len(columns) > 2 and table.headed:
        columns.sort(key=lambda column: words.plain(column) in words.WEIGHT)
    spare = [column for column in (*(named or ()), *columns) if column not in (source, target, arrows)]
    source = source or next(iter(spare), "")
    target = target or next((column for column in spare if column != source), "")
    if not source or not target or source == target:
        raise InputError(f"{table.origin}: the edges need two different columns, a source and a target.")
    if not choices.target and words.plain(target) in words.SURE_WEIGHT:
        raise InputError(f"{table.origin} has the column '{target}', but not both a source and a target.")
    return source, target


def _weight_column(table: Table, others: list[str]) -> str:
    """A column that is called a weight, or else the only one that can be."""
    others = [column for column in others if table.holds_text(column)]
    sure = words.SURE_WEIGHT
    if named := words.first_named(others, sure) or next((c for c in others if words.mentions(c, sure)), ""):
        return named
    if table.headed:
        alone = others if len(others) == 1 and not words.mentions(others[0], words.NOT_WEIGHT) else [""]
        column = words.first_named(others, words.WEIGHT) or alone[0]
    else:
        column = others[0] if others else ""
    if not column:
        return ""
    cells = table.text(column)[:1000]
    values = numbers(cells)[~blank(cells)]
    is_time = ((values > 1e8) & (values < 1e13)).all()
    return column if len(values) and np.isnan(values).mean() <= 0.5 and not is_time else ""


class Directions(NamedTuple):
    """The column that gives each edge's direction, and what it says of each row. An empty cell says nothing."""

    column: str
    one_way: Bools
    both_ways: Bools
    backward: Bools
    """The arrows that point at the source."""


def directions(table: Table, source: str, target: str) -> Directions:
    """From a column of arrows, Gephi's Type, or a column `directed` of true and false."""
    unmarked = np.zeros(len(table), dtype=bool)
    if column := arrow_column(table):
        place = list(table.columns).index
        if place(target) < place(column) < place(source):
            raise InputError(
                f"{table.origin}: the source '{source}' is right of the arrows, so they could be read either way. "
                "Put the source's column first, or choose the left one as the source."
            )
        codes, cells = encode(table.text(column))
        ways = np.array(list(map(pointing, cells.to_pylist())))
        return Directions(column, (ways != 0)[codes], ((ways == 0) & ~blank(cells))[codes], (ways < 0)[codes])
    for column in table.columns:
        if words.mentions(column, ("type", "direction", "directed")) and table.holds_text(column):
            yes, no = (TRUE, FALSE) if words.mentions(column, ["directed"]) else ((), ())
            codes, cells = encode(table.text(column))
            one_way, both_ways = among(cells, (*_ONE_WAY, *yes)), among(cells, (*_BOTH_WAYS, *no))
            if (one_way | both_ways | blank(cells)).all():
                return Directions(column, one_way[codes], both_ways[codes], unmarked)
    return Directions("", unmarked, unmarked, unmarked)


def arrow_column(table: Table) -> str:
    """The first column that holds only arrows, some of them one-way: dashes alone often stand for a gap."""
    if table.given.source:  # the format has its own way to give directions
        return ""
    for column in table.columns:
        if all(is_arrow(cell) for cell in table.text(column)[:20].to_pylist() if cell) and table.holds_text(column):
            cells = set(encode(table.text(column))[1].to_pylist()) - {""}
            if all(map(is_arrow, cells)) and any(map(pointing, cells)):
                return column
    return ""
