"""What the methods on the Markov network have in common: its set-up, and how a product is explained."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.explanation import Term
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.method import Method, State
from beliefscope.markov.logs import log
from beliefscope.markov.possible import check_neighbours
from beliefscope.markov.sources import build_network
from beliefscope.solvers import elimination

_PLAIN = 14.0  # numbers between exp(-_PLAIN) and exp(_PLAIN) are shown as they are


class MarkovMethod(Method):
    """A method that infers beliefs from the node potentials phi and the edge potential psi."""

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        super().__init__(graph, settings)
        self.network = build_network(graph, settings, self.notes)
        self.potential = self.network.psi
        """The psi in use, classes x classes, however it was set."""
        if self.network.has_zeros:
            check_neighbours(self.network)
            with contextlib.suppress(elimination.TooTangled):  # a contradiction round a loop, if that is quick
                elimination.log_marginals(self.network, most_nodes=5000, most_cells=2**20)

    def start(self) -> State:
        return {"beliefs": self.clamp(self.network.phi.copy())}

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

    def product(
        self, node: int, rows: Ints, logs: Floats, notes: Sequence[str], last: tuple[Term, Floats] | None = None
    ) -> tuple[list[Term], list[float], str]:
        """The terms and totals of a node's prior times a factor from each of `rows`, given as logarithms.

        `last` is one more term, with its logarithms. The words, if any, say what was rescaled.
        """
        prior, factors = self.network.phi[node], _readable(logs, -1)
        terms = [Term("prior", prior.tolist())]
        terms += [
            Term(self.graph.name(row), values, 1.0, row, note)
            for row, values, note in zip(rows.tolist(), np.exp(factors).tolist(), notes, strict=True)
        ]
        total = log(prior) + factors.sum(axis=0)
        if last:
            terms, total = [*terms, last[0]], total + last[1]
        return terms, shown(total).tolist(), _rescaling("A factor", logs) + _rescaling("The product", total)


def shown(logs: Floats, axis: int | tuple[int, ...] = -1) -> Floats:
    """exp, but with the largest made 1 where the numbers would be too small or large to read."""
    return np.exp(_readable(logs, axis))


def _rescaling(what: str, logs: Floats) -> str:
    tops = logs.max(axis=-1).ravel()
    far = tops[np.abs(tops) >= _PLAIN]
    if not len(far):
        return ""
    return f" {what} is too {'small' if far[0] < 0 else 'large'} to read, so it is rescaled: its largest number is 1."


def _readable(logs: Floats, axis: int | tuple[int, ...]) -> Floats:
    top = logs.max(axis=axis, keepdims=True)
    return np.where(np.abs(top) < _PLAIN, logs, logs - top)
