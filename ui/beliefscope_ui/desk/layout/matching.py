"""Where to draw a second graph, so that it can be compared with the first at a glance."""

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.graph import Graph
from beliefscope.insight.differences import places
from beliefscope_ui.desk import layout


def beside(graph: Graph, first: Graph, drawn: Floats) -> Floats:
    """Shared nodes stand where the first graph's are `drawn`. The rest keep their own places, moved to suit those."""
    rows = places(graph.nodes, first.nodes)
    shared = rows >= 0
    if shared.all() or not len(first):
        return drawn[rows] if len(first) else layout.positions(graph)
    own = layout.positions(graph)
    across = np.column_stack([own, np.ones(len(own))])
    fit, _, rank, _ = np.linalg.lstsq(across[shared], drawn[rows[shared]])
    if rank == 3:
        moved = across @ fit
    else:  # too little is shared to go by, so the one picture is laid over the other
        scale = np.ptp(drawn, axis=0).max() / (np.ptp(own, axis=0).max() or 1)
        moved = drawn.mean(axis=0) + (own - own.mean(axis=0)) * (scale or 1)
    return np.where(shared[:, None], drawn[rows], moved)
