"""z: a short vector that sums up the labels of a node's neighbours.

A directed graph has two, side by side: I for the nodes that link here, and O for those linked to.
A neighbour without a label counts for nothing. A neighbour counts as much as its edge weighs.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy.sparse import hstack

from beliefscope.core.arrays import Floats, Ints, Sparse, entries
from beliefscope.core.graph import Graph
from beliefscope.core.method import Moment
from beliefscope.core.options import Option
from beliefscope.core.predictions import TIE


def _fraction(counts: Floats) -> Floats:
    total = counts.sum(axis=-1, keepdims=True)
    return counts / np.where(total > 0, total, 1)


def _most_common(counts: Floats) -> Floats:
    """1 for the commonest label, shared if several tie."""
    return _fraction((counts > counts.max(axis=-1, keepdims=True) * (1 - TIE)).astype(np.float64))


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
            hstack([graph.adjacency.T.tocsr(), graph.adjacency], format="csr") if directed else graph.undirected
        )

    def read(self, nodes: Ints, moment: Moment) -> Floats:
        """Nodes x `names`: each node's z, from the labels that it saw when its turn came."""
        links, shape = self._links, (len(nodes), len(self.parts), 1 + self._count)
        places = entries(links, nodes)
        row = np.arange(len(nodes)).repeat(links.indptr[nodes + 1] - links.indptr[nodes])
        part, neighbours = np.divmod(links.indices[places], self._size)
        readers = nodes[row]  # one for each link
        slots = (row * shape[1] + part) * shape[2] + 1 + moment.seen("labels", readers, neighbours)
        counts = np.bincount(slots, links.data[places], math.prod(shape)).astype(float, copy=False)
        labelled = counts.reshape(shape)[..., 1:]  # the first slot took the neighbours without a label
        return self._from_counts(labelled).reshape(len(nodes), len(self.names))
