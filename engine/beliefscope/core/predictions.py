"""From beliefs to predictions, and from predictions to a score."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.graph import UNKNOWN, Graph

TIE = 1e-9
"""Beliefs this close are equal but for rounding."""


def decide(beliefs: Floats, margin: float | Floats = TIE) -> Ints:
    """Each row's best class, or `UNKNOWN` where another class is within `margin` of it."""
    if beliefs.ndim == 1:  # for one node, plain Python is several times quicker
        top = max(listed := beliefs.tolist())
        return np.asarray(listed.index(top) if sum(p >= top - margin for p in listed) == 1 else UNKNOWN)
    leading = beliefs.T.copy().max(axis=0) - margin <= beliefs.T  # numpy reduces a few long rows the quicker
    return np.where(leading.sum(axis=0) > 1, UNKNOWN, leading.argmax(axis=0))


@dataclass(frozen=True)
class Score:
    """How the unknown nodes that have a true class were predicted."""

    confusion: Ints
    """Rows are true classes. Columns are predicted classes, then one for no prediction."""

    @property
    def scored(self) -> int:
        return int(self.confusion.sum())

    @property
    def correct(self) -> int:
        return int(self.confusion.trace())

    @property
    def accuracy(self) -> float | None:
        """The share that is right; no prediction counts as wrong. None if there is nothing to score."""
        return self.correct / self.scored if self.scored else None


def score(graph: Graph, predicted: Ints) -> Score:
    """Score predicted class indices against the graph's hidden truth."""
    count = len(graph.classes)
    hidden = ~graph.known & (graph.truth != UNKNOWN)
    cells = graph.truth[hidden].astype(np.int64) * (count + 1) + predicted[hidden] % (count + 1)
    return Score(np.bincount(cells, minlength=count * (count + 1)).reshape(count, count + 1))


class ById[Value](dict[str, Value]):
    """Ids are text, but one that came from a number is found by that number too.

    >>> found = ById({"8": "green"})
    >>> found[8], found.get(8), 8 in found, found
    ('green', 'green', True, {'8': 'green'})
    """

    def __getitem__(self, node: object) -> Value:
        return super().__getitem__(str(node))

    def __contains__(self, node: object) -> bool:
        return super().__contains__(str(node))

    def get(self, node: object, default: Any = None) -> Any:
        return super().get(str(node), default)
