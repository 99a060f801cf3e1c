"""Who updates when: the order of an iteration, and the blocks that can update together."""

from collections.abc import Sequence

import numpy as np

from beliefscope.arrays import Ints, Sparse, csr_array, entries, row_of_entry
from beliefscope.errors import InputError
from beliefscope.graph import Graph


class Schedule:
    """The order in which each iteration updates the unknown nodes."""

    def __init__(self, graph: Graph, choice: str | Sequence[str] = "in-order", seed: int = 0) -> None:
        self.simultaneous = choice == "simultaneous"
        self.random = choice == "random"
        self._seed = seed
        self._order = np.flatnonzero(~graph.known) if isinstance(choice, str) else _listed(graph, choice)

    def __len__(self) -> int:
        """The number of steps in an iteration."""
        return len(self._order)

    def order(self, iteration: int) -> Ints:
        """The rows that this iteration updates, first to last."""
        if self.random:
            return np.random.default_rng([self._seed, iteration]).permutation(self._order)
        return self._order


def _listed(graph: Graph, nodes: Sequence[str]) -> Ints:
    """The rows of an explicit list. Known nodes in it are passed over, since they never update."""
    rows = np.array([graph.row(node) for node in nodes], dtype=np.int64)
    times = np.bincount(rows, minlength=len(graph))
    wrong = np.flatnonzero((times != 1) & ~graph.known)
    if len(wrong):
        fault = "is missing" if times[wrong[0]] == 0 else "is repeated"
        raise InputError(
            f"A schedule lists each unknown node once, but node '{graph.nodes[wrong[0]]}' {fault}."
        )
    return rows[~graph.known[rows]]


def ranks(order: Ints, size: int) -> Ints:
    """Each node's place in the order, and -1 for the nodes that are not in it."""
    rank = np.full(size, -1, dtype=np.int32)
    rank[order] = np.arange(len(order), dtype=np.int32)
    return rank


def levels(neighbours: Sparse, order: Ints, most: int | None = None) -> list[Ints] | None:
    """Split an order into blocks that give exactly the result of updating one node at a time.

    A node joins the first block after those of all its earlier neighbours, so no two nodes of a block
    are neighbours. `neighbours` is symmetric. Gives None if that takes more than `most` blocks.
    """
    size = neighbours.shape[0]
    rank = ranks(order, size)
    own, other = rank[row_of_entry(neighbours)], rank[neighbours.indices]
    forward = (own >= 0) & (own < other)
    ends = np.concatenate([[0], np.cumsum(forward)])[neighbours.indptr]
    later = csr_array((np.ones(ends[-1]), neighbours.indices[forward], ends), shape=(size, size))
    waiting = np.bincount(later.indices, minlength=size)
    blocks: list[Ints] = []
    ready = np.sort(order[waiting[order] == 0])
    while len(ready):
        if len(blocks) == most:
            return None
        blocks.append(ready)
        released, times = np.unique(later.indices[entries(later, ready)], return_counts=True)
        waiting[released] -= times
        ready = released[waiting[released] == 0]
    return blocks
