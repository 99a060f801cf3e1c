"""Mean field: neighbours pass soft beliefs.

    b_i(y) ~ phi_i(y) * exp(sum_j sum_y' w[y, y'] * b_j(y'))

Each step picks the b_i that makes the free energy least while the others stand still. So one node at a time
it always settles, though perhaps in a local minimum.
"""

import numpy as np

from beliefscope.core.arrays import Floats, Ints, put_rows
from beliefscope.core.explanation import Explanation, number
from beliefscope.core.method import Moment, State, Update
from beliefscope.core.options import MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE
from beliefscope.core.predictions import TIE
from beliefscope.markov.blocks import Block
from beliefscope.markov.iteration import MarkovIteration
from beliefscope.markov.logs import softmax
from beliefscope.markov.options import DAMPING, NETWORK


class MeanField(MarkovIteration):
    name = "mean-field"
    title = "Mean field"
    summary = "Each node weighs its neighbours' soft beliefs."
    formula = "b(y) ∝ φ(y) · Π ψ(y,y′)^bⱼ(y′)\nover each neighbour j and class y′"
    pseudocode = (
        "start each unknown node at its prior φ",
        "repeat, for each unknown node i:",
        "    b(i) ← φ(i) × ψ to the power b(j), for each neighbour j",
        "until no belief changes",
    )
    options = (SCHEDULE, *NETWORK, DAMPING, MAX_ITERATIONS, TOLERANCE, SEED)
    place = 4
    passes = "beliefs"

    def block_rule(self, block: Block) -> Update:
        nodes, neighbours = block.nodes, self.links.neighbour[block.slots]
        evidence = self.network.evidence[nodes]  # log phi, and the known neighbours

        def update(old: State, new: State) -> None:
            heard = block.read("beliefs", neighbours, old, new)
            beliefs = softmax(evidence + block.sum(self.network.pulls(block.entries, heard)))
            put_rows(new["beliefs"], nodes, self.damped(beliefs, old["beliefs"], nodes))

        return update

    def explain(self, node: int, moment: Moment) -> Explanation:
        belief = moment.after["beliefs"][node].tolist()
        if moment.iteration == 0:
            return self.starting(node, belief)
        rows = self.network.neighbours(node)
        heard = moment.seen("beliefs", node, rows)
        notes = list(map(self._note, heard.tolist(), self.graph.known[rows].tolist(), strict=False))
        terms, totals, rescaled = self.product(node, rows, self.network.factors(node, heard), notes)
        does = self.multiplies(
            node,
            len(rows),
            "a factor for its neighbour's belief",
            "a factor for each of its {} neighbours' beliefs",
        )
        previous = moment.before["beliefs"][node].tolist() if self.damping else []
        sentence = f"{does}.{self._example(node, rows, heard)}{rescaled}"
        return Explanation(
            sentence, "product", self.graph.classes, belief, terms, totals,
            line=2, damping=self.damping, previous=previous,
        )  # fmt: skip

    def _example(self, node: int, rows: Ints, heard: Floats) -> str:
        """How the first unknown neighbour's factor comes about, if the classes are few enough to spell it out."""
        unknown = np.flatnonzero(~self.graph.known[rows])
        if not len(unknown) or len(self.graph.classes) > 3 or not self.network.alike or self.network.has_zeros:
            return ""
        pairs = zip(self.network.psi[0].tolist(), heard[unknown[0]].tolist(), strict=True)
        powers = "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}".join(f"{psi:.4g}^{number(share, 2)}" for psi, share in pairs)
        return f" Node {self.graph.name(rows[unknown[0]])}'s for {self.graph.classes[0]} is {powers}."

    def _note(self, belief: list[float], known: bool) -> str:
        best = max(belief)
        name = self.graph.classes[belief.index(best)]
        if known:
            return f"known {name}"
        return "undecided" if sum(p > best - TIE for p in belief) > 1 else f"P({name}) = {number(best, 2)}"
