"""The probabilistic relational classifier: a node's belief is the weighted average of its neighbours'.

    P(v = c) = sum_u A[v,u] * P(u = c) / sum_u A[v,u]

Unknown nodes start uniform, and features are not used (Leskovec, CS224W, lecture 5.2).
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints, Sparse, row_of_entry
from beliefscope.core.explanation import Explanation, Term, number
from beliefscope.core.graph import Graph
from beliefscope.core.method import Method, Moment, State, Update
from beliefscope.core.options import MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE, Option
from beliefscope.core.schedule import levels
from beliefscope.core.threads import each
from beliefscope.solvers import harmonic
from beliefscope.solvers.harmonic.factoring import triangular_sweep

DIRECTION = Option(
    "direction", "Neighbours", "choice", "both",
    "On a directed graph: read all neighbours, those that link here, or those linked to.",
    choices=("both", "incoming", "outgoing"), advanced=True,
)  # fmt: skip
CARRY = Option(
    "carry", "Decimals carried", "int", None, "Round each belief half up to this many decimals, as by hand.",
    low=1, high=6, unset="exact", advanced=True,
)  # fmt: skip

_FEW_BLOCKS = 16
_BLOCK_LINKS = 1500  # past a few blocks, each must have this many links to be worth its overhead
_BIG = 50_000  # from this many nodes, one class's beliefs fit the cache where all classes' do not
_HUGE = 400_000  # and from this many, not even one class's do
_SAFE_WEIGHTS = 1e-250, 1e250  # sums of these neither overflow nor vanish


class Relational(Method):
    name = "relational"
    title = "Relational classifier"
    summary = "Each node averages its neighbours' beliefs."
    formula = "P(v = c) = Σ A[v,u] · P(u = c) / Σ A[v,u]\nA[v,u] is the edge's weight, or 1"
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
        self.symmetric = not graph.directed or settings["direction"] == "both"
        self._by_class = len(graph) >= _BIG and not settings["carry"]
        low, high = _SAFE_WEIGHTS
        if graph.weighted and (self.reads.data.min(initial=1) < low or self.reads.data.max(initial=1) > high):
            self.reads, self.symmetric = _relative(self.reads), False
            self.notes.append("The weights are extreme, so each node's are divided by its largest.")
        if settings["carry"] and settings["schedule"] == "simultaneous":
            self.notes.append("Rounded beliefs that update simultaneously can cycle. Exact ones converge.")
        if not graph.known.any():
            self.notes.append("No node is known, so there is nothing to spread.")

    def start(self) -> State:
        count = len(self.graph.classes)
        uniform = np.full((len(self.graph), count), 1 / count, order="F" if self._by_class else "C")
        return {"beliefs": self.clamp(self._carried(uniform))}

    def rule(self, nodes: Ints) -> Update:
        counts = self.reads.indptr[nodes + 1] - self.reads.indptr[nodes]
        nodes = nodes[counts > 0]  # the rest have nothing to read
        rows = self.reads[nodes]
        total = np.add.reduceat(rows.data, rows.indptr[:-1])
        by_neighbour = _HUGE <= len(self.graph) <= 16 * rows.nnz  # the same sums, but the beliefs stream from memory
        weights = rows.tocsc().tocoo() if by_neighbour else rows

        def update(old: State, new: State) -> None:
            average = ((weights @ old["beliefs"]).T / total).T
            new["beliefs"][nodes] = self._carried(np.minimum(average, 1))

        return update

    def sweep(self, order: Ints, simultaneous: bool) -> Update:
        if self.settings["carry"]:
            return super().sweep(order, simultaneous)
        most = _FEW_BLOCKS + self.reads.nnz // _BLOCK_LINKS
        blocks = [order] if simultaneous else levels(self.graph.undirected, order, most)
        # A long chain has a block for every node. The rule is linear, so one triangular solve does them all.
        update = triangular_sweep(self.reads, order) if blocks is None else self.in_blocks(blocks)
        return _class_by_class(update) if self._by_class else update

    def limit(self, beliefs: Floats | None = None) -> Floats | None:
        if self.settings["carry"]:
            return None
        free = self._reached & ~self.graph.known
        return harmonic.solve(self.reads, free, self.start()["beliefs"], self.symmetric, beliefs)

    def reached(self) -> Bools | None:
        return self._reached if len(self.graph.classes) == 1 else None

    @cached_property
    def _reached(self) -> Bools:
        return harmonic.reaches(self.reads, self.graph.known)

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
        sentence = self._sentence(node, terms, belief, moment.solved)
        line = 3 if moment.solved else 2
        return Explanation(sentence, "average", classes, belief, terms, [sum(weights)], line)

    def _sentence(self, node: int, terms: list[Term], belief: list[float], solved: bool) -> str:
        name, weights = self.graph.name(node), [term.weight for term in terms]
        whom = "its one neighbour" if len(terms) == 1 else f"its {len(terms)} neighbours"
        whom += ", each counted by its weight" if len(set(weights)) > 1 else ""
        if solved:
            what = whom if len(terms) == 1 else f"the average of {whom}"
            sentence = f"This is the limit, solved directly: node {name} equals {what}."
        else:
            sentence = f"Node {name} {'copies' if len(terms) == 1 else 'averages'} {whom}."
        if not self._reached[node]:
            return f"{sentence} No known node reaches it, so it stays undecided."
        decimals = self.settings["carry"]
        if decimals:
            exact = np.average([term.values for term in terms], axis=0, weights=weights)
            moved = np.flatnonzero(np.abs(exact - belief) > 1e-9)
            if len(moved):
                column = moved[0]
                sentence += (
                    f" P({self.graph.classes[column]}) comes to {number(float(exact[column]), decimals + 2)},"
                    f" carried as {belief[column]:.{decimals}f}."
                )
        return sentence

    def _carried(self, beliefs: Floats) -> Floats:
        """Round half up, if asked. With two classes one carries the first and takes the other from 1."""
        if not self.settings["carry"]:
            return beliefs
        scale = 10.0 ** self.settings["carry"]
        rounded: Floats = np.floor(beliefs * scale + (0.5 + 1e-9)) / scale
        if beliefs.shape[1] == 2:
            rounded[:, 1] = np.round(1 - rounded[:, 0], self.settings["carry"])
        return rounded


def _class_by_class(update: Update) -> Update:
    """The same update for each class by itself, several at a time: no class's average reads another class."""

    def update_each(old: State, new: State) -> None:
        columns = zip(old["beliefs"].T, new["beliefs"].T, strict=True)
        each(lambda pair: update({"beliefs": pair[0]}, {"beliefs": pair[1]}), columns)

    return update_each


def _reads(graph: Graph, direction: str) -> Sparse:
    """Row v holds the weights of the neighbours that v reads."""
    if direction == "both" or not graph.directed:
        return graph.undirected
    return graph.adjacency if direction == "outgoing" else graph.adjacency.T.tocsr()


def _relative(reads: Sparse) -> Sparse:
    """Each row over its largest weight, which changes no average."""
    relative, rows = reads.copy(), row_of_entry(reads)
    relative.data = np.minimum(reads.data, np.finfo(float).max)  # reciprocal arcs can add up to infinity
    relative.data = np.maximum(relative.data / relative.max(axis=1).toarray()[rows], 1e-300)
    return relative
