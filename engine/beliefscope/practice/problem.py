"""A practice problem, and marking an answer to it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from beliefscope.core.errors import InputError
from beliefscope.core.explanation import number
from beliefscope.running.trace import Trace

TOLERANCE = 0.01
"""An answer this close is right, so two decimals are enough."""
_DRIFT = 0.05
"""Rounding that moves an answer further, as by making 0.01 of both 0.006 and 0.014, has lost it."""

ADVICE = {
    "stale": "That is what stale values give. In order, a node reads the newest values, those of this iteration too.",
    "divisor": "That has the wrong divisor. Divide by the total weight of the node's edges; with no weights, by the "
    "number of its neighbours, not counting the node itself.",
    "moved": "That is what comes of updating the known nodes too. A known node never changes.",
    "swapped": "I and O are swapped. I counts the arrows that come in, and O those that go out.",
    "echo": "That includes the recipient's own message. Leave it out of the product.",
    "unpassed": "That is the product. It still has to pass through ψ.",
    "hard": "That treats each neighbour as sure of its best class, which is ICA. Mean field uses its whole belief.",
}


@dataclass(frozen=True)
class Problem:
    question: str
    fields: tuple[str, ...]
    """The name of each part of the answer."""
    answer: Sequence[float]
    mistakes: Mapping[str, Sequence[float]]
    """The answer that each usual mistake leads to, by its key in `ADVICE`."""
    trace: Trace
    node: int
    """The row that the question is about, or -1."""
    step: int
    """Where the trace shows the answer."""
    recipient: int = -1
    """Of the message asked for."""
    classes: bool = False
    """Whether the answer is class indices."""
    counts: bool = False
    """Whether the answer is counts. If it is neither, it is a probability."""
    reason: str = ""
    """The last part of the working, where that is not an update's own arithmetic."""
    carried: Callable[[], Iterable[float]] = tuple
    """Works out the answers that carrying two decimals leads to."""

    @property
    def telling(self) -> bool:
        """Whether no typed answer can pass for two of: the right answer, and each mistake's."""
        answers = np.array([self.answer, *self.mistakes.values()], dtype=float)
        gaps = np.abs(answers[:, None] - answers).max(axis=2)
        return bool((gaps + np.eye(len(answers)) > 2.5 * TOLERANCE).all())

    def labels(self, place: int) -> list[str]:
        """What a sheet calls each part of the answer: 2, or 3a, 3b and so on."""
        return [f"{place}{letter}" for letter in ("abcd" if len(self.fields) > 1 else [""])][: len(self.fields)]

    def written(self, values: Sequence[float]) -> list[str]:
        """An answer as a person would give it."""
        return [self.trace.graph.classes[int(value)] if self.classes else number(value, 3) for value in values]

    @property
    def solution(self) -> str:
        """Each part's name and value."""
        return ", ".join(f"{name} = {text}" for name, text in zip(self.fields, self.written(self.answer), strict=True))

    def working(self) -> list[str]:
        """Each update up to the answer, for the first class, and then the reason."""
        trace, lines = self.trace, []
        per = len(trace.schedule)
        for step in range(0 if self.reason else self.step):
            node = trace.graph.nodes[trace.schedule.order(1)[step % per]]
            update = trace.explain(node, step // per + 1)
            products = [" × ".join(number(term.values[at], 3) for term in update.terms) for at in (0, 1)]
            share = f"{products[0]} against {products[1]} gives {number(update.result[0], 3)}"
            lines.append(f"Node {node}: {str(update).splitlines()[1] if update.form == 'average' else share}")
        return [*lines, self.reason] if self.reason else lines

    def mark(self, typed: Sequence[str]) -> str:
        """The verdict: "right", the key of the mistake that leads to this answer, or "wrong".

        An answer that cannot be of the kind asked for raises `InputError`.
        """
        given = [self.trace.graph.column(text) if self.classes else parse_number(text) for text in typed]

        def gives(values: Sequence[float], within: float = TOLERANCE) -> bool:
            return bool(np.abs(np.subtract(given, values)).max() <= within + 1e-12)

        if gives(self.answer) or (gives(self.answer, _DRIFT) and any(gives([each], 0.005) for each in self.carried())):
            return "right"
        for verdict, values in self.mistakes.items():
            if gives(values):
                return verdict
        if self.counts and any(value % 1 for value in given):
            raise InputError("Each part is a count of arrows, so it is a whole number.")
        if not (self.counts or self.classes) and max(given) > 1:
            raise InputError("The answer lies between 0 and 1. For a percentage, add the % sign.")
        return "wrong"


def parse_number(text: str) -> float:
    """A decimal, with a point or a comma; a fraction; or a percentage.

    >>> [parse_number(text) for text in ("0,25", " 1 / 4", "0.5/2", "25%")]
    [0.25, 0.25, 0.25, 0.25]
    """
    decimal = r"(\d{1,20}\.?\d{0,20}|\.\d{1,20})"
    found = re.fullmatch(rf"\s*=?\s*{decimal}\s*(?:/\s*{decimal}|(%))?\s*", text.replace(",", "."))
    divisor = found and Fraction(found[2] or (100 if found[3] else 1))
    if not found or not divisor:
        raise InputError("Type a decimal such as 0.25, or a fraction such as 1/4.")
    return float(Fraction(found[1]) / divisor)
