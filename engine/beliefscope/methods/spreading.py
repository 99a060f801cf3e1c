"""Label spreading: each node mixes its neighbours' scores with its own known class.

    F_v = alpha * sum_u S[v,u] * F_u + (1 - alpha) * Y_v        S[v,u] = A[v,u] / sqrt(d_v * d_u)

Y_v is 1 for a known node's class, and 0 elsewhere. A known node's score is updated too, so its neighbours can outweigh
a wrong label, and a hub speaks more softly to each neighbour. The belief is the score, normalised (Zhou and others,
2004).
"""

from dataclasses import replace
from typing import Any

from beliefscope.core.arrays import Floats, csr_array
from beliefscope.core.explanation import Explanation
from beliefscope.core.node import Node
from beliefscope.core.options import MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE
from beliefscope.core.record import Record
from beliefscope.core.reductions import total
from beliefscope.core.state import Moment, State
from beliefscope.methods.parts.scores import ALPHA, ScoringMethod
from beliefscope.solvers import diffusion


def spread(node: Node, alpha: float) -> Any:
    """A node's anchor is its row of Y."""
    return alpha * total(u.s * u.score for u in node.neighbours) + (1 - alpha) * node.anchor


class Spreading(ScoringMethod):
    name = "spreading"
    title = "Label spreading"
    summary = "Each node mixes its neighbours' scores with its own known class."
    group = "Averaging"
    when = "Use it where neighbours are alike, but hubs are many or some known classes may be wrong."
    formula = (
        r"F_v = \alpha \sum_u S_{v,u} F_u + (1 - \alpha)\, Y_v"
        "\n" r"S_{v,u} = A_{v,u} / \sqrt{d_v d_u}"
    )  # fmt: skip
    pseudocode = (
        "score F ← Y: 1 for a known class, else 0",
        "repeat, for each node v:",
        "    F(v) ← α × its neighbours' F + (1 − α) × Y(v)",
        "until no score changes",
    )
    options = (SCHEDULE, ALPHA, MAX_ITERATIONS, TOLERANCE, SEED)
    place = 2

    def start(self) -> State:
        y = self.votes[self.graph.labels]
        return {"beliefs": self.belief_from(y), "scores": y, "anchors": y.copy()}

    def rule(self, node: Node) -> Any:
        return spread(node, self.alpha)

    def keep(self, node: Node, value: Floats) -> State:
        return {"scores": value, "beliefs": self.belief_from(value, node.row)}

    def limit(self, beliefs: Floats | None = None) -> Floats | None:
        """Only for `solve`. A run gets there by itself, since each iteration leaves at most alpha of the error."""
        if beliefs is not None:
            return None
        gains = csr_array((self.alpha * self.edge_tables["s"], self.reads.indices, self.reads.indptr), self.reads.shape)
        scores = diffusion.solve(gains, self.votes[self.graph.labels], self.settings["tolerance"])
        return None if scores is None else self.belief_from(scores)

    def explain(self, node: int, moment: Moment) -> Explanation:
        record = Record(self, moment, node)
        if moment.iteration == 0:
            score = "1 for its known class" if self.graph.known[node] else "0 for every class"
            return record.said(f"Node {record.node.name} starts with a score of {score}.", line=0)
        return replace(self.as_spread(record, "scores", "Y"), line=2)
