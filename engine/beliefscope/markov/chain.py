"""An iteration whose nodes wait for one another, as on a long path in its own order.

Updating many nodes at once, over and over until nothing changes, gives the result of one node at a time. Repeat
number n is sure to get the first n nodes right, and news fades, so a few dozen usually do. Only the stretches of
the order that news is still reaching are repeated.
"""

from collections.abc import Callable

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints, entries
from beliefscope.core.method import State, Update
from beliefscope.core.schedule import ranks
from beliefscope.markov.blocks import Block
from beliefscope.markov.planning import Plan, cut

_ROUNDING = 4e-15
_STRETCH_LINKS = 96
_LINKS_AT_ONCE = 8192
_REPEATS = 40  # before the stale stretches are picked anew


class Chain:
    """The update of a chained plan, one node after another. `passes` is the part of the state that neighbours read."""

    def __init__(self, plan: Plan, rule: Callable[[Block], Update], passes: str) -> None:
        links, order = plan.links, plan.order
        self._links, self._rule, self._passes = links, rule, passes
        self._blocks = [(block, rule(block)) for (block,) in plan.levels]
        self._degree = np.diff(links.edges.indptr)
        self._rank = ranks(order, len(self._degree))
        self._stretches = cut(links.edges, order, _STRETCH_LINKS)
        self._stretch_at = np.arange(len(self._stretches)).repeat([len(nodes) for nodes in self._stretches])
        self._work = np.bincount(self._stretch_at, self._degree[order] + 1)

    def __call__(self, old: State, new: State) -> None:
        before = {key: values.copy() for key, values in old.items()}
        passed = new[self._passes]
        passed[:] = before[self._passes]
        stale = np.zeros(len(self._stretches), dtype=bool)
        for block, update in self._blocks:
            update(before, new)
            stale[self._readers(block, before[self._passes][self._rows(block)], passed)] = True
        while len(batch := np.flatnonzero(stale)):
            batch = batch[: max(1, int(np.searchsorted(self._work[batch].cumsum(), _LINKS_AT_ONCE)))]
            block = Block(self._links, np.concatenate([self._stretches[at] for at in batch]), self._rank)
            update, rows = self._rule(block), self._rows(block)
            first = now = passed[rows].copy()
            for _ in range(_REPEATS):
                update(before, new)
                last, now = now, passed[rows].copy()
                if not _moved(last, now).any():
                    break
            stale[self._readers(block, first, passed)] = True
            stale[batch] = False  # they have read all but the last repeat's news
            stale[self._readers(block, last, passed)] = True

    def _rows(self, block: Block) -> Ints | slice:
        return block.slots if self._passes == "messages" else block.nodes

    def _readers(self, block: Block, earlier: Floats, passed: Floats) -> Ints:
        """The stretches that read, later in the order, a row of the block that has moved since `earlier`."""
        links, rows = self._links, self._rows(block)
        moved = np.nonzero(_moved(earlier, passed[rows]))[0]
        if self._passes == "messages":
            senders, readers = links.neighbour[links.reverse[rows][moved]], links.neighbour[rows][moved]
        else:
            nodes = block.nodes[moved[np.diff(moved, prepend=-1) > 0]]
            senders, readers = nodes.repeat(self._degree[nodes]), links.edges.indices[entries(links.edges, nodes)]
        places = self._rank[readers]
        return self._stretch_at[places[places > self._rank[senders]]]


def _moved(earlier: Floats, now: Floats) -> Bools:
    return abs(now - earlier) > _ROUNDING * abs(earlier)
