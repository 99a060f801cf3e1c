"""ICA, Sen and Getoor's name for Besag's iterated conditional modes: neighbours pass hard labels.

    b_i(y) ~ phi_i(y) * exp(sum_j w[y, y_j])        y_j: neighbour j's current label

A node then takes its best class as its label. A neighbour with no label yet adds nothing, and a tied node
keeps its label. Unlike `iterative`, there is no second classifier: the edge potential does its work.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import UNKNOWN
from beliefscope.core.node import Neighbour, Node
from beliefscope.core.options import MAX_ITERATIONS, SCHEDULE, SEED
from beliefscope.core.predictions import decide
from beliefscope.core.record import Record
from beliefscope.core.reductions import total
from beliefscope.core.state import Moment
from beliefscope.learning.start import START
from beliefscope.methods.parts.markov import MarkovMethod, multiplies
from beliefscope.methods.parts.potentials import NETWORK


def belief(node: Node) -> Any:
    """A vote is 1 for the neighbour's label and 0 elsewhere, so it picks that column of w."""
    return node.prior * np.exp(total(u.w @ u.vote for u in node.neighbours))


class ICA(MarkovMethod):
    name = "ica"
    title = "ICA"
    summary = "Each node weighs its neighbours' hard labels, and takes the best class as its own label."
    group = "Markov networks"
    when = "Use it for a quick answer in hard labels, whether like or unlike nodes link."
    formula = r"b_i(y) \propto \phi_i(y) \prod_j \psi(y, y_j)" "\n" r"y_j \text{ is neighbour } j\text{'s label}"
    pseudocode = (
        "label each unknown node by its prior φ",
        "repeat, for each unknown node i:",
        "    b(i) ← φ(i) × ψ(·, label) for each neighbour",
        "    label(i) ← the best class in b(i)",
        "until no label changes",
    )
    options = (SCHEDULE, *NETWORK, START, MAX_ITERATIONS, SEED)
    place = 7
    hard = True
    rule = staticmethod(belief)

    def explain(self, node: int, moment: Moment) -> Explanation:
        record, label = Record(self, moment, node), int(moment.after["labels"][node])
        name = self.graph.classes[label]
        if moment.iteration == 0:
            return record.starting(", so it has no label yet" if label == UNKNOWN else f", so its label is {name}")
        does = multiplies(
            record, "a factor for its neighbour's label", "a factor for each of its {} neighbours' labels"
        )
        said = record.as_product(f"{does}.", self._note, line=2)
        if label == UNKNOWN:
            outcome = "It is tied, so it still has no label."
        elif decide(np.array(record.belief)) == UNKNOWN:
            outcome = f"It is tied, so it keeps the label {name}."
        else:
            outcome = f"Its label {'stays' if label == record.node.label else 'becomes'} {name}."
        return replace(said, sentence=f"{said.sentence} {outcome}")

    def _note(self, u: Neighbour) -> str:
        kind = "known" if u.known else "tied, keeps" if decide(u.belief) == UNKNOWN else "label"
        return "no label yet" if u.label == UNKNOWN else f"{kind} {self.graph.classes[u.label]}"
