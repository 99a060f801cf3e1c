"""Who updates when: the order of an iteration, and the blocks that can update together."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.csgraph import dijkstra

from beliefscope.core.arrays import Ints, Sparse, csr_array, entries, row_of_entry
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph

_PEELED = 100  # levels found one by one, which is the faster way while they are few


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
        raise InputError(f"A schedule lists each unknown node once, but node '{graph.nodes[wrong[0]]}' {fault}.")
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
    own = rank.repeat(np.diff(neighbours.indptr))
    forward = np.flatnonzero((own >= 0) & (own < rank.take(neighbours.indices)))
    ends = np.searchsorted(forward, neighbours.indptr).astype(neighbours.indptr.dtype)
    later = csr_array((np.ones(len(forward)), neighbours.indices[forward], ends), shape=(size, size))
    waiting = np.bincount(later.indices, minlength=size)
    blocks: list[Ints] = []
    ready = np.sort(order[waiting[order] == 0])
    while len(ready) and len(blocks) < _PEELED:
        if len(blocks) == most:
            return None
        blocks.append(ready)
        released, times = np.unique(later.indices[entries(later, ready)], return_counts=True)
        waiting[released] -= times
        ready = released[waiting[released] == 0]
    if not len(ready):
        return blocks
    rows = np.sort(order)
    level = _longest_chains(later, rank)[rows]
    if most is not None and level.max() >= most:
        return None
    return np.split(rows[np.argsort(level, kind="stable")], np.cumsum(np.bincount(level))[:-1])


def _longest_chains(later: Sparse, rank: Ints) -> Ints:
    """The most links on any chain that ends at each node, by one search for shortest paths.

    Let a link cost twice the places that it moves on, less 1, and let a source lie before the first place.
    All paths from it to a node then cost the same but for their number of links, so the longest is cheapest.
    """
    size, place = len(rank), rank.astype(np.int64) + 1
    rows = np.flatnonzero(place).astype(later.indices.dtype)
    moves = np.append(place[later.indices] - place[row_of_entry(later)], place[rows])
    ends = np.append(later.indptr, len(moves)).astype(later.indptr.dtype)
    costs = csr_array((2.0 * moves - 1, np.append(later.indices, rows), ends), shape=(size + 1, size + 1))
    cheapest = dijkstra(costs, indices=[size], min_only=True)[:size]
    return np.maximum(2 * place - cheapest - 1, 0).astype(np.int64)
