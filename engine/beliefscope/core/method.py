"""What a method is: a declaration, a start, an update rule for a block of nodes, and its explanation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import Graph
from beliefscope.core.options import Option
from beliefscope.core.predictions import TIE, decide
from beliefscope.core.schedule import levels

type State = dict[str, NDArray[Any]]
"""All that changes during a run: "beliefs", and "labels" or "messages" where the method has them."""

type Update = Callable[[State, State], None]
"""Reads the first state and writes the second. They are one object unless the schedule is simultaneous."""


@dataclass(frozen=True)
class Moment:
    """One iteration, from which follows what any node saw when its turn came."""

    iteration: int
    before: State
    after: State
    rank: Ints | None
    """Each node's place in the order. None if all saw `before`: at the start, or simultaneously."""
    solved: bool = False
    """Whether this is the limit solved directly. Both states are then the limit."""

    def seen(self, key: str, node: int | Ints, owners: Ints, rows: Ints | None = None) -> NDArray[Any]:
        """Rows of `state[key]` as `node` saw them: new where their owner had already had its turn.

        `rows` defaults to `owners`. A message's owner is its sender.
        """
        rows = owners if rows is None else rows
        values: NDArray[Any] = self.before[key][rows]
        if self.rank is not None:
            fresh = self.rank[owners] < self.rank[node]
            values[fresh] = self.after[key][rows[fresh]]
        return values


class Method(ABC):
    """One method, set up on one graph. A subclass in `beliefscope/methods/` is found by its `name`."""

    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    formula: ClassVar[str]
    """Plain text."""
    pseudocode: ClassVar[tuple[str, ...]]
    options: ClassVar[tuple[Option, ...]]
    place: ClassVar[int] = 100
    """Where the method stands in menus."""
    iterates: ClassVar[bool] = True
    """False if the start is already the answer."""
    hard: ClassVar[bool] = False
    """True if the run converges when `state["labels"]` stops changing, whatever the beliefs do."""
    rewrites: ClassVar[tuple[str, ...]] = ()
    """Parts of the state that `sweep` writes whole, to save copying them. It then always gets two states."""

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        """`graph` holds no hidden truth. `settings` has a checked value for each of `options`."""
        self.graph = graph
        self.settings = settings
        self.notes: list[str] = []
        """What the user should know about this run."""

    @abstractmethod
    def start(self) -> State:
        """A new copy of the state before the first iteration."""

    def rule(self, nodes: Ints) -> Update:
        """The update of a block of unknown nodes. It reads all that it needs before it writes."""
        raise NotImplementedError

    @abstractmethod
    def explain(self, node: int, moment: Moment) -> Explanation:
        """The arithmetic behind an unknown node's belief; at iteration 0, where it starts from."""

    def sweep(self, order: Ints, simultaneous: bool) -> Update:
        """A whole iteration, in as few blocks as give the result of `order`."""
        blocks = [order] if simultaneous else levels(self.graph.undirected, order) or []
        return self.in_blocks(blocks)

    def in_blocks(self, blocks: list[Ints]) -> Update:
        """`rule` for each block in turn."""
        updates = [self.rule(block) for block in blocks]

        def update_all(old: State, new: State) -> None:
            for update in updates:
                update(old, new)

        return update_all

    def limit(self, beliefs: Floats | None = None) -> Floats | None:
        """Where the iteration is heading, if that can be solved directly. `beliefs` is a first guess."""
        return None

    def reached(self) -> Bools | None:
        """The nodes that any evidence reaches, if a tie does not already mark the others."""
        return None

    def predict(self, beliefs: Floats, margin: float | Floats = TIE) -> Ints:
        """Each node's predicted class index, or -1."""
        reached = self.reached()
        predicted = decide(beliefs, margin)
        return predicted if reached is None else np.where(reached, predicted, -1)

    def undecided_notes(self, predicted: Ints, capped: bool) -> list[str]:
        """Why nodes end with no prediction, where their explanations do not show it."""
        return []

    def cells(self, moment: Moment) -> Mapping[str, Floats]:
        """Short named vectors to print beside a small graph's nodes: what each read in this iteration."""
        return {}

    def messages(self, state: State) -> tuple[Ints, Ints, Floats] | None:
        """Senders, recipients and values of the messages to draw on a small graph's edges."""
        return None

    def clamp(self, beliefs: Floats) -> Floats:
        """Set the known nodes' rows to their class, in place."""
        known = np.flatnonzero(self.graph.known)
        beliefs[known] = 0
        beliefs[known, self.graph.truth[known]] = 1
        return beliefs
