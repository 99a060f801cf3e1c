"""What the methods on the Markov network have in common: its set-up, and some words."""

import contextlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from beliefscope.core.arrays import Bools, Ints
from beliefscope.core.blocks.messages import Form, quickest_form
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.record import Record
from beliefscope.learning.start import PRIORS
from beliefscope.methods.parts.learner import Learner
from beliefscope.methods.parts.network import build_network
from beliefscope.solvers import elimination
from beliefscope.solvers.possible import check_neighbours


class MarkovMethod(Learner):
    """A method that infers beliefs from the node potentials phi and the edge potential psi."""

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        choice = settings.get("start") or (None if self.uses_psi() else PRIORS)
        self.network, learned, start, self.notes = build_network(graph, settings, choice)
        self.learned = learned and self.in_blocks  # a user's code is never run ahead
        self.start_from(start)
        self.potential = self.network.psi
        """The psi in use, classes x classes, however it was set."""
        self.prior = self.network.phi
        self.form = quickest_form(self.network) if self.message and self.in_blocks else Form(self.network)
        if self.network.has_zeros:
            check_neighbours(self.network)
            with contextlib.suppress(elimination.TooTangled):  # a contradiction round a loop, if that is quick
                elimination.log_marginals(self.network, most_nodes=5000, most_cells=2**20)

    def uses_psi(self) -> bool:
        """Whether there is a rule that passes something through psi. Any other starts from the priors."""
        return self.iterates

    def reached(self) -> Bools | None:
        return self.network.reached

    def undecided_notes(self, predicted: Ints, capped: bool) -> list[str]:
        """Why whole regions end with no prediction. A tie beside a decided node needs no note."""
        edges, reached, decided = self.network.edges, self.reached(), predicted != UNKNOWN
        apart = np.zeros_like(decided) if reached is None else ~reached
        far = ~decided & ~apart & (edges @ decided == 0) & (np.diff(edges.indptr) > 0)
        fading = "The evidence there is evenly balanced, or has faded too far to be told from a tie"
        fading += ", or the run stopped too soon" if capped else ""
        reasons = [
            (apart, "with no path to a known node, or to a prior that favours a class"),
            (far, f"with no decided neighbour. {'No label has reached that far' if self.hard else fading}"),
        ]
        return [
            f"No prediction for {count:,} node{'s' * (count > 1)} {why}."
            for nodes, why in reasons
            if (count := int(nodes.sum()))
        ]


def multiplies(record: Record, one: str, many: str) -> str:
    """The start of a sentence on what a node multiplies its prior by. `many` has a place for the count."""
    name, count = record.node.name, len(record.neighbours)
    if not count:
        return f"Node {name} has no neighbour, so it keeps its prior"
    return f"Node {name} multiplies its prior by {one if count == 1 else many.format(count)}"
