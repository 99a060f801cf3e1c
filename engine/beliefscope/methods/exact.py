"""The true marginals of the Markov network, which `ica`, `mean-field` and `loopy-bp` approximate.

P(y_i = y) ~ the sum, over all labellings with y_i = y, of prod_i phi_i(y_i) * prod_{edges ij} psi(y_i, y_j)
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from beliefscope.core.errors import InputError
from beliefscope.core.explanation import Explanation, Term
from beliefscope.core.graph import Graph
from beliefscope.core.method import Moment, State
from beliefscope.core.options import SEED
from beliefscope.markov.base import MarkovMethod
from beliefscope.markov.logs import log_normalised, softmax
from beliefscope.markov.options import NETWORK
from beliefscope.solvers.elimination import TooTangled, log_marginals


class Exact(MarkovMethod):
    name = "exact"
    title = "Exact marginals"
    summary = "The true answer, from every possible labelling. Only for graphs with few loops."
    formula = "P(y) ∝ Σ over all labellings of Π φ · Π ψ"
    pseudocode = (
        "score each labelling by the product of every φ and ψ",
        "P(i = y) ← the share of the score where i is y",
    )
    options = (*NETWORK, SEED)
    place = 6
    iterates = False

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        try:
            self._logs = log_marginals(self.network)
        except TooTangled as reason:
            raise InputError(
                f"This graph is too large for exact marginals: {reason}. Use loopy-bp, or make more nodes known."
            ) from None

    def start(self) -> State:
        beliefs, unknown = super().start()["beliefs"], ~self.graph.known
        beliefs[unknown] = softmax(self._logs[unknown])
        return {"beliefs": beliefs}

    def explain(self, node: int, moment: Moment) -> Explanation:
        graph, network = self.graph, self.network
        rows, belief = network.neighbours(node), moment.after["beliefs"][node].tolist()
        known = np.flatnonzero(graph.known[rows])
        notes = [f"known {graph.classes[label]}" for label in graph.labels[rows[known]].tolist()]
        sentence, others = f"Node {graph.name(node)} has no unknown neighbour, so its marginal is one product.", None
        if len(known) < len(rows):
            own = network.evidence[node]
            rest = log_normalised(self._logs[[node]] - np.where(own > -np.inf, own, 0))[0]
            others = Term("all other nodes", np.exp(rest).tolist(), note="summed over their labellings"), rest
            sentence = f"Node {graph.name(node)}'s true marginal counts every labelling of the other nodes."
        told = network.from_known(network.span(node).start + known)
        terms, totals, rescaled = self.product(node, rows[known], told, notes, others)
        return Explanation(sentence + rescaled, "product", graph.classes, belief, terms, totals, line=1)
