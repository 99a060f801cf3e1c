"""Graph convolution: average the features in place of the labels, and then classify.

    H_v = S[v,v] * H_v + sum_u S[v,u] * H_u        S[v,u] = A[v,u] / sqrt(d_v * d_u), with a self-loop on every node

H starts as the features. After each layer a logistic regression is trained on the known nodes' H, and gives the
beliefs. This is a graph network with no weights between its layers (SGC: Wu and others, 2019).
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import Graph
from beliefscope.core.method import Method
from beliefscope.core.node import Node
from beliefscope.core.options import SEED, Option
from beliefscope.core.record import Record
from beliefscope.core.reductions import total
from beliefscope.core.state import Moment, State
from beliefscope.learning.classifiers import feature_beliefs
from beliefscope.learning.classifiers.explaining import explain_phi1, printable
from beliefscope.learning.classifiers.linear import Linear
from beliefscope.methods.parts.layers import as_mixture, dense_features
from beliefscope.methods.parts.scores import symmetric_weights, unless_misled

LAYERS = Option(
    "layers", "Layers", "int", None, "How many times each node's features are mixed with its neighbours'.",
    high=100, step=1, unset="2, or 0 where the links mislead",
)  # fmt: skip


def layer(node: Node) -> Any:
    """A node's embedding is its row of H, and its loop is S[v,v]."""
    return node.loop * node.embedding + total(u.s * u.embedding for u in node.neighbours)


class Convolution(Method):
    name = "convolution"
    title = "Graph convolution"
    summary = "Each layer mixes a node's features with its neighbours'. A classifier reads the mixture."
    group = "Averaging"
    when = "Use it where nodes have features, and neighbours are alike. It is the simplest graph network."
    formula = (
        r"H_v \leftarrow S_{v,v} H_v + \sum_u S_{v,u} H_u"
        "\n" r"P(Y_v) = \text{softmax}(b + H_v W)"
    )  # fmt: skip
    pseudocode = (
        "H ← the features",
        "repeat, for each layer:",
        "    H(v) ← its own H mixed with its neighbours'",
        "    train a classifier on the known nodes' H",
    )
    options = (LAYERS, SEED)
    place = 4
    unit, ends_as, schedule = "layer", "finished", "simultaneous"
    clamped = False
    rule = staticmethod(layer)

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        self._features, self.phi1 = dense_features(graph), feature_beliefs(graph, seed=settings["seed"])
        self.notes += self.phi1.notes
        self.layers: int = unless_misled(self, "layers", 2, self.phi1)
        self._classifiers: dict[int, Linear] = {}
        degree: Floats = self.reads.sum(axis=1) + 1
        self._loops, self.edge_tables = 1 / degree, {"s": symmetric_weights(self.reads, degree)}

    def node_table(self, name: str, rows: Ints) -> Any:
        return self._loops[rows] if name == "loop" else super().node_table(name, rows)

    def start(self) -> State:
        return {"beliefs": self.clamp(self.phi1.beliefs.copy()), "embeddings": self._features}

    def cap(self, trial: Iterator[Floats]) -> int:
        return self.layers

    def keep(self, node: Node, value: Floats) -> State:
        return {"embeddings": value}

    def complete(self, moment: Moment) -> None:
        embeddings = moment.after["embeddings"]
        self._classifiers[moment.iteration] = self.phi1.retrained(embeddings)
        moment.after["beliefs"] = self.clamp(self._classifiers[moment.iteration].beliefs(embeddings))

    def reached(self) -> Bools | None:
        return self.graph.known | self.graph.known.any()

    def explain(self, node: int, moment: Moment) -> Explanation:
        if moment.iteration == 0 and self.graph.known[node]:
            return Record(self, moment, node).said(
                f"Node {self.graph.name(node)} is known: the classifier learns from it.", 0
            )
        if moment.iteration == 0:
            return explain_phi1(self.phi1, node, moment.after["beliefs"][node], line=0)
        return replace(as_mixture(Record(self, moment, node), self._classifiers[moment.iteration]), line=2)

    def cells(self, moment: Moment) -> Mapping[str, Floats]:
        return {"H": moment.after["embeddings"]} if printable(self.phi1.width) else {}
