"""What the methods on the Markov network have in common: its set-up, and how a product is explained."""

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from beliefscope.arrays import Bools, Floats, Ints
from beliefscope.explanation import Term
from beliefscope.graph import Graph
from beliefscope.markov import elimination
from beliefscope.markov.logs import log
from beliefscope.markov.possible import check_neighbours
from beliefscope.markov.sources import build_network
from beliefscope.method import Method, State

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

    def product(self, node: int, rows: Ints, logs: Floats, notes: Sequence[str]) -> tuple[list[Term], list[float]]:
        """The terms and totals of a node's prior times a factor from each of `rows`, given as logarithms."""
        prior, logs = self.network.phi[node], _readable(logs, -1)
        terms = [Term("prior", prior.tolist())]
        terms += [
            Term(self.graph.name(row), values, 1.0, row, note)
            for row, values, note in zip(rows.tolist(), np.exp(logs).tolist(), notes, strict=True)
        ]
        return terms, shown(log(prior) + logs.sum(axis=0)).tolist()


def shown(logs: Floats, axis: int | tuple[int, ...] = -1) -> Floats:
    """exp, but with the largest made 1 where the numbers would be too small or large to read."""
    return np.exp(_readable(logs, axis))


def _readable(logs: Floats, axis: int | tuple[int, ...]) -> Floats:
    top = logs.max(axis=axis, keepdims=True)
    return np.where(np.abs(top) < _PLAIN, logs, logs - top)
