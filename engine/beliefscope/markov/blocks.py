"""The links between unknown nodes, laid out so that each block of a schedule owns one run of them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from beliefscope.arrays import Floats, Ints, Sparse, csr_array, entries
from beliefscope.graph import Graph
from beliefscope.method import State
from beliefscope.schedules import levels

_NUMBERS = 1 << 16  # in a block, so that its arrays stay in the cache
_CHAINED_LINKS = 1024


def plan(graph: Graph, order: Ints, simultaneous: bool) -> tuple[list[Ints], bool]:
    """An iteration's blocks, and whether they are chained: whether a block's nodes wait for one another.

    A long path in its own order would need a block for every node, so it is cut into chained blocks instead.
    """
    edges, links = graph.undirected, max(_NUMBERS // len(graph.classes), 1)
    groups = [order] if simultaneous else levels(edges, order, most=64 + edges.nnz // 128)
    if groups is None:
        return list(_cut(edges, order, min(links, _CHAINED_LINKS))), True
    return [block for group in groups for block in _cut(edges, group, links)], False


def _cut(edges: Sparse, nodes: Ints, most: int) -> Iterator[Ints]:
    part = np.cumsum(edges.indptr[nodes + 1] - edges.indptr[nodes] + 1) // most
    return (block for block in np.split(nodes, np.flatnonzero(np.diff(part)) + 1) if len(block))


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
        """`rank`, each node's place in the order, makes the block chained."""
        self.nodes = nodes
        ends = links.edges.indptr
        slots = links.slot[entries(links.edges, nodes)]
        owner = np.arange(len(nodes), dtype=np.int32).repeat(ends[nodes + 1] - ends[nodes])[slots >= 0]
        slots = slots[slots >= 0]
        size = len(slots)
        self.slots: slice | Ints = slots
        if size and np.ptp(slots) == size - 1:
            first = int(slots.min())
            self.slots, owner[slots - first] = slice(first, first + size), owner.copy()
        self.entries = links.entry[self.slots]
        self._owner = owner
        self._adder = csc_array((np.ones(size), owner, np.arange(size + 1, dtype=np.int32)), (len(nodes), size))
        self._waiting = None
        if rank is not None:
            self._waiting = np.flatnonzero(rank[links.neighbour[self.slots]] < rank[nodes][owner])

    def read(self, key: str, rows: Ints, old: State, new: State) -> NDArray[Any]:
        """A row of `state[key]` for each link. In a chained block, earlier nodes' rows come from `new`."""
        values = old[key].take(rows, axis=0)
        if self._waiting is not None:
            values[self._waiting] = new[key].take(rows[self._waiting], axis=0)
        return values

    def sum(self, by_link: Floats) -> Floats:
        """For each node, the sum over its links."""
        return np.asarray(self._adder @ by_link)

    def spread(self, by_node: Floats) -> Floats:
        """For each link, its owner's row."""
        return by_node.take(self._owner, axis=0)
