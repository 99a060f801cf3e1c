"""Iterative classification: two classifiers, the second of which also reads the neighbours' labels.

    start     P(v) = phi1(f_v)
    repeat    P(v) = phi2(f_v, z_v)        z_v sums up the labels that v's neighbours have now

A node's label is its likeliest class; a tied node has none. Nothing is retrained (Leskovec, CS224W,
lecture 5.2).
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.method import Method, Moment, State, Update
from beliefscope.core.options import MAX_ITERATIONS, SCHEDULE, SEED
from beliefscope.core.predictions import decide
from beliefscope.learning.classifiers import CLASSIFIER, TRAINING, WEIGHTS, explaining, feature_beliefs
from beliefscope.learning.classifiers.phi2 import Phi2
from beliefscope.learning.classifiers.relabelling import in_turn
from beliefscope.learning.classifiers.summaries import SUMMARY
from beliefscope.solvers import harmonic


class Iterative(Method):
    name = "iterative"
    title = "Iterative classification"
    summary = "One classifier labels each node by its features; a second relabels it by its neighbours too."
    formula = "P(v) = φ2(f, z), where z sums up the neighbours' labels"
    pseudocode = (
        "train φ1 on features f, and φ2 on f and z",
        "label each unknown node with φ1(f)",
        "repeat, for each unknown node v:",
        "    z ← summary of its neighbours' labels",
        "    relabel v with φ2(f, z)",
        "until no label changes",
    )
    options = (SCHEDULE, CLASSIFIER, SUMMARY, TRAINING, WEIGHTS, MAX_ITERATIONS, SEED)
    place = 2
    hard = True

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        self.phi1 = feature_beliefs(
            graph, settings["classifier"], settings["training"], settings["seed"], settings["weights"]
        )
        self.phi2 = Phi2(self.phi1, settings["summary"])
        self.notes += self.phi1.notes + self.phi2.notes
        self.blind = self.phi1.model is None
        """Whether a node's only evidence is its neighbours' labels."""

    def start(self) -> State:
        beliefs = self.clamp(self.phi1.beliefs.copy())
        return {"beliefs": beliefs, "labels": self.graph.labels.copy() if self.blind else decide(beliefs)}

    def relabel(self, nodes: Ints, moment: Moment, new: State) -> None:
        z = self.phi2.summary.read(nodes, moment)
        beliefs = self.phi2.beliefs(nodes, z)
        labels = decide(beliefs)
        if self.blind:
            unreached = ~z.any(axis=1)
            beliefs[unreached], labels[unreached] = 1 / beliefs.shape[1], UNKNOWN
        new["beliefs"][nodes], new["labels"][nodes] = beliefs, labels

    def rule(self, nodes: Ints) -> Update:
        return lambda old, new: self.relabel(nodes, Moment(0, old, old, None), new)

    def sweep(self, order: Ints, simultaneous: bool) -> Update:
        return self.rule(order) if simultaneous else in_turn(self.graph.undirected, order, self.relabel)

    def reached(self) -> Bools | None:
        lone_class = self.blind and len(self.graph.classes) == 1
        return harmonic.reaches(self.graph.undirected, self.graph.known) if lone_class else None

    def explain(self, node: int, moment: Moment) -> Explanation:
        graph, belief = self.graph, moment.after["beliefs"][node]
        if moment.iteration == 0:
            return explaining.explain_phi1(self.phi1, node, belief, line=1)
        z = self.phi2.summary.read(np.array([node]), moment)[0]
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
        parts = np.hsplit(summary.read(np.arange(len(self.graph)), moment), len(summary.parts))
        return explaining.feature_cells(self.graph) | dict(zip(summary.parts, parts, strict=True))
