"""The baseline: classify each node by its own features, and ignore the links.

P(v) = phi1(f_v)
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from beliefscope.core.arrays import Bools, Floats
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import Graph
from beliefscope.core.method import Method
from beliefscope.core.options import SEED
from beliefscope.core.state import Moment, State
from beliefscope.learning.classifiers import CLASSIFIER, TRAINING, WEIGHTS, feature_beliefs
from beliefscope.learning.classifiers.explaining import explain_phi1, feature_cells


class Features(Method):
    name = "features"
    title = "Features alone"
    summary = "Each node is classified by its own features. The links are ignored."
    group = "Classifiers"
    when = "Use it as the baseline, to see what the links add."
    formula = r"P(Y_v) = \phi_1(f_v)"
    pseudocode = ("train φ1 on the features f of the known nodes", "P(v) ← φ1(f), for each unknown node v")
    options = (CLASSIFIER, TRAINING, WEIGHTS, SEED)
    place = 5
    iterates = False

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        self.phi1 = feature_beliefs(graph, **settings)
        self.notes += self.phi1.notes
        if not self.phi1.width:
            self.notes.append("The graph has no features, so no node gets a prediction.")

    def start(self) -> State:
        return {"beliefs": self.clamp(self.phi1.beliefs.copy())}

    def reached(self) -> Bools | None:
        return self.graph.known | np.bool_(self.phi1.model is not None)

    def explain(self, node: int, moment: Moment) -> Explanation:
        return explain_phi1(self.phi1, node, moment.after["beliefs"][node], line=1)

    def cells(self, moment: Moment) -> Mapping[str, Floats]:
        return feature_cells(self.graph)
