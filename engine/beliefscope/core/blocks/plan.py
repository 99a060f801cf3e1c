"""Cuts an iteration into blocks that give exactly the result of updating one node at a time.

A node's level is one more than that of its latest earlier neighbour. No two nodes of a level are neighbours, so a
level can update at once. A long path has a level for each node, which would be slow. So thin levels are joined in one
block, which is repeated until it is still: repeat number n is sure to get its first n levels right, and news usually
fades sooner.
"""

import math
from functools import cache, cached_property
from typing import Any

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.schedule import ranks
from beliefscope.core.sparse import Sparse, csr_array, entries

_NUMBERS = 1 << 17  # in a block, so that its arrays stay near the processor


class Block:
    """Nodes that update at once, and their links: the edges that they read."""

    def __init__(self, reads: Sparse, nodes: Ints, depth: int, rank: Ints | None, silent: Bools | None) -> None:
        """`rank` is each node's place in the order, if they take turns. No link is made to a `silent` node."""
        self.nodes = nodes
        self.depth = depth
        """How many levels it joins."""
        counts = reads.indptr[nodes + 1] - reads.indptr[nodes]
        self.entries, self.owner = entries(reads, nodes), np.arange(len(nodes), dtype=np.int32).repeat(counts)
        self.neighbour = reads.indices[self.entries]
        if silent is not None:
            kept = np.flatnonzero(~silent[self.neighbour])
            self.entries, self.owner, self.neighbour = self.entries[kept], self.owner[kept], self.neighbour[kept]
            counts = np.bincount(self.owner, minlength=len(nodes))
        self.fresh = np.zeros(len(self.owner), bool) if rank is None else rank[self.neighbour] < rank[nodes][self.owner]
        """The links whose far end has had its turn."""
        self._starts, self._size = np.append(0, counts.cumsum()).astype(self.neighbour.dtype), reads.shape[1]

    def sort(self, keys: Ints) -> None:
        """Put the links in the order of some keys, the fresh ones first. There is no `matrix` afterwards."""
        order = np.argsort(keys - self.fresh * (keys.max(initial=0) + 1))
        self.entries, self.owner, self.neighbour = self.entries[order], self.owner[order], self.neighbour[order]
        self.fresh = self.fresh[order]
        del self._starts

    def matrix(self, weights: Floats, only: Bools | None = None) -> Sparse:
        """The block's nodes by all nodes, with a weight for each link, or `only` for some."""
        shape = len(self.nodes), self._size
        if only is None:
            return csr_array((weights, self.neighbour, self._starts), shape=shape)
        starts = np.append(0, only.cumsum())[self._starts].astype(self._starts.dtype)
        return csr_array((weights[only], self.neighbour[only], starts), shape=shape)

    @cached_property
    def adder(self) -> Any:
        """Times a table with a row for each link, it gives each node's sum."""
        count = len(self.owner)
        ones, counts = _ones_and_counts(count.bit_length())
        return csr_array((ones[:count], self.owner, counts[: count + 1]), shape=(count, len(self.nodes))).T


@cache
def _ones_and_counts(bits: int) -> tuple[Floats, Ints]:
    """Shared by the blocks, so that they stay in the processor's cache."""
    return np.ones(1 << bits), np.arange(1 << bits, dtype=np.int32)


def stages(links: Sparse, order: Ints, in_turn: bool, width: int, thin: int, joined: float) -> list[list[Run]]:
    """The stages that follow one another, each a list of independent runs of nodes.

    `width` is the numbers in a node's row. Levels of under `thin` links are joined, up to `joined` links.
    """
    level = levels(links, order) if in_turn else np.zeros(len(order), dtype=np.int64)
    nodes = order[np.argsort(level, kind="stable")]
    work = np.cumsum(links.indptr[nodes + 1] - links.indptr[nodes] + 1)
    ends = np.bincount(level).cumsum()
    sizes = np.diff(work[ends - 1], prepend=0).tolist()
    found: list[list[Run]] = []
    first, depth, held = 0, 0, 0
    for end, size, following in zip(ends.tolist(), sizes, [*sizes[1:], thin], strict=False):
        depth, held = depth + 1, held + size
        if max(size, following) < thin and held + following <= joined:
            continue
        count = 1 if depth > 1 or held * width <= _NUMBERS else 2 * math.ceil(held * width / _NUMBERS / 2)
        cuts = np.searchsorted(work[first:end], work[end - 1] - held + np.arange(1, count) * held / count)
        found.append([(run, depth) for run in np.split(nodes[first:end], cuts) if len(run)])
        first, depth, held = end, 0, 0
    return found


type Run = tuple[Ints, int]
"""Some nodes, and how many levels they span."""


def levels(links: Sparse, order: Ints) -> Ints:
    """The level of each node of `order`. `links` is symmetric."""
    rank = ranks(order, links.shape[0])
    later = np.arange(len(order), dtype=rank.dtype).repeat(links.indptr[order + 1] - links.indptr[order])
    earlier = rank[links.indices[entries(links, order)]]
    waits = np.flatnonzero((earlier >= 0) & (earlier < later))
    level = [0] * len(order)
    for before, after in zip(earlier[waits].data, later[waits].data, strict=True):
        if level[before] >= level[after]:
            level[after] = level[before] + 1
    return np.array(level, dtype=np.int64)
