"""Where to draw each node."""

import numpy as np

from beliefscope.arrays import Floats
from beliefscope.graph import Graph


def positions(graph: Graph) -> Floats:
    """x and y (downwards) for each node, on any scale: the graph's own, if it has them."""
    if graph.positions is not None:
        return graph.positions
    if len(graph) > 400:
        return np.random.default_rng(0).random((len(graph), 2))
    import networkx as nx

    placed = nx.spring_layout(nx.from_scipy_sparse_array(graph.undirected), weight=None, seed=0)
    return np.array([placed[row] for row in range(len(graph))]).reshape(-1, 2)
