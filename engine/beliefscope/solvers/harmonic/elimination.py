"""Exact solving by removing nodes: whoever read a removed node reads what that node read.

Nothing is ever subtracted (Grassmann, Taksar and Heyman, 1985), so no range of weights costs accuracy.
"""

from collections.abc import Callable

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Sparse, row_of_entry
from beliefscope.solvers.harmonic.system import System, rows_times

_MOST_ROUNDS = 60
_LEAST = np.finfo(float).tiny


def dense(system: System) -> Floats:
    """The beliefs of a system that is small enough to hold as a full table."""
    return _ends(np.hstack([system.links.toarray(), system.outside]))


def _ends(table: Floats) -> Floats:
    """Where a walk from each row ends. The first columns are the rows themselves, and the rest are ends."""
    size, half = len(table), len(table) // 2
    np.fill_diagonal(table, 0)
    table /= np.maximum(table.sum(axis=1, keepdims=True), _LEAST)
    if size <= 1:
        return table[:, size:]
    first = _ends(table[:half].copy())  # the second half counts as ends here
    second = _ends(table[half:, half:] + table[half:, :half] @ first)
    return np.vstack([first[:, size - half :] + first[:, : size - half] @ second, second])


def sparse(system: System, finish: Callable[[System], Floats], down_to: int | None = None) -> Floats:
    """Remove nodes in rounds, `finish` the rest, and work back to the removed ones.

    Only nodes whose removal adds next to no links go, such as those of chains and trees, unless the
    system must come `down_to` a size.
    """
    rounds: list[tuple[Bools, Sparse, Floats]] = []
    while len(system) > down_to if down_to else len(rounds) < _MOST_ROUNDS:
        gone = removable(system, any_cost=bool(down_to))
        if not down_to and np.count_nonzero(gone) < max(8, len(system) // 2000):
            break
        share = 1 / np.maximum(system.total[gone], _LEAST)
        onward = rows_times(system.links[gone][:, ~gone], share)
        ends = share[:, None] * system.outside[gone]
        rounds.append((gone, onward, ends))
        kept = system.links[~gone]
        through = kept[:, gone]
        added = (through @ onward).tocsr()
        added.data[row_of_entry(added) == added.indices] = 0
        system = System(kept[:, ~gone] + added, system.outside[~gone] + through @ ends, system.symmetric)
        if not system.symmetric:  # against a current, weights shrink exponentially
            scale = 1 / np.maximum(system.total, _LEAST)
            system = System(rows_times(system.links, scale), scale[:, None] * system.outside, False)
    found = finish(system)
    for gone, onward, ends in reversed(rounds):
        rest, found = found, np.empty((len(gone), found.shape[1]))
        found[~gone], found[gone] = rest, onward @ rest + ends
    return found


def removable(system: System, any_cost: bool) -> Bools:
    """Nodes that are cheap to remove, no two of them neighbours."""
    links, size = system.links, len(system)
    out, into = np.diff(links.indptr), np.bincount(links.indices, minlength=size)
    cost = out * into - out - into + np.random.default_rng(size).random(size)
    chosen: Bools = cost <= np.median(cost) if any_cost else cost < 4
    sources, targets = row_of_entry(links), links.indices
    clash = chosen[sources] & chosen[targets]
    sources, targets = sources[clash], targets[clash]
    chosen[np.where(cost[sources] > cost[targets], sources, targets)] = False
    return chosen
