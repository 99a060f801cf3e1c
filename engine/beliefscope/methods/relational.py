"""The probabilistic relational classifier: a node's belief is the weighted average of its neighbours'.

    P(v = c) = sum_u A[v,u] * P(u = c) / sum_u A[v,u]

Unknown nodes start uniform, and features are not used (Leskovec, CS224W, lecture 5.2).
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from beliefscope.core.arrays import Bools, Floats
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import Graph
from beliefscope.core.method import Method
from beliefscope.core.node import Node
from beliefscope.core.options import MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE
from beliefscope.core.record import Record
from beliefscope.core.reductions import total
from beliefscope.core.sparse import reaches
from beliefscope.core.state import Moment, State
from beliefscope.methods.parts.averaging import CARRY, carried, carrying_notes, explain_average
from beliefscope.methods.parts.direction import DIRECTION, neighbourhoods
from beliefscope.solvers import harmonic


def average(node: Node) -> Any:
    return total(u.weight * u.belief for u in node.neighbours) / total(u.weight for u in node.neighbours)


class Relational(Method):
    name = "relational"
    title = "Relational classifier"
    summary = "Each node averages its neighbours' beliefs."
    group = "Averaging"
    when = "Use it first: it needs only links, where neighbours are alike."
    formula = (
        r"P(Y_v = c) = \dfrac{\sum_u A_{v,u}\, P(Y_u = c)}{\sum_u A_{v,u}}"
        "\n" r"A_{v,u} \text{ is the edge's weight, or } 1"
    )  # fmt: skip
    pseudocode = (
        "start each unknown node undecided",
        "repeat, for each unknown node v:",
        "    P(v) ← average of its neighbours' P",
        "until no belief changes",
    )
    options = (SCHEDULE, DIRECTION, CARRY, MAX_ITERATIONS, TOLERANCE, SEED)
    place = 1
    needs_neighbours = True

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        self.reads, self.symmetric = neighbourhoods(graph, settings["direction"], self.notes)
        self.carry: int | None = settings["carry"]
        self.notes += carrying_notes(settings)
        self.notes += [] if graph.known.any() else ["No node is known, so there is nothing to spread."]

    def rule(self, node: Node) -> Any:
        return carried(average(node), self.carry)

    def start(self) -> State:
        return {"beliefs": self.clamp(carried(self.prior.copy(), self.carry))}

    def keep(self, node: Node, value: Any) -> State:
        return {"beliefs": value} if self.carry else super().keep(node, value)

    def limit(self, beliefs: Floats | None = None) -> Floats | None:
        if self.carry:
            return None
        free = self._reached & ~self.graph.known
        return harmonic.solve(self.reads, free, self.start()["beliefs"], self.symmetric, beliefs)

    def reached(self) -> Bools | None:
        return self._reached if len(self.graph.classes) == 1 else None

    @cached_property
    def _reached(self) -> Bools:
        return reaches(self.reads, self.graph.known)

    def explain(self, node: int, moment: Moment) -> Explanation:
        return explain_average(Record(self, moment, node), bool(self._reached[node]), self.carry)
