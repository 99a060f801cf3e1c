"""Max-product: loopy belief propagation, with a maximum in place of the message's sum.

    b_i(y)    ~ phi_i(y) * prod_k m_k→i(y)
    m_i→j(y)  ~ max_y' phi_i(y') * prod_{k != j} m_k→i(y') * psi(y', y)

On a tree, b_i(y) is then the score of the best labelling in which i has the class y. So each node's best class belongs
to the most likely labelling, which need not give each node its most likely class (Pearl, 1988).
"""

from typing import Any

import numpy as np

from beliefscope.core.arrays import Ints
from beliefscope.core.graph import UNKNOWN
from beliefscope.core.method import Findings
from beliefscope.core.node import Neighbour, Node
from beliefscope.core.reductions import product
from beliefscope.core.state import State
from beliefscope.core.trace import Trace
from beliefscope.methods.loopy_bp import LoopyBP
from beliefscope.solvers.decoding import break_ties, describe


def message(node: Node, to: Neighbour) -> Any:
    heard = node.prior * product(u.message for u in node.neighbours if u is not to)
    return (heard[:, None] * to.psi).max(axis=0)


class MaxProduct(LoopyBP):
    name = "max-product"
    title = "Max-product"
    summary = "Each node tells each neighbour the best that it can do for each of that neighbour's classes."
    when = "Use it for the one best labelling of the whole graph, and not for each node's chances."
    formula = (
        r"b_i(y) \propto \phi_i(y) \prod_k m_{k \to i}(y)"
        "\n" r"m_{i \to j}(y) \propto \max_{y'} \psi(y', y)\, \phi_i(y') \prod_{k \ne j} m_{k \to i}(y')"
    )  # fmt: skip
    pseudocode = (
        *LoopyBP.pseudocode[:3],
        "    send each j the largest of that product × ψ, without j's message",
        LoopyBP.pseudocode[4],
    )
    place = 10
    message = staticmethod(message)

    def conclude(self, state: State, predicted: Ints) -> Ints:
        """Tied nodes choose in turn, each given the choices before it, so that together they are a best labelling."""
        assert self.form is not None
        messages = self.form.logs(state["messages"][self.form.slots.sent])
        self._labelling = break_ties(self.network, messages, predicted)
        reached = self.reached()
        return self._labelling if reached is None else np.where(reached, self._labelling, UNKNOWN)

    def findings(self, trace: Trace) -> Findings:
        return describe(self.network, self._labelling, trace.beliefs(), trace.status == "converged")
