"""Undo and redo."""

from dataclasses import dataclass

import numpy as np

from beliefscope.core.graph import Graph

MOST_EDITS = 100
MOST_BYTES = 128 * 2**20
"""Of arrays that only earlier graphs hold. The last edit can be undone whatever its size."""


@dataclass(frozen=True)
class History:
    """The graph on screen, with the graphs before and after it. Each method gives a new history."""

    graph: Graph
    past: tuple[Graph, ...] = ()
    future: tuple[Graph, ...] = ()
    """In `past` and `future`, the nearest graph comes first."""

    @property
    def can_undo(self) -> bool:
        return bool(self.past)

    @property
    def can_redo(self) -> bool:
        return bool(self.future)

    def push(self, graph: Graph) -> History:
        """Move on to an edited graph. What could be redone is forgotten, and so are the oldest edits."""
        if graph is self.graph:
            return self
        past = (self.graph, *self.past)[:MOST_EDITS]
        held = _parts(graph)
        room = MOST_BYTES + sum(held.values())
        for count, earlier in enumerate(past):
            held |= _parts(earlier)
            if count and sum(held.values()) > room:
                return History(graph, past[:count])
        return History(graph, past)

    def undo(self) -> History:
        return History(self.past[0], self.past[1:], (self.graph, *self.future)) if self.past else self

    def redo(self) -> History:
        return History(self.future[0], (self.graph, *self.past), self.future[1:]) if self.future else self


def _parts(graph: Graph) -> dict[int, int]:
    """Roughly the bytes of each part, by identity: an edit shares the parts that it leaves alone."""
    arrays = (graph.truth, graph.known, graph.positions)
    sizes = {id(array): array.nbytes for array in arrays if isinstance(array, np.ndarray)}
    sizes |= {id(matrix): 12 * matrix.nnz for matrix in (graph.adjacency, graph.features) if matrix is not None}
    return sizes | {id(graph.ids): 64 * len(graph)}
