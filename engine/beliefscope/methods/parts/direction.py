"""Which neighbours a node of a directed graph averages."""

import numpy as np

from beliefscope.core.graph import Graph
from beliefscope.core.options import Option
from beliefscope.core.sparse import Sparse, row_of_entry

DIRECTION = Option(
    "direction", "Neighbours", "choice", "both",
    "On a directed graph: read all neighbours, those that link here, or those linked to.",
    choices=("both", "incoming", "outgoing"), advanced=True,
)  # fmt: skip

_LEAST, _MOST = 1e-250, 1e250  # sums of such weights neither vanish nor overflow


def neighbourhoods(graph: Graph, direction: str, notes: list[str]) -> tuple[Sparse, bool]:
    """A row for each node with the weights of those that it reads, and whether that is symmetric."""
    symmetric = direction == "both" or not graph.directed
    reads = graph.undirected if symmetric else graph.adjacency if direction == "outgoing" else graph.adjacency.T.tocsr()
    if not graph.weighted or _LEAST <= reads.data.min(initial=1) <= reads.data.max(initial=1) <= _MOST:
        return reads, symmetric
    notes.append("The weights are extreme, so each node's are divided by its largest.")
    relative, rows, largest = reads.copy(), row_of_entry(reads), np.zeros(len(graph))
    weights = np.minimum(reads.data, np.finfo(float).max)  # reciprocal arcs can add up to infinity
    np.maximum.at(largest, rows, weights)
    relative.data = np.maximum(weights / largest[rows], 1e-300)
    return relative, False
