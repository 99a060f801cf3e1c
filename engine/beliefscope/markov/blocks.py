"""The links between unknown nodes, laid out so that each block of a schedule owns one run of them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beliefscope.arrays import Floats, Ints, Sparse, csr_array, entries
from beliefscope.graph import Graph
from beliefscope.method import State
from beliefscope.schedules import levels

_NUMBERS = 1 << 16  # in a block, so that its arrays stay in the cache
_CHAINED_LINKS = 2048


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

    def __init__(self, graph: Graph, layout: Ints) -> None:
        """`layout` lists the unknown nodes. Their links take the slots in that order."""
        self.edges = edges = graph.undirected
        unknown = ~graph.known[edges.indices]
        listed = entries(edges, layout).astype(edges.indices.dtype)
        self.entry = listed[unknown[listed]]
        """Each slot's entry."""
        self.degree = np.diff(np.concatenate([[0], np.cumsum(unknown)])[edges.indptr])
        """How many unknown neighbours each node has."""
        self.first = np.zeros(len(graph), dtype=np.int64)
        """Each unknown node's first slot."""
        self.first[layout] = np.cumsum(self.degree[layout]) - self.degree[layout]

    def __len__(self) -> int:
        return len(self.entry)

    def slots(self, node: int) -> Ints:
        """The slots of an unknown node's links."""
        return np.arange(self.first[node], self.first[node] + self.degree[node])

    @cached_property
    def neighbour(self) -> Ints:
        """The node at each slot's far end."""
        return self.edges.indices[self.entry]

    @cached_property
    def reverse(self) -> Ints:
        """The slot of the same edge from its other end."""
        edges = self.edges
        slot = np.zeros(edges.nnz, dtype=self.entry.dtype)
        slot[self.entry] = np.arange(len(self), dtype=slot.dtype)
        return csr_array((slot, edges.indices, edges.indptr), shape=edges.shape).tocsc().data[self.entry]


class Block:
    """Some unknown nodes that update at once, and their links."""

    def __init__(self, links: Links, nodes: Ints, rank: Ints | None = None) -> None:
        """`rank`, each node's place in the order, makes the block chained."""
        self.nodes = nodes
        self._degree = degree = links.degree[nodes]
        ends = np.concatenate([[0], np.cumsum(degree)]).astype(np.int32)
        shift, size = links.first[nodes] - ends[:-1], int(ends[-1])
        self.slots: slice | Ints
        if len(nodes) and (shift == shift[0]).all():
            self.slots = slice(int(shift[0]), int(shift[0]) + size)
        else:
            self.slots = np.repeat(shift, degree) + np.arange(size)
        self.entries = links.entry[self.slots]
        self._adder = csr_array(
            (np.ones(size), np.arange(size, dtype=np.int32), ends), shape=(len(nodes), size)
        )
        self._waiting = None
        if rank is not None:
            self._waiting = np.flatnonzero(rank[links.neighbour[self.slots]] < rank[nodes].repeat(degree))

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
        return by_node.repeat(self._degree, axis=0)
