"""Who updates when: the order of an iteration."""

from collections.abc import Sequence

import numpy as np

from beliefscope.core.arrays import Bools, Ints
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph


class Schedule:
    """The order in which each iteration updates the unknown nodes."""

    def __init__(
        self, graph: Graph, choice: str | Sequence[str] = "in-order", seed: int = 0, clamped: bool = True
    ) -> None:
        """The known nodes take no turn if they are `clamped`."""
        still = graph.known & clamped
        self.simultaneous = choice == "simultaneous"
        self.random = choice == "random"
        self._seed = seed
        self._order = np.flatnonzero(~still) if isinstance(choice, str) else _listed(graph, choice, still)

    def __len__(self) -> int:
        """The number of steps in an iteration."""
        return len(self._order)

    def order(self, iteration: int) -> Ints:
        """The rows that this iteration updates, first to last."""
        if self.random:
            return np.random.default_rng([self._seed, iteration]).permutation(self._order)
        return self._order


def _listed(graph: Graph, nodes: Sequence[str], still: Bools) -> Ints:
    """The rows of an explicit list, without the `still` nodes. Any other known node that it leaves out goes first."""
    rows = np.array([graph.row(node) for node in nodes], dtype=np.int64)
    times = np.bincount(rows, minlength=len(graph))
    wrong = np.flatnonzero(np.where(graph.known, (times > 1) & ~still, times != 1))
    if len(wrong):
        fault = "is missing" if times[wrong[0]] == 0 else "is repeated"
        raise InputError(f"A schedule lists each unknown node once, but node '{graph.nodes[wrong[0]]}' {fault}.")
    rows = np.append(np.flatnonzero(times == 0), rows)
    return rows[~still[rows]]


def ranks(order: Ints, size: int) -> Ints:
    """Each node's place in the order, and -1 for the nodes that are not in it."""
    rank = np.full(size, -1, dtype=np.int32)
    rank[order] = np.arange(len(order), dtype=np.int32)
    return rank
