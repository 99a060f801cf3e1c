"""Correct and Smooth: spread a classifier's errors to correct it, and then spread the corrected scores.

    errors     E_v = alpha * sum_u S[v,u] * E_u + (1 - alpha) * (Y_v - Z_v)     Y - Z is 0 unless v is known
    correct    G_v = Z_v + scale * E_v, or Y_v if v is known
    smooth     F_v = alpha * sum_u S[v,u] * F_u + (1 - alpha) * G_v

Z is the priors: even for a known node, what the classifier says of it. Neighbours tend to share a classifier's
mistakes, as they share their classes (Huang and others, 2021).
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.explanation import Explanation, Term
from beliefscope.core.graph import Graph
from beliefscope.core.method import Phase
from beliefscope.core.node import Node
from beliefscope.core.options import MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE, Option
from beliefscope.core.record import Record
from beliefscope.core.state import Moment, State
from beliefscope.learning.classifiers import CLASSIFIER, TRAINING, WEIGHTS
from beliefscope.methods.parts.network import Priors
from beliefscope.methods.parts.potentials import PRIORS
from beliefscope.methods.parts.scores import ALPHA, ScoringMethod, unless_misled
from beliefscope.methods.spreading import spread

ERRORS, CORRECT, SMOOTH = range(3)
SCALE = Option("scale", "Scale", "float", 1.0, "What the errors are multiplied by to correct.", high=10, step=0.1)
_ALPHA = replace(ALPHA, default=None, unset=f"{ALPHA.default}, or 0 where the links mislead")


class CorrectSmooth(ScoringMethod):
    name = "correct-smooth"
    title = "Correct and Smooth"
    summary = "A classifier's errors spread from the known nodes and correct it. Then the corrected scores spread."
    group = "Averaging"
    when = "Use it to improve a classifier that you already have, where neighbours are alike."
    formula = (
        r"E \leftarrow \alpha S E + (1 - \alpha)(Y - Z)"
        "\n" r"G = Z + \text{scale} \cdot E, \text{ or } Y \text{ if known}"
        "\n" r"F \leftarrow \alpha S F + (1 - \alpha)\, G"
    )  # fmt: skip
    pseudocode = (
        "error E ← class Y − prior Z if known, else 0",
        "spread E until it is still",
        "G ← Z + scale × E, or Y if known",
        "spread G until it is still",
    )
    options = (SCHEDULE, _ALPHA, SCALE, PRIORS, CLASSIFIER, TRAINING, WEIGHTS, MAX_ITERATIONS, TOLERANCE, SEED)
    place = 3
    phases = (Phase("Spreading the errors", line=1), Phase("Correcting", 1, line=2), Phase("Smoothing"))

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        priors = Priors(graph, settings)
        self.scale: float = settings["scale"]
        self.alpha = unless_misled(self, "alpha", ALPHA.default, None if len(priors.rows) else priors.phi1)
        self.prior = priors.without_sizes() if self.alpha else priors.over(priors.phi1.beliefs)
        self.notes += priors.notes

    def start(self) -> State:
        errors = (self.votes[self.graph.labels] - self.prior) * self.graph.known[:, None]
        return {"beliefs": self.belief_from(self.prior), "scores": errors, "anchors": errors.copy()}

    def corrected(self, node: Node, error: Floats) -> Floats:
        return np.where(node.known, self.votes[self.graph.labels[node.row]], node.prior + self.scale * error)

    def rule(self, node: Node) -> Any:
        return self.corrected(node, node.score) if node.phase == CORRECT else spread(node, self.alpha)

    def keep(self, node: Node, value: Floats) -> State:
        beliefs = self.belief_from(node.prior if node.phase == ERRORS else value, node.row)
        return {"scores": value, "beliefs": beliefs} | ({"anchors": value} if node.phase == CORRECT else {})

    def signed(self, moment: Moment) -> Floats | None:
        return moment.after["scores"] if moment.phase == ERRORS else None

    def explain(self, node: int, moment: Moment) -> Explanation:
        record = Record(self, moment, node)
        name, known, prior = record.node.name, record.node.known, record.node.prior.tolist()
        y = Term("Y", self.votes[self.graph.labels[node]].tolist(), note="its class")
        if moment.iteration == 0 and not known:
            return record.starting(", and with no error")
        if moment.iteration == 0:
            sentence = f"Node {name} is known, so its error is its class less its prior."
            return replace(record.as_sum(sentence, [y, Term("Z", prior, -1, note="prior")]), line=0)
        if moment.phase == ERRORS:
            return replace(self.as_spread(record, "errors", "Y − Z", "Its belief waits for the correction."), line=1)
        if moment.phase == SMOOTH:
            return replace(self.as_spread(record, "scores", "G"), line=3)
        terms = [Term("Z", prior, note="prior"), Term("E", record.node.score.tolist(), self.scale, note="error")]
        does = "is known, so its score is reset to its class" if known else "adds its error to its prior"
        return replace(record.as_sum(f"Node {name} {does}.", [y] if known else terms), line=2)
