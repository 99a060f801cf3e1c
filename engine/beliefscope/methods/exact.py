"""The true marginals of the Markov network, which `ica`, `mean-field` and `loopy-bp` approximate.

P(y_i = y) ~ the sum, over all labellings with y_i = y, of prod_i phi_i(y_i) * prod_{edges ij} psi(y_i, y_j)
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from beliefscope.core.blocks.logs import log_normalised, softmax
from beliefscope.core.errors import InputError
from beliefscope.core.explanation import Explanation, Term
from beliefscope.core.graph import Graph
from beliefscope.core.options import SEED
from beliefscope.core.record import Record
from beliefscope.core.state import Moment, State
from beliefscope.methods.parts.markov import MarkovMethod
from beliefscope.methods.parts.potentials import NETWORK
from beliefscope.solvers.elimination import TooTangled, log_marginals


class Exact(MarkovMethod):
    name = "exact"
    title = "Exact marginals"
    summary = "The true answer, from every possible labelling. Only for graphs with few loops."
    group = "Markov networks"
    when = "Use it on a small graph, to check the others against the truth."
    formula = r"P(Y_i = y) \propto \sum_{\mathbf{y} :\, y_i = y} \prod_k \phi_k(y_k) \prod_{jk} \psi(y_j, y_k)"
    pseudocode = (
        "score each labelling by the product of every φ and ψ",
        "P(i = y) ← the share of the score where i is y",
    )
    options = (*NETWORK, SEED)
    place = 12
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
        graph, network, record = self.graph, self.network, Record(self, moment, node)
        known = [u for u in record.neighbours if u.known]
        told = network.from_known(np.array([record.node.entries.start + u.place for u in known], dtype=int))
        terms = [Term(u.name, (), 1.0, u.row, f"known {graph.classes[graph.labels[u.row]]}") for u in known]
        factors = list(zip(terms, told, strict=True))
        sentence = f"Node {graph.name(node)} has no unknown neighbour, so its marginal is one product."
        if len(known) < len(record.neighbours):
            own = network.evidence[node]
            rest = log_normalised(self._logs[[node]] - np.where(own > -np.inf, own, 0))[0]
            factors.append((Term("all other nodes", (), note="summed over their labellings"), rest))
            sentence = f"Node {graph.name(node)}'s true marginal counts every labelling of the other nodes."
        return record.multiplied(sentence, factors, line=1)
