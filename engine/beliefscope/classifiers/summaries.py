"""z: a short vector that sums up the labels of a node's neighbours.

A directed graph has two, side by side: I for the nodes that link here, and O for those linked to.
A neighbour without a label counts for nothing. A neighbour counts as much as its edge weighs.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import hstack

from beliefscope.arrays import Floats, Ints, Sparse, entries
from beliefscope.graph import Graph
from beliefscope.options import Option
from beliefscope.predictions import TIE


def _fraction(counts: Floats) -> Floats:
    total = counts.sum(axis=-1, keepdims=True)
    return counts / np.where(total > 0, total, 1)


def _most_common(counts: Floats) -> Floats:
    """1 for the commonest label, shared if several tie."""
    return _fraction(1.0 * (counts > counts.max(axis=-1, keepdims=True) * (1 - TIE)))


_FROM_COUNTS: dict[str, Callable[[Floats], Floats]] = {
    "count": lambda counts: counts,
    "fraction": _fraction,
    "presence": np.sign,
    "most-common": _most_common,
    "distinct": lambda counts: np.sign(counts).sum(axis=-1, keepdims=True),
}
_MEANINGS = {
    "count": "{who} of class {name}",
    "fraction": "share of {who} of class {name}",
    "presence": "any {who} of class {name}",
    "most-common": "{name} is commonest among {who}",
    "distinct": "different classes among {who}",
}
_WHO = {"z": "neighbours", "I": "incoming neighbours", "O": "outgoing neighbours"}

SUMMARY = Option(
    "summary", "Summary of neighbours", "choice", "count",
    "What z holds: how many neighbours have each label, their fraction, whether any has it, "
    "the most common label, or the number of distinct labels.",
    choices=tuple(_FROM_COUNTS),
)  # fmt: skip


class Block(NamedTuple):
    """The links that some nodes read."""

    size: int
    readers: Ints
    neighbours: Ints
    weights: Floats
    slots: Ints
    """Where each link's label 0 is counted. The slot before it takes the neighbours without a label."""


class Summary:
    """One kind of summary on one graph."""

    def __init__(self, graph: Graph, kind: str, directed: bool) -> None:
        self.parts = ("I", "O") if directed else ("z",)
        self.by_class = kind != "distinct"
        """Whether each part has a number for each class, or just one number."""
        slots = [(part, name) for part in self.parts for name in (graph.classes if self.by_class else [""])]
        self.names = [f"{part}[{name}]" if self.by_class else part for part, name in slots]
        self.meanings = [_MEANINGS[kind].format(who=_WHO[part], name=name) for part, name in slots]
        self.step = float(graph.adjacency.data.mean()) if kind == "count" and graph.adjacency.nnz else 1.0
        """About how much one neighbour adds to z."""
        self._from_counts, self._size, self._count = _FROM_COUNTS[kind], len(graph), len(graph.classes)
        self._links: Sparse = (
            hstack([graph.adjacency.T.tocsr(), graph.adjacency], format="csr")
            if directed
            else graph.undirected
        )

    def block(self, nodes: Ints) -> Block:
        links = self._links
        places = entries(links, nodes)
        reader = np.repeat(np.arange(len(nodes)), links.indptr[nodes + 1] - links.indptr[nodes])
        part, neighbours = np.divmod(links.indices[places], self._size)
        slots = (reader * len(self.parts) + part) * (self._count + 1) + 1
        return Block(len(nodes), nodes[reader], neighbours, links.data[places], slots)

    def z(self, block: Block, labels: Ints) -> Floats:
        """Nodes of the block x `names`, from the label of each of `block.neighbours`."""
        shape = (block.size, len(self.parts), self._count + 1)
        counts = np.bincount(block.slots + labels, block.weights, shape[0] * shape[1] * shape[2])
        by_part = counts.reshape(shape)[..., 1:].astype(float, copy=False)
        return self._from_counts(by_part).reshape(block.size, len(self.names))
