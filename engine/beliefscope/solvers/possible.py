"""Finds evidence that a potential with zeros makes impossible."""

import numpy as np

from beliefscope.core.arrays import entries
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.network import Network


def impossible(graph: Graph, row: int) -> InputError:
    return InputError(
        f"The evidence is impossible under this potential: its zeros leave no class for node "
        f"'{graph.name(row)}'. Replace the zeros with small numbers, or change the known classes or priors."
    )


def check_neighbours(network: Network) -> None:
    """Strike out each class that suits no class left to a neighbour, and refuse a node that has none left.

    This is arc consistency. It finds every contradiction but one that needs a loop of unknown nodes.
    """
    graph, edges = network.graph, network.edges
    left = np.where(graph.known[:, None], graph.labels[:, None] == np.arange(len(graph.classes)), network.phi > 0)
    allowed = np.isfinite(network.w)
    changed = np.arange(len(graph))
    while len(changed):
        out = entries(edges, changed)
        sender = np.arange(len(changed)).repeat(edges.indptr[changed + 1] - edges.indptr[changed])
        suited = (left[changed] @ allowed[0])[sender]
        own = np.flatnonzero(network.table_of[out])
        suited[own] = (left[changed[sender[own]], None] @ allowed[network.table_of[out[own]]])[:, 0]
        link, column = np.nonzero(left[edges.indices[out]] & ~suited)
        left[edges.indices[out[link]], column] = False
        changed = np.unique(edges.indices[out[link]])
        empty = changed[~left[changed].any(axis=1)]
        if len(empty):
            raise impossible(graph, int(empty[graph.known[empty].argmin()]))
