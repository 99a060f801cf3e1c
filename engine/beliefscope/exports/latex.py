"""The node-by-iteration table, for slides and handouts."""

import re

import numpy as np

from beliefscope.core.errors import InputError
from beliefscope.core.explanation import fixed
from beliefscope.core.palette import OKABE_ITO, colours
from beliefscope.core.trace import Trace

MOST_NUMBERS = 20_000
_ROWS = 35
_CHARACTERS_ACROSS = 60

_WORDS = {
    "\\": "textbackslash", "~": "textasciitilde", "^": "textasciicircum",
    "<": "textless", ">": "textgreater", "|": "textbar", "`": "textasciigrave",
}  # fmt: skip
_ESCAPES = str.maketrans(
    {sign: f"\\{word}{{}}" for sign, word in _WORDS.items()}
    | {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # at the start of a row, \\ would take them for its options
    | dict.fromkeys(map(chr, range(32)), " ")
)


def latex_table(trace: Trace, decimals: int = 2) -> str:
    """A row for each unknown node and a column for each iteration, split into tables that fit a page.

    With two classes it shows one of them: the green one, or else the first. It needs no LaTeX package.
    """
    if not 0 <= decimals <= 12:
        raise InputError(f"A table has 0 to 12 decimals, not {decimals}.")
    graph, rows, frames = trace.graph, np.flatnonzero(~trace.graph.known), trace.iterations + 1
    columns = list(range(len(graph.classes)))
    if len(columns) == 2:
        columns = [int(colours(graph.classes, graph.colours)[1] == OKABE_ITO["green"])]
    count = len(rows) * len(columns) * frames
    if count > MOST_NUMBERS:
        raise InputError(
            f"This table holds {count:,} numbers, and the limit for LaTeX is {MOST_NUMBERS:,}. "
            "Take the history as CSV instead, or run fewer iterations."
        )
    values = np.column_stack([trace.beliefs(number)[rows][:, columns].ravel() for number in range(frames)])
    labels = [
        [_escaped(graph.name(row)), f"P({_escaped(graph.classes[column])})"]
        for row in rows.tolist()
        for column in columns
    ]
    heads = ["Start", *map(str, range(1, frames))]
    if trace.status == "solved":
        heads[-1] = "Limit"
    across = _CHARACTERS_ACROSS // (decimals + 5)
    tables = []
    for top in range(0, max(len(labels), 1), _ROWS):
        for left in range(0, frames, across):
            down, along = slice(top, top + _ROWS), slice(left, left + across)
            body = [
                [*label, *(fixed(value, decimals) for value in line)]
                for label, line in zip(labels[down], values[down, along].tolist(), strict=True)
            ]
            tables.append(_tabular(["Node", "Belief", *heads[along]], body))
    return "\n\n\\medskip\n".join(tables) + "\n"


def _tabular(head: list[str], body: list[list[str]]) -> str:
    first, *rest = (" & ".join(cells) + r" \\" for cells in (head, *body))
    begin = f"\\begin{{tabular}}{{ll{'r' * (len(head) - 2)}}}"
    return "\n".join([begin, r"\hline", first, r"\hline", *rest, r"\hline", r"\end{tabular}"])


def _escaped(text: str) -> str:
    return re.sub("-(?=-)", "-{}", text.translate(_ESCAPES))
