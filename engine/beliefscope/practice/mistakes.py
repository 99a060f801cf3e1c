"""The usual mistakes. Each is a small variant of a method's rule, which is run to see what it gives."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from beliefscope.core.node import Neighbour, Node
from beliefscope.core.reductions import product, total
from beliefscope.core.state import State
from beliefscope.methods import ica, loopy_bp, mean_field
from beliefscope.methods.relational import Relational


class Mistake(NamedTuple):
    words: str
    variant: Callable[..., Any]


def echo(node: Node, to: Neighbour) -> Any:
    return (node.prior * product(u.message for u in node.neighbours)) @ to.psi


def unpassed(node: Node, to: Neighbour) -> Any:
    return node.prior * product(u.message for u in node.neighbours if u is not to)


_SELF = "You multiplied by the node's last belief, which counts the same evidence again. Start from node.prior."
_PRIOR = "You left out the node's prior."

IN_A_RULE: dict[str, list[Mistake]] = {
    "relational": [
        Mistake(
            "You left out the weights. Each neighbour counts as much as its edge weighs.",
            lambda node: total(u.belief for u in node.neighbours),
        ),
        Mistake(
            "You included the node's own belief. It averages its neighbours alone.",
            lambda node: node.belief + total(u.weight * u.belief for u in node.neighbours),
        ),
        Mistake(
            "You used only the known neighbours. The unknown ones count too, with their current beliefs.",
            lambda node: total(u.weight * u.belief for u in node.neighbours if u.known),
        ),
        Mistake(
            "You counted the neighbours' labels. Average their whole beliefs.",
            lambda node: total(u.weight * u.vote for u in node.neighbours),
        ),
        Mistake(
            "You multiplied the neighbours' beliefs. Add them up.",
            lambda node: product(u.belief for u in node.neighbours),
        ),
    ],
    "ica": [
        Mistake(
            "You used the neighbours' whole beliefs, which is mean field. ICA uses their labels.", mean_field.belief
        ),
        Mistake(
            "You took the label -1 for the last class. A neighbour with no label yet adds nothing.",
            lambda node: node.prior * product(u.psi[u.label] for u in node.neighbours),
        ),
        Mistake(
            "You gave a tied neighbour the first class. Use u.label: a neighbour with none adds nothing.",
            lambda node: node.prior * product(u.psi[u.belief.argmax()] for u in node.neighbours),
        ),
        Mistake(_PRIOR, lambda node: ica.belief(node) / node.prior),
        Mistake(_SELF, lambda node: ica.belief(node) / node.prior * node.belief),
    ],
    "mean-field": [
        Mistake("You used each neighbour's label, which is ICA. Mean field uses its whole belief.", ica.belief),
        Mistake(
            "You averaged ψ by the neighbour's belief. Mean field averages the logarithm of ψ.",
            lambda node: node.prior * product(u.psi @ u.belief for u in node.neighbours),
        ),
        Mistake(
            "You put ψ in the exponent. It is the logarithm of ψ that goes there.",
            lambda node: node.prior * np.exp(total(u.psi @ u.belief for u in node.neighbours)),
        ),
        Mistake(_PRIOR, lambda node: mean_field.belief(node) / node.prior),
        Mistake(_SELF, lambda node: mean_field.belief(node) / node.prior * node.belief),
    ],
    "loopy-bp": [
        Mistake(_PRIOR, lambda node: product(u.message for u in node.neighbours)),
        Mistake(_SELF, lambda node: node.belief * product(u.message for u in node.neighbours)),
        Mistake(
            "You added the messages up. Multiply them.",
            lambda node: node.prior * total(u.message for u in node.neighbours),
        ),
        Mistake(
            "You used the neighbours' beliefs. Use the messages that they sent.",
            lambda node: node.prior * product(u.belief for u in node.neighbours),
        ),
    ],
}

IN_A_MESSAGE: dict[str, list[Mistake]] = {
    "loopy-bp": [
        Mistake("You included the recipient's own message. Leave it out of the product.", echo),
        Mistake("You sent the product itself. It still has to pass through ψ.", unpassed),
        Mistake(_PRIOR, lambda node, to: unpassed(node, to) / node.prior @ to.psi),
        Mistake(
            "You sent the node's belief through ψ. Use its prior times every message but the recipient's.",
            lambda node, to: node.belief @ to.psi,
        ),
    ],
}

IN_A_RULE["gibbs"], IN_A_RULE["max-product"] = IN_A_RULE["ica"][2:], IN_A_RULE["loopy-bp"]
IN_A_MESSAGE["max-product"] = [
    Mistake("You added the terms up, which is loopy BP. Take the largest.", loopy_bp.message),
    Mistake(
        "You included the recipient's own message. Leave it out of the product.",
        lambda node, to: (loopy_bp.belief(node)[:, None] * to.psi).max(axis=0),
    ),
]


class ByHand(Relational):
    """Averaging as a student does it: a node at a time, with nothing normalised afterwards.

    That allows two more mistakes. It also rounds alike on every machine, so a number means one problem everywhere.
    """

    in_blocks = False

    def keep(self, node: Node, value: Any) -> State:
        return {"beliefs": value}


class Misaveraged(ByHand):
    """What the mistakes made by hand share.

    A problem is kept only if its mistakes give other answers, which the last bit of a sum can decide. So the order in
    which the six nodes' terms are added is part of what a problem's number means, and must stay as it is.
    """

    def rule(self, node: Node) -> Any:
        groups = (0, 1), (2, 3), (4,), (5,)
        terms = (total(u.weight * u.belief for u in node.neighbours if u.row in group) for group in groups)
        return total(terms) / self.divisor(node)

    def divisor(self, node: Node) -> Any:
        return total(u.weight for u in node.neighbours)


class WrongDivisor(Misaveraged):
    def divisor(self, node: Node) -> int:
        """The number of neighbours for their total weight; or, with no weights, the node itself as well."""
        return len(node.neighbours) + (not self.graph.weighted)


class KnownNodesMove(Misaveraged):
    clamped = False
