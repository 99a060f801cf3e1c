"""All that changes during a run, and what a node sees of it when its turn comes."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from beliefscope.core.arrays import Ints

type State = dict[str, NDArray[Any]]
"""Tables with a row for each node: "beliefs", and "labels" or others where the method has them. A rule reads the
table "scores" as `node.score` or `u.score`. "messages" has a row for each end of each edge."""


@dataclass(frozen=True, slots=True)
class Moment:
    """One iteration. A node sees `after` of the neighbours that have had their turn, and `before` of the rest."""

    iteration: int
    before: State
    after: State
    rank: Ints | None
    """Each node's place in the order, or -1. None if all saw `before`: at the start, or simultaneously."""
    phase: int = 0
    solved: bool = False
    """Whether this is the limit solved directly. Both states are then the limit."""

    @property
    def current(self) -> State:
        """What the next node sees, while the iteration is under way."""
        return self.before if self.rank is None else self.after
