"""Relabelling nodes in turn, without taking them one at a time."""

from collections.abc import Callable

import numpy as np

from beliefscope.core.arrays import Ints, Sparse, entries
from beliefscope.core.method import Moment, State, Update
from beliefscope.core.schedule import ranks

_AT_ONCE = 8192


def in_turn(neighbours: Sparse, order: Ints, relabel: Callable[[Ints, Moment, State], None]) -> Update:
    """An iteration with exactly the result of `relabel` on each node of `order`, one after another.

    Few labels change in an iteration. So a whole block is relabelled at once, as if none would, and a node
    is done again only if a neighbour before it in the order did change. The first such node is always right
    afterwards, so this ends. `neighbours` is symmetric.
    """
    rank = ranks(order, neighbours.shape[0])
    degree = np.diff(neighbours.indptr)

    def update(old: State, new: State) -> None:
        moment = Moment(0, {"labels": old["labels"].copy()}, new, rank)
        stale = np.ones(len(order), dtype=bool)
        while len(places := np.flatnonzero(stale)[:_AT_ONCE]):
            nodes = order[places]
            last = new["labels"][nodes]
            relabel(nodes, moment, new)
            changed = nodes[new["labels"][nodes] != last]
            readers = rank[neighbours.indices[entries(neighbours, changed)]]
            stale[places] = False
            stale[readers[readers > rank[changed].repeat(degree[changed])]] = True

    return update
