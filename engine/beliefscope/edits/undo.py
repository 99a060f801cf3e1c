"""Undo and redo."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from beliefscope.core.graph import Graph

MOST_EDITS = 100
MOST_BYTES = 128 * 2**20
"""Of arrays that only earlier graphs hold. The last edit can be undone whatever its size."""


class Holder(Protocol):
    """A graph with more beside it."""

    @property
    def graph(self) -> Graph: ...

    def sizes(self) -> dict[int, int]:
        """The bytes of whatever else is large, by identity."""


@dataclass(frozen=True)
class History[Item: Graph | Holder]:
    """The graph on screen, or something that holds it, with those before and after. Each method gives a new history."""

    present: Item
    past: tuple[Item, ...] = ()
    future: tuple[Item, ...] = ()
    """In `past` and `future`, the nearest comes first."""

    @property
    def graph(self) -> Graph:
        present: Graph | Holder = self.present
        return present if isinstance(present, Graph) else present.graph

    @property
    def can_undo(self) -> bool:
        return bool(self.past)

    @property
    def can_redo(self) -> bool:
        return bool(self.future)

    def push(self, item: Item) -> History[Item]:
        """Move on after an edit. What could be redone is forgotten, and so are the oldest edits."""
        if item is self.present:
            return self
        past = (self.present, *self.past)[:MOST_EDITS]
        held = _parts(item)
        room = MOST_BYTES + sum(held.values())
        for count, earlier in enumerate(past):
            held |= _parts(earlier)
            if count and sum(held.values()) > room:
                return History(item, past[:count])
        return History(item, past)

    def undo(self) -> History[Item]:
        return History(self.past[0], self.past[1:], (self.present, *self.future)) if self.past else self

    def redo(self) -> History[Item]:
        return History(self.future[0], (self.present, *self.past), self.future[1:]) if self.future else self


def _parts(graph: Graph | Holder) -> dict[int, int]:
    """Roughly the bytes of each part, by identity: an edit shares the parts that it leaves alone."""
    if not isinstance(graph, Graph):
        return _parts(graph.graph) | graph.sizes()
    arrays = (graph.truth, graph.known, graph.positions)
    sizes = {id(array): array.nbytes for array in arrays if isinstance(array, np.ndarray)}
    sizes |= {id(matrix): 12 * matrix.nnz for matrix in (graph.adjacency, graph.features) if matrix is not None}
    return sizes | {id(graph.ids): 64 * len(graph)}
