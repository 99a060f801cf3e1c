"""What the methods that spread scores have in common: the matrix S, and how scores become beliefs."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.explanation import Explanation, Term
from beliefscope.core.graph import Graph
from beliefscope.core.method import Method
from beliefscope.core.options import Option
from beliefscope.core.record import Record
from beliefscope.core.reductions import normalised
from beliefscope.core.sparse import Sparse, reaches
from beliefscope.learning.classifiers import FeatureBeliefs
from beliefscope.learning.start import links_mislead

ALPHA = Option(
    "alpha", "Alpha", "float", 0.8, "The share of a score that comes from the neighbours.", high=0.99, step=0.01
)


def symmetric_weights(edges: Sparse, degree: Floats) -> Floats:
    """S: each weight over the root of its two ends' degrees."""
    root = np.sqrt(degree)
    weights: Floats = edges.data / root.repeat(np.diff(edges.indptr)) / root[edges.indices]
    return weights


def unless_misled(method: Method, option: str, usual: float, phi1: FeatureBeliefs | None) -> Any:
    """An option that says how much to average: as it is set, else `usual`, or 0 if `phi1` does better without links."""
    if method.settings[option] is not None:
        return method.settings[option]
    if phi1 is None or phi1.model is None or not links_mislead(method.graph, phi1.held_out, phi1.seed):
        return usual
    method.chosen[option] = 0
    method.notes.append(
        f"On known nodes hidden as a test, the neighbours misled the classifier, so the run takes {option} = 0 and "
        f"ignores the links. Set it to {usual} to see what averaging does here."
    )
    return 0


class ScoringMethod(Method):
    """Every node has a score for each class, which its rule reads as `u.score`, over an edge of weight `u.s`."""

    clamped = False

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        self.alpha: float = settings["alpha"]
        self.edge_tables = {"s": symmetric_weights(self.reads, self.reads.sum(axis=1))}

    def belief_from(self, scores: Floats, rows: int | Ints | slice = slice(None)) -> Floats:
        """Negative scores count as 0, and a node with none is undecided. A known node keeps its class."""
        counted = np.where(self.graph.known[rows, None], self.votes[self.graph.labels[rows]], np.maximum(scores, 0))
        return normalised(counted + (counted @ np.ones((counted.shape[-1], 1)) == 0))

    def reached(self) -> Bools | None:
        return reaches(self.reads, self.graph.known) if len(self.graph.classes) == 1 else None

    def as_spread(
        self, record: Record, what: str, anchor: str, outcome: str = "Its belief is the score, normalised."
    ) -> Explanation:
        """One node's `spread`, term by term."""
        node = record.node
        terms = [Term(u.name, u.score.tolist(), self.alpha * u.s, u.row, "α S") for u in record.neighbours]
        own = Term(anchor, node.anchor.tolist(), 1 - self.alpha, note="1 − α")
        outcome = "It is known, so it keeps its class." if node.known else outcome
        return record.as_sum(
            f"Node {node.name} mixes its neighbours' {what} with its own {anchor}. {outcome}", [own, *terms]
        )
