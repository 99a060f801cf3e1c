"""Mean field: neighbours pass soft beliefs.

    b_i(y) ~ phi_i(y) * exp(sum_j sum_y' w[y, y'] * b_j(y'))

Each step picks the b_i that makes the free energy least while the others stand still. So one node at a time
it always settles, though perhaps in a local minimum.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from beliefscope.core.explanation import Explanation, number, tex
from beliefscope.core.graph import UNKNOWN
from beliefscope.core.node import Neighbour, Node
from beliefscope.core.options import DAMPING, MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE
from beliefscope.core.predictions import decide
from beliefscope.core.record import Record
from beliefscope.core.reductions import total
from beliefscope.core.state import Moment
from beliefscope.learning.start import START
from beliefscope.methods.parts.markov import MarkovMethod, multiplies
from beliefscope.methods.parts.potentials import NETWORK


def belief(node: Node) -> Any:
    return node.prior * np.exp(total(u.w @ u.belief for u in node.neighbours))


class MeanField(MarkovMethod):
    name = "mean-field"
    title = "Mean field"
    summary = "Each node weighs its neighbours' soft beliefs."
    group = "Markov networks"
    when = "Use it for soft beliefs that always settle, though they come out too sure."
    formula = r"b_i(y) \propto \phi_i(y) \prod_j \prod_{y'} \psi(y, y')^{\,b_j(y')}"
    pseudocode = (
        "start each unknown node at its prior φ",
        "repeat, for each unknown node i:",
        "    b(i) ← φ(i) × ψ to the power b(j), for each neighbour j",
        "until no belief changes",
    )
    options = (SCHEDULE, *NETWORK, START, DAMPING, MAX_ITERATIONS, TOLERANCE, SEED)
    place = 8
    rule = staticmethod(belief)

    def explain(self, node: int, moment: Moment) -> Explanation:
        record = Record(self, moment, node)
        if moment.iteration == 0:
            return record.starting()
        does = multiplies(
            record, "a factor for its neighbour's belief", "a factor for each of its {} neighbours' beliefs"
        )
        said = record.as_product(f"{does}.", self._note, line=2)
        u = next((u for u in record.neighbours if not u.known), None)
        if u is None or len(said.classes) > 3 or not self.network.alike or self.network.has_zeros:
            return said
        powers = r" \times ".join(f"{{{tex(psi)}}}^{{{tex(b)}}}" for psi, b in zip(u.psi[0], u.belief, strict=True))
        return replace(
            said,
            sentence=f"{said.sentence} Node {u.name}'s for {said.classes[0]} is worked out below.",
            working=[rf"{powers} \approx {tex(said.terms[1 + u.place].values[0])}"],
        )

    def _note(self, u: Neighbour) -> str:
        best = int(decide(u.belief))
        name = self.graph.classes[best]
        return (
            f"known {name}"
            if u.known
            else "undecided"
            if best == UNKNOWN
            else f"P({name}) = {number(u.belief[best], 2)}"
        )
