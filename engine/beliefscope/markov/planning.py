"""Cuts an iteration into blocks. No potential is involved, so runs on one graph can share the result."""

import math
from weakref import WeakValueDictionary

import numpy as np

from beliefscope.core.arrays import Ints, Sparse
from beliefscope.core.graph import Graph
from beliefscope.core.schedule import Schedule, levels, ranks
from beliefscope.markov.blocks import Block, Links

_NUMBERS = 1 << 17  # in a block, so that its arrays stay near the processor


class Plan:
    """An iteration's blocks by level. The blocks of a level are independent."""

    def __init__(self, graph: Graph, order: Ints, simultaneous: bool, links: Links | None = None) -> None:
        """Without `links`, they are laid out to suit this order."""
        edges, most = graph.undirected, max(_NUMBERS // len(graph.classes), 1)
        groups = [order] if simultaneous else levels(edges, order, most=64 + edges.nnz // 128)
        self.order, self.simultaneous = order, simultaneous
        self.chained = groups is None
        """Whether a block's nodes wait for one another. A long path in its own order would need a level for each."""
        if groups is None:
            runs = [[run] for run in cut(edges, order, most)]
        else:
            runs = [cut(edges, group, most) for group in groups]
        self.links = Links(graph, [run for level in runs for run in level]) if links is None else links
        rank = None if simultaneous else ranks(order, len(graph))
        self.levels = [[Block(self.links, run, rank) for run in level] for level in runs]


_in_use: WeakValueDictionary[tuple[int, int, bool, bytes], Plan] = WeakValueDictionary()


def first_plan(graph: Graph, schedule: Schedule) -> Plan:
    """The plan of a schedule's first iteration. It is made anew only if nobody still holds it."""
    order = schedule.order(1)
    key = id(graph.undirected), len(graph.classes), schedule.simultaneous, order.tobytes()  # a plan holds its edges
    return _in_use.get(key) or _in_use.setdefault(key, Plan(graph, order, schedule.simultaneous))


def cut(edges: Sparse, nodes: Ints, most: int) -> list[Ints]:
    """Runs of about `most` links or fewer: one, or else an even number of equal ones, for threads to share."""
    work = np.cumsum(edges.indptr[nodes + 1] - edges.indptr[nodes] + 1)
    total = int(work.max(initial=0))
    count = 1 if total <= most else 2 * math.ceil(total / most / 2)
    runs = np.split(nodes, np.searchsorted(work, np.arange(1, count) * total / count))
    return [run for run in runs if len(run)]
