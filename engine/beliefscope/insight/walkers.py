"""Walkers, released from one node. Their tally closes in on the shares."""

from typing import NamedTuple

import numpy as np

from beliefscope.core.arrays import Ints
from beliefscope.core.errors import InputError
from beliefscope.insight.walk import Walk

MOST_STEPS = 500_000
"""Of all the walkers together."""


class Walkers(NamedTuple):
    rows: Ints
    """The nodes on each walker's path, walker after walker."""
    starts: Ints
    """Where each path starts in `rows`, and where the last one ends."""

    @property
    def ends(self) -> Ints:
        """The node at which each walker stops."""
        return self.rows[self.starts[1:] - 1]


def release(walk: Walk, row: int, count: int = 1000, seed: int = 0) -> Walkers:
    """Follow each walker until it meets a known node or is lost. The same seed gives the same paths."""
    steps, random = walk.steps, np.random.default_rng(seed)
    passed = np.append(0, np.cumsum(steps.data))  # each row's chances add up to 1, so they lie end to end
    walkers, places, taken = [np.arange(count)], [np.full(count, row)], 0
    while (moving := walk.moving[places[-1]]).any():
        here = places[-1][moving]
        taken += len(here)
        if taken > MOST_STEPS:
            raise InputError(f"The walks from this node are too long to follow: over {MOST_STEPS:,} steps in all.")
        first, last = steps.indptr[here], steps.indptr[here + 1] - 1
        chosen = np.searchsorted(passed, passed[first] + random.random(len(here)), side="right") - 1
        walkers.append(walkers[-1][moving])
        places.append(steps.indices[chosen.clip(first, last)])
    who = np.concatenate(walkers)
    starts = np.append(0, np.cumsum(np.bincount(who)))
    return Walkers(np.concatenate(places)[np.argsort(who, kind="stable")], starts)
