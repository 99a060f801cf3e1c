"""The probabilistic relational classifier: a node's belief is the weighted average of its neighbours'.

    P(v = c) = sum_u A[v,u] * P(u = c) / sum_u A[v,u]

Unknown nodes start uniform, and features are not used (Leskovec, CS224W, lecture 5.2).
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from beliefscope import harmonic
from beliefscope.arrays import Bools, Floats, Ints, Sparse
from beliefscope.explanation import Explanation, Term
from beliefscope.graph import Graph
from beliefscope.method import Method, Moment, State, Update
from beliefscope.options import MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE, Option
from beliefscope.schedules import levels

DIRECTION = Option(
    "direction", "Neighbours", "choice", "both",
    "On a directed graph: read all neighbours, those that link here, or those linked to.",
    choices=("both", "incoming", "outgoing"), advanced=True,
)  # fmt: skip
CARRY = Option(
    "carry", "Decimals carried", "int", None, "Round each belief half up to this many decimals, as by hand.",
    low=1, high=6, unset="exact", advanced=True,
)  # fmt: skip

_MOST_BLOCKS = 200


class Relational(Method):
    name = "relational"
    title = "Relational classifier"
    summary = "Each node averages its neighbours' beliefs."
    formula = "P(v = c) = Σ A[v,u] · P(u = c) / Σ A[v,u]"
    pseudocode = (
        "start each unknown node undecided",
        "repeat, for each unknown node v:",
        "    P(v) ← average of its neighbours' P",
        "until no belief changes",
    )
    options = (SCHEDULE, DIRECTION, CARRY, MAX_ITERATIONS, TOLERANCE, SEED)
    place = 1

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        self.reads = _reads(graph, settings["direction"])
        if not graph.known.any():
            self.notes.append("No node is known, so there is nothing to spread.")

    def start(self) -> State:
        count = len(self.graph.classes)
        return {"beliefs": self.clamp(self._carried(np.full((len(self.graph), count), 1 / count)))}

    def rule(self, nodes: Ints) -> Update:
        nodes = nodes[
            self.reads.indptr[nodes + 1] > self.reads.indptr[nodes]
        ]  # the rest have nothing to read
        weights = self.reads[nodes]
        total = weights.sum(axis=1)[:, None]

        def update(old: State, new: State) -> None:
            new["beliefs"][nodes] = self._carried(weights @ old["beliefs"] / total)

        return update

    def sweep(self, order: Ints, simultaneous: bool) -> Update:
        if simultaneous or self.settings["carry"]:
            return super().sweep(order, simultaneous)
        blocks = levels(self.graph.undirected, order, most=_MOST_BLOCKS)
        # A long chain has a block for every node. The rule is linear, so one triangular solve does them all.
        return harmonic.triangular_sweep(self.reads, order) if blocks is None else self.in_blocks(blocks)

    def limit(self, beliefs: Floats | None = None) -> Floats | None:
        if self.settings["carry"]:
            return None
        symmetric = self.reads is self.graph.undirected
        return harmonic.solve(self.reads, self.graph.known, self.start()["beliefs"], symmetric, beliefs)

    def reached(self) -> Bools | None:
        return harmonic.reaches(self.reads, self.graph.known) if len(self.graph.classes) == 1 else None

    def explain(self, node: int, moment: Moment) -> Explanation:
        name, classes = self.graph.name(node), self.graph.classes
        belief = moment.after["beliefs"][node].tolist()
        span = slice(self.reads.indptr[node], self.reads.indptr[node + 1])
        rows, weights = self.reads.indices[span], self.reads.data[span].tolist()
        if moment.iteration == 0:
            return Explanation(f"Node {name} starts with no preference.", "given", classes, belief, line=0)
        if not weights:
            sentence = f"Node {name} has no neighbour to read, so it stays undecided."
            return Explanation(sentence, "given", classes, belief, line=2)
        seen = moment.seen("beliefs", node, rows).tolist()
        terms = [
            Term(self.graph.name(row), values, weight, row)
            for row, values, weight in zip(rows.tolist(), seen, weights, strict=True)
        ]
        does = "copies its one neighbour" if len(terms) == 1 else f"averages its {len(terms)} neighbours"
        how = ", each counted by its weight" if len(set(weights)) > 1 else ""
        return Explanation(
            f"Node {name} {does}{how}.", "average", classes, belief, terms, [sum(weights)], line=2
        )

    def _carried(self, beliefs: Floats) -> Floats:
        """Round half up, if asked. With two classes one carries the first and takes the other from 1."""
        if not self.settings["carry"]:
            return beliefs
        scale = 10.0 ** self.settings["carry"]
        rounded: Floats = np.floor(beliefs * scale + (0.5 + 1e-9)) / scale
        if beliefs.shape[1] == 2:
            rounded[:, 1] = np.round(1 - rounded[:, 0], self.settings["carry"])
        return rounded


def _reads(graph: Graph, direction: str) -> Sparse:
    """Row v holds the weights of the neighbours that v reads."""
    if direction == "both" or not graph.directed:
        return graph.undirected
    return graph.adjacency if direction == "outgoing" else graph.adjacency.T.tocsr()
