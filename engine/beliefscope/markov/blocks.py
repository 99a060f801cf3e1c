"""The links between unknown nodes, laid out so that each block of a schedule owns one run of them."""

from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from beliefscope.core.arrays import Floats, Ints, csr_array, entries
from beliefscope.core.graph import Graph
from beliefscope.core.method import State

_MOST_LAYERS = 8  # past this, logarithms are as quick
_LAYER_LINKS = 100  # that a layer must have on average, to be worth its overhead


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
        self.count = np.bincount(self.neighbour, minlength=len(graph))
        """How many links each node owns."""

    def __len__(self) -> int:
        return len(self.entry)


class Block:
    """Some unknown nodes that update at once, and their links."""

    def __init__(self, links: Links, nodes: Ints, rank: Ints | None = None) -> None:
        """`rank` is each node's place in the order, if they take turns."""
        counts = links.count[nodes]
        most = int(counts.max(initial=0))
        self.depth = most if most <= min(_MOST_LAYERS, int(counts.sum()) // _LAYER_LINKS) else 0
        """How many layers the links make: each node's first, each one's second, and so on. 0 if many or thin."""
        self.nodes = nodes = nodes[np.argsort(-counts, kind="stable")] if self.depth else nodes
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

    def read(self, key: str, rows: Ints, old: State, new: State) -> NDArray[Any]:
        """A row of `state[key]` for each link: from `new` if the far end has had its turn."""
        values, fresh = np.empty((len(rows), *old[key].shape[1:]), old[key].dtype), self._fresh
        new[key].take(rows[:fresh], 0, values[:fresh], "wrap")  # the default mode would copy twice
        old[key].take(rows[fresh:], 0, values[fresh:], "wrap")
        return values

    def sum(self, by_link: Floats) -> Floats:
        """For each node, the sum over its links."""
        return np.asarray(self._adder @ by_link)

    def product(self, by_link: Floats) -> Floats:
        """For each node, the product over its links. The block must have a depth."""
        first, *rest = self._layers
        product = np.empty((len(self.nodes), by_link.shape[1]))
        by_link.take(first, 0, product[: len(first)], "wrap")
        product[len(first) :] = 1
        for layer in rest:
            product[: len(layer)] *= by_link.take(layer, 0, mode="wrap")
        return product

    def spread(self, by_node: Floats) -> Floats:
        """For each link, its owner's row."""
        return by_node.take(self._owner, 0, mode="wrap")

    @cached_property
    def _adder(self) -> csc_array[np.float64]:
        size = len(self._owner)
        ones, counts = _ones_and_counts(size.bit_length())
        return csc_array((ones[:size], self._owner, counts[: size + 1]), (len(self.nodes), size))

    @cached_property
    def _layers(self) -> list[Ints]:
        """The nodes with most links come first, so each layer's owners are the block's first so many."""
        counts = np.bincount(self._owner)
        by_owner, first = np.argsort(self._owner, kind="stable").astype(np.int32), counts.cumsum() - counts
        return [by_owner[first[counts > layer] + layer] for layer in range(self.depth)]


@cache
def _ones_and_counts(bits: int) -> tuple[Floats, Ints]:
    """Shared by the blocks, so that they stay in the cache."""
    return np.ones(1 << bits), np.arange(1 << bits, dtype=np.int32)
