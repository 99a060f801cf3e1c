"""Runs a method's rule over the blocks of a schedule."""

from abc import abstractmethod
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any, ClassVar

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import Graph
from beliefscope.core.method import State, Update
from beliefscope.core.schedule import Schedule
from beliefscope.core.threads import each, one_blas_thread
from beliefscope.markov.base import MarkovMethod
from beliefscope.markov.blocks import Block
from beliefscope.markov.chain import Chain
from beliefscope.markov.planning import Plan, first_plan

_BIG = 1 << 15  # numbers passed in an iteration


class MarkovIteration(MarkovMethod):
    """A method that passes something from node to node until it settles."""

    passes: ClassVar[str]
    """The part of the state that a node reads from its neighbours."""

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        self._plan = first_plan(graph, Schedule(graph, settings["schedule"], settings["seed"]))
        self.links = self._plan.links
        self.damping: float = settings.get("damping", 0.0)

    @abstractmethod
    def block_rule(self, block: Block) -> Update:
        """The update of a block's nodes."""

    def rule(self, nodes: Ints) -> Update:
        return self.block_rule(Block(self.links, nodes))

    def sweep(self, order: Ints, simultaneous: bool) -> Update:
        plan = self._plan
        if simultaneous != plan.simultaneous or not np.array_equal(order, plan.order):
            plan = Plan(self.graph, order, simultaneous, self.links)
        return Chain(plan, self.block_rule, self.passes) if plan.chained else self._by_level(plan.levels)

    def _by_level(self, blocks: list[list[Block]]) -> Update:
        levels = [[self.block_rule(block) for block in level] for level in blocks]
        big = len(self.links) * len(self.graph.classes) > _BIG

        def update_all(old: State, new: State) -> None:
            with one_blas_thread() if big else nullcontext():
                for updates in levels:
                    each(lambda update: update(old, new), updates)

        return update_all

    def damped(self, fresh: Floats, old: Floats, rows: Ints | slice) -> Floats:
        """`fresh`, mixed with the share of `old[rows]` that damping keeps."""
        return (1 - self.damping) * fresh + self.damping * old[rows] if self.damping else fresh

    def starting(self, node: int, belief: list[float], more: str = "") -> Explanation:
        """Where a node starts from."""
        how = "with no preference" if max(belief) == min(belief) else "from its prior"
        return Explanation(
            f"Node {self.graph.name(node)} starts {how}{more}.", "given", self.graph.classes, belief, line=0
        )

    def multiplies(self, node: int, count: int, one: str, many: str) -> str:
        """A sentence on what a node multiplies its prior by. `many` has a place for the count."""
        name = self.graph.name(node)
        if not count:
            return f"Node {name} has no neighbour, so it keeps its prior"
        return f"Node {name} multiplies its prior by {one if count == 1 else many.format(count)}"
