"""Loopy belief propagation: neighbours pass messages.

    b_i(y)    ~ phi_i(y) * prod_k m_k→i(y)
    m_i→j(y)  ~ sum_y' phi_i(y') * prod_{k != j} m_k→i(y') * psi(y', y)

A message leaves out what its recipient said, so no node hears its own echo, and on a tree the beliefs are
exact. Round a loop the echo returns all the same.
"""

from dataclasses import replace
from typing import Any

from beliefscope.core.explanation import Explanation
from beliefscope.core.node import Neighbour, Node
from beliefscope.core.options import DAMPING, MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE
from beliefscope.core.record import Record
from beliefscope.core.reductions import product
from beliefscope.core.state import Moment
from beliefscope.learning.start import START
from beliefscope.methods.parts.markov import MarkovMethod, multiplies
from beliefscope.methods.parts.potentials import NETWORK


def belief(node: Node) -> Any:
    return node.prior * product(u.message for u in node.neighbours)


def message(node: Node, to: Neighbour) -> Any:
    return (node.prior * product(u.message for u in node.neighbours if u is not to)) @ to.psi


class LoopyBP(MarkovMethod):
    name = "loopy-bp"
    title = "Loopy belief propagation"
    summary = "Each node tells each neighbour what all its other neighbours have told it."
    group = "Markov networks"
    when = "Use it for the best beliefs on a graph with few short loops. On a tree it is exact."
    formula = (
        r"b_i(y) \propto \phi_i(y) \prod_k m_{k \to i}(y)"
        "\n" r"m_{i \to j}(y) \propto \sum_{y'} \psi(y', y)\, \phi_i(y') \prod_{k \ne j} m_{k \to i}(y')"
    )  # fmt: skip
    pseudocode = (
        "start each message uniform, but those from known nodes",
        "repeat, for each unknown node i:",
        "    b(i) ← φ(i) × every message to i",
        "    send each j that product, without j's message, through ψ",
        "until no belief or message changes",
    )
    options = (SCHEDULE, *NETWORK, START, DAMPING, MAX_ITERATIONS, TOLERANCE, SEED)
    place = 9
    rule = staticmethod(belief)
    message = staticmethod(message)

    def explain(self, node: int, moment: Moment) -> Explanation:
        record = Record(self, moment, node)
        if moment.iteration == 0:
            return record.starting()
        sent = record.messages()
        does = multiplies(record, "the message that it holds", "the {} messages that it holds")
        sends = f", then sends {'one' if len(sent) == 1 else len(sent)} of its own" if sent else ""
        return replace(record.as_product(f"{does}{sends}.", self._note, line=2), messages=sent)

    def _note(self, u: Neighbour) -> str:
        return f"known {self.graph.classes[self.graph.labels[u.row]]}" if u.known else "message"
