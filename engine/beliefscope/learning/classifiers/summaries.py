"""z: a short vector that sums up the labels of a node's neighbours.

A directed graph has two, side by side: I for the nodes that link here, and O for those linked to.
A neighbour without a label counts for nothing. A neighbour counts as much as its edge weighs.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.graph import Graph
from beliefscope.core.options import Option
from beliefscope.core.predictions import TIE
from beliefscope.core.sparse import csr_array, row_of_entry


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
        self._from_counts, self._graph, self._directed = _FROM_COUNTS[kind], graph, directed

    @cached_property
    def weights(self) -> dict[str, Floats]:
        """For each part, what each entry of the undirected view counts for."""
        graph, links = self._graph, self._graph.undirected
        if not self._directed:
            return {"weight": links.data}
        cells = row_of_entry(links).astype(np.int64) * len(graph) + links.indices
        sources, targets = row_of_entry(graph.adjacency).astype(np.int64), graph.adjacency.indices.astype(np.int64)
        arcs = {"incoming": targets * len(graph) + sources, "outgoing": sources * len(graph) + targets}
        return {part: np.bincount(cells.searchsorted(at), graph.adjacency.data, links.nnz) for part, at in arcs.items()}

    def of(self, counts: Floats) -> Floats:
        """z, from how many neighbours have each label: parts x classes, for one node or for each of many."""
        return self._from_counts(counts).reshape(*counts.shape[:-2], len(self.names))

    def read(self, labels: Ints, rows: Ints) -> Floats:
        """Some nodes' z at once, to train on."""
        links, count = self._graph.undirected, len(self._graph.classes)
        votes = np.eye(count + 1, count)[labels]
        parts = [csr_array((weights, links.indices, links.indptr), links.shape) for weights in self.weights.values()]
        return self.of(np.stack([(part @ votes)[rows] for part in parts], axis=1))
