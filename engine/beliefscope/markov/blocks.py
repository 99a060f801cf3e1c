"""The links between unknown nodes, laid out so that each block of a schedule owns one run of them."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from beliefscope.arrays import Floats, Ints, Sparse, csr_array, entries
from beliefscope.graph import Graph
from beliefscope.method import State
from beliefscope.schedules import levels

_NUMBERS = 1 << 17  # in a block, so that its arrays stay near the processor


def plan(graph: Graph, order: Ints, simultaneous: bool) -> tuple[list[list[Ints]], bool]:
    """An iteration's blocks by level, and whether they are chained: whether a block's nodes wait for one another.

    The blocks of a level are independent. A long path in its own order would need a level for every node, so it
    is cut into chained blocks instead.
    """
    edges, links = graph.undirected, max(_NUMBERS // len(graph.classes), 1)
    groups = [order] if simultaneous else levels(edges, order, most=64 + edges.nnz // 128)
    if groups is None:
        return [[block] for block in cut(edges, order, links)], True
    return [cut(edges, group, links) for group in groups], False


def cut(edges: Sparse, nodes: Ints, most: int) -> list[Ints]:
    """Runs of about `most` links or fewer: one, or else an even number of equal ones, for threads to share."""
    work = np.cumsum(edges.indptr[nodes + 1] - edges.indptr[nodes] + 1)
    total = int(work.max(initial=0))
    count = 1 if total <= most else 2 * math.ceil(total / most / 2)
    runs = np.split(nodes, np.searchsorted(work, np.arange(1, count) * total / count))
    return [run for run in runs if len(run)]


class Links:
    """Each edge between two unknown nodes is two links, one owned by each end. A link has a numbered slot."""

    def __init__(self, graph: Graph, blocks: list[Ints]) -> None:
        """The links of each of `blocks` get one run of slots."""
        self.edges = edges = graph.undirected
        index = edges.indices.dtype
        numbered = csr_array((np.arange(edges.nnz, dtype=index), edges.indices, edges.indptr), edges.shape)
        mirror = numbered.tocsc().data  # each edge's entry from its other end
        block_of = np.full(len(graph), -1, dtype=index)
        for number, nodes in enumerate(blocks):
            block_of[nodes] = number
        runs = [np.zeros(0, dtype=index)]
        for nodes in blocks:
            run = entries(edges, nodes)
            far = block_of[edges.indices[run]].astype(np.int64)
            run, far = run[far >= 0], far[far >= 0]
            # The links between two blocks lie in the same order in both, so reading them streams from memory.
            runs.append(run[np.argsort(far * edges.nnz + np.minimum(run, mirror[run]))].astype(index))
        self.entry = np.concatenate(runs)
        """Each slot's entry."""
        self.slot = np.full(edges.nnz, -1, dtype=index)
        """Each entry's slot, or -1 if an end is known."""
        self.slot[self.entry] = np.arange(len(self.entry), dtype=index)
        self.reverse = self.slot[mirror[self.entry]]
        """For each slot, that of the same edge from its other end."""
        self.neighbour = edges.indices[self.entry]
        """The node at each slot's far end."""

    def __len__(self) -> int:
        return len(self.entry)


class Block:
    """Some unknown nodes that update at once, and their links."""

    def __init__(self, links: Links, nodes: Ints, rank: Ints | None = None) -> None:
        """`rank` is each node's place in the order, if they take turns."""
        self.nodes = nodes
        ends = links.edges.indptr
        slots = links.slot[entries(links.edges, nodes)]
        owner = np.arange(len(nodes), dtype=np.int32).repeat(ends[nodes + 1] - ends[nodes])[slots >= 0]
        slots = slots[slots >= 0]
        fresh = np.zeros(len(slots), dtype=bool) if rank is None else rank[links.neighbour[slots]] < rank[nodes][owner]
        order = np.argsort(slots + np.where(fresh, 0, len(links)))
        slots, size = slots[order], len(slots)
        one_run = size and (np.diff(slots) == 1).all()
        self.slots: slice | Ints = slice(int(slots[0]), int(slots[0]) + size) if one_run else slots
        """First the links whose far end has had its turn, then the rest."""
        self.entries = links.entry[self.slots]
        self._fresh, self._owner = np.count_nonzero(fresh), owner[order]
        ones, counts = _ones_and_counts(size.bit_length())
        self._adder = csc_array((ones[:size], self._owner, counts[: size + 1]), (len(nodes), size))

    def read(self, key: str, rows: Ints, old: State, new: State) -> NDArray[Any]:
        """A row of `state[key]` for each link: from `new` if the far end has had its turn."""
        values, fresh = np.empty((len(rows), *old[key].shape[1:]), old[key].dtype), self._fresh
        new[key].take(rows[:fresh], 0, values[:fresh], "wrap")  # the default mode would copy twice
        old[key].take(rows[fresh:], 0, values[fresh:], "wrap")
        return values

    def sum(self, by_link: Floats) -> Floats:
        """For each node, the sum over its links."""
        return np.asarray(self._adder @ by_link)

    def spread(self, by_node: Floats) -> Floats:
        """For each link, its owner's row."""
        return by_node.take(self._owner, axis=0)


@cache
def _ones_and_counts(bits: int) -> tuple[Floats, Ints]:
    """Shared by the blocks, so that they stay in the cache."""
    return np.ones(1 << bits), np.arange(1 << bits, dtype=np.int32)
