"""The node-by-iteration table, for slides and handouts."""

import numpy as np

from beliefscope.core.errors import InputError
from beliefscope.core.explanation import fixed
from beliefscope.core.palette import OKABE_ITO, colours
from beliefscope.core.trace import Trace
from beliefscope.exports.tex import escaped, noted

MOST_NUMBERS = 20_000
_ROWS = 16
_DIGITS_ACROSS = 64
"""What a 4:3 Beamer frame with a title holds, in small type."""
_LONGEST_NAME = 22


def latex_table(trace: Trace, decimals: int = 2, of: str | None = None) -> str:
    """A row for each unknown node and a column for each iteration, in tables that each fit a slide.

    It shows the belief in the class `of`. By default that is the green one or else the first of two, or all of more.
    In a Beamer frame each table is an overlay of its own. It needs no LaTeX package.
    """
    if not 0 <= decimals <= 12:
        raise InputError(f"A table has 0 to 12 decimals, not {decimals}.")
    graph, rows, frames = trace.graph, np.flatnonzero(~trace.graph.known), trace.iterations + 1
    columns = list(range(len(graph.classes)))
    if of is not None:
        columns = [graph.column(of)]
    elif len(columns) == 2:
        columns = [int(colours(graph.classes, graph.colours)[1] == OKABE_ITO["green"])]
    count = len(rows) * len(columns) * frames
    if count > MOST_NUMBERS:
        raise InputError(
            f"This table holds {count:,} numbers, and the limit for LaTeX is {MOST_NUMBERS:,}. "
            "Take the history as CSV instead, or run fewer iterations."
        )
    values = np.column_stack([trace.beliefs(number)[rows][:, columns].ravel() for number in range(frames)])
    beliefs = [f"P({_cut(graph.classes[column])})" for column in columns]
    lone, names = len(columns) == 1, [_cut(graph.name(row)) for row in rows.tolist()]
    corner, labels = (
        (beliefs[0], names) if lone else ("Node", [f"{name}: {each}" for name in names for each in beliefs])
    )
    heads = ["Start", *map(str, range(1, frames))]
    if trace.status == "solved":
        heads[-1] = "Limit"
    across = max(int((_DIGITS_ACROSS - 1.1 * max(map(len, [corner, *labels]))) / (max(decimals, 2) + 2.9)), 1)
    tables = []
    for top in range(0, max(len(labels), 1), _ROWS):
        for left in range(0, frames, across):
            down, along = slice(top, top + _ROWS), slice(left, left + across)
            body = [
                [escaped(label), *(fixed(value, decimals) for value in line)]
                for label, line in zip(labels[down], values[down, along].tolist(), strict=True)
            ]
            tables.append(_tabular([escaped(corner), *heads[along]], body))
    if len(tables) > 1:
        tables = [_overlay(number, table) for number, table in enumerate(tables, 1)]
    return noted("".join(tables))


def _cut(name: str) -> str:
    """A name that would leave no room for numbers loses its middle."""
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 8]}…{name[-7:]}"


def _tabular(head: list[str], body: list[list[str]]) -> str:
    first, *rest = (" & ".join(cells) + r" \\" for cells in (head, *body))
    begin = rf"{{\footnotesize\setlength{{\tabcolsep}}{{3pt}}\noindent\begin{{tabular}}{{l{'r' * (len(head) - 1)}}}"
    return "\n".join([begin, r"\hline", first, r"\hline", *rest, r"\hline", r"\end{tabular}\par}", ""])


def _overlay(number: int, table: str) -> str:
    """Outside Beamer, the tables follow one another."""
    choice = rf"\ifdefined\only\def\bspart{{\only<{number}>}}\else\def\bspart{{\medskip}}\fi"
    return f"{choice}\n\\bspart{{{table}}}\n"
