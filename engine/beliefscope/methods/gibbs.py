"""Gibbs sampling: each node draws its label by lot, with the chances that ICA would give.

    y_i ~ phi_i(y) * exp(sum_j w[y, y_j])        b_i(y) = the share of i's draws that were y

Once the start is forgotten, the labels are a sample from the network itself, so the shares close in on the exact
marginals. They never stand still, and under a strong psi the labels can be stuck for very long (Geman and Geman, 1984).
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.method import Findings, Phase
from beliefscope.core.node import Neighbour, Node
from beliefscope.core.options import DEFAULT_CAP, MAX_ITERATIONS, SCHEDULE, SEED
from beliefscope.core.record import Record
from beliefscope.core.reductions import normalised
from beliefscope.core.state import Moment, State
from beliefscope.core.trace import Trace
from beliefscope.learning.classifiers.explaining import printable
from beliefscope.learning.flood import until_still
from beliefscope.learning.start import START
from beliefscope.methods import ica
from beliefscope.methods.parts.markov import MarkovMethod, multiplies
from beliefscope.methods.parts.potentials import NETWORK
from beliefscope.methods.parts.sampling import BURN_IN, burn_in, running_means, sampling_error


def draw(node: Node, chances: Floats) -> Any:
    return node.random.choice(chances.shape[-1], p=chances)


class Gibbs(MarkovMethod):
    name = "gibbs"
    title = "Gibbs sampling"
    summary = "Each node draws its label by lot, given its neighbours' labels. Its belief is the tally of its draws."
    group = "Markov networks"
    when = "Use it for nearly exact beliefs on a graph with too many loops for exact marginals."
    formula = r"y_i \sim \phi_i(y) \prod_j \psi(y, y_j)" "\n" r"b_i(y) = \text{the share of draws that were } y"
    pseudocode = (
        "label each unknown node by its prior φ",
        "repeat, for each unknown node i:",
        "    chances ← φ(i) × ψ(·, label) for each neighbour",
        "    draw label(i) by those chances",
        "    after the burn-in, b(i) ← the tally of its draws",
    )
    options = (SCHEDULE, *NETWORK, START, BURN_IN, MAX_ITERATIONS, SEED)
    place = 11
    labelled, ends_as = True, "sampled"
    rule = staticmethod(ica.belief)

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        self.burn_in = burn_in(settings, self.notes)
        self.phases = (Phase("Burn-in", self.burn_in, line=3), Phase("Counting"))

    def start(self) -> State:
        return super().start() | {"counts": np.zeros(self.prior.shape)}

    def keep(self, node: Node, value: Any) -> State:
        """The burn-in's draws are not counted. Until it ends, the belief is the mean of the chances."""
        chances = normalised(value)
        label = draw(node, chances)
        if node.iteration <= self.burn_in:
            return {"labels": label, "beliefs": node.belief + (chances - node.belief) / node.iteration}
        counts = node.count + self.votes[label]
        return {"labels": label, "counts": counts, "beliefs": normalised(counts)}

    def cap(self, trial: Iterator[Floats]) -> int | None:
        """With no priors to hold them, the labels can flood by chance at any time."""
        means = running_means(trial, self.burn_in)
        return self.before_flood(until_still(means) if self.guess is None else means, self.burn_in or DEFAULT_CAP)

    def drawn(self, moment: Moment) -> Ints:
        return moment.after["labels"]

    def cells(self, moment: Moment) -> Mapping[str, Any]:
        tallies: list[Any] = [counts if counts.any() else [] for counts in moment.after["counts"]]
        return {"#": tallies} if printable(len(self.graph.classes)) else {}

    def findings(self, trace: Trace) -> Findings:
        return sampling_error(trace, self.burn_in)

    def explain(self, node: int, moment: Moment) -> Explanation:
        record = Record(self, moment, node)
        if moment.iteration == 0:
            return record.starting()
        label, counts = moment.after["labels"][node], moment.after["counts"][node].astype(int)
        does = multiplies(
            record, "a factor for its neighbour's label", "a factor for each of its {} neighbours' labels"
        )
        said = record.as_product(f"{does}.", self._note, line=2)
        tally = f", as in {counts[label]:,} of its {counts.sum():,} counted draws"
        early = ". The burn-in counts no draw: until it ends, the belief is the mean of the chances"
        drew = f"By those chances it draws {said.classes[label]}{tally if counts.any() else early}."
        return replace(said, sentence=f"{said.sentence} {drew}", form="draw")

    def _note(self, u: Neighbour) -> str:
        kind = "known" if u.known else "label"
        return "no label yet" if u.label == UNKNOWN else f"{kind} {self.graph.classes[u.label]}"
