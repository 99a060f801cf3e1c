"""Iterative classification: two classifiers, the second of which also reads the neighbours' labels.

    start     P(v) = phi1(f_v)
    repeat    P(v) = phi2(f_v, z_v)        z_v sums up the labels that v's neighbours have now

A node's label is its likeliest class; a tied node has none. Nothing is retrained (Leskovec, CS224W,
lecture 5.2).
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from beliefscope.core.arrays import Bools, Floats
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.node import Node
from beliefscope.core.options import MAX_ITERATIONS, SCHEDULE, SEED
from beliefscope.core.predictions import decide
from beliefscope.core.record import Record
from beliefscope.core.reductions import total
from beliefscope.core.sparse import reaches
from beliefscope.core.state import Moment, State
from beliefscope.learning.classifiers import CLASSIFIER, TRAINING, WEIGHTS, explaining, feature_beliefs
from beliefscope.learning.classifiers.phi2 import Phi2
from beliefscope.learning.classifiers.summaries import SUMMARY
from beliefscope.learning.start import START
from beliefscope.methods.parts.learner import Learner


class Iterative(Learner):
    name = "iterative"
    title = "Iterative classification"
    summary = "One classifier labels each node by its features; a second relabels it by its neighbours too."
    group = "Classifiers"
    when = "Use it to let any classifier learn what the links mean, with their direction."
    formula = r"P(Y_v) = \phi_2(f_v, z_v)" "\n" r"z_v \text{ sums up the neighbours' labels}"
    pseudocode = (
        "train φ1 on features f, and φ2 on f and z",
        "label each unknown node with φ1(f)",
        "repeat, for each unknown node v:",
        "    z ← summary of its neighbours' labels",
        "    relabel v with φ2(f, z)",
        "until no label changes",
    )
    options = (SCHEDULE, CLASSIFIER, SUMMARY, TRAINING, WEIGHTS, START, MAX_ITERATIONS, SEED)
    place = 6
    hard = True
    checkable = False

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        self.phi1 = feature_beliefs(
            graph, settings["classifier"], settings["training"], settings["seed"], settings["weights"]
        )
        self.phi2 = Phi2(self.phi1, settings["summary"], settings["start"])
        self.notes += self.phi1.notes + self.phi2.notes
        self.prior, self.learned = self.phi1.beliefs, self.phi2.learned
        self.start_from(self.phi2.start)
        self.edge_tables = self.phi2.summary.weights
        self.blind = self.phi1.model is None
        """Whether a node's only evidence is its neighbours' labels."""

    def z(self, node: Node) -> Floats:
        """The labels of a node's neighbours, counted and summed up. A directed graph has a count for each direction."""
        counts = [total(getattr(u, weight) * u.vote for u in node.neighbours) for weight in self.phi2.summary.weights]
        return self.phi2.summary.of(np.stack(np.broadcast_arrays(*counts, self.votes[-1])[:-1], axis=-2))

    def rule(self, node: Node) -> Floats:
        z = self.z(node)
        belief = self.phi2.beliefs(np.atleast_1d(node.row), np.atleast_2d(z)).reshape(*z.shape[:-1], -1)
        return belief * z.any(axis=-1, keepdims=True) if self.blind else belief

    def keep(self, node: Node, value: Floats) -> State:
        """A node with no evidence at all is undecided. Neither it nor a tied node has a label."""
        informed = value.any(axis=-1)
        belief = np.where(informed[..., None], value, 1 / value.shape[-1])
        return {"beliefs": belief, "labels": np.where(informed, decide(belief), UNKNOWN)}

    def reached(self) -> Bools | None:
        lone_class = self.blind and len(self.graph.classes) == 1
        return reaches(self.graph.undirected, self.graph.known) if lone_class else None

    def explain(self, node: int, moment: Moment) -> Explanation:
        graph, belief = self.graph, moment.after["beliefs"][node]
        if moment.iteration == 0 and self.guess is not None:
            return replace(Record(self, moment, node).starting(), line=1)
        if moment.iteration == 0:
            return explaining.explain_phi1(self.phi1, node, belief, line=1)
        z = self.z(Node(self, moment, node))
        if self.blind and not z.any():
            sentence = f"No neighbour of node {graph.name(node)} has a label, so it has none either."
            return Explanation(sentence, "given", graph.classes, belief.tolist(), line=3)
        evidence = "its neighbours' labels" if self.blind else "its features and its neighbours' labels"
        does = explaining.verdict(graph, node, belief, moment.before["labels"][node])
        inputs = explaining.summary_inputs(self.phi2.summary, z, self.phi1.width)
        sentence = f"From {evidence}, φ2 {does}."
        return explaining.explain_model(graph, self.phi2.model, node, inputs, sentence, belief, line=4)

    def cells(self, moment: Moment) -> Mapping[str, Floats]:
        summary = self.phi2.summary
        if not explaining.printable(len(summary.names) // len(summary.parts)):
            return {}
        parts = np.hsplit(
            np.array([self.z(Node(self, moment, row)) for row in range(len(self.graph))]), len(summary.parts)
        )
        return explaining.feature_cells(self.graph) | dict(zip(summary.parts, parts, strict=True))
