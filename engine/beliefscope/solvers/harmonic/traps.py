"""For directed graphs with clusters that a walk enters easily and leaves only by light links.

Averaging soon evens out such a trap, but takes millions of steps to move it as a whole. So the two take turns: a few
averages, then one small system with an unknown for each trap.
"""

import numpy as np
from scipy.sparse.csgraph import connected_components

from beliefscope.core.arrays import Floats, Ints, Sparse, csr_array, row_of_entry
from beliefscope.solvers.harmonic import elimination
from beliefscope.solvers.harmonic.system import System, if_whole, rows_times

_LIGHT = 0.02  # of a node's heaviest link
_MOST_TRAPS = 2_000
_AVERAGES, _ROUNDS = 30, 40
_LAST_CORRECTION, _TRIFLE = 1e-10, 1e-100


@np.errstate(all="ignore")  # a breakdown shows as a correction that does not shrink
def solve(system: System) -> Floats | None:
    """The beliefs, or None if there are no such traps, or the rounds stop gaining."""
    shares, ground = rows_times(system.links, 1 / system.total), system.ground / system.total
    rows, size = row_of_entry(shares), len(system)
    heavy, trap = _traps(shares)
    trapped = np.flatnonzero(trap >= 0)
    if not 0 <= trap.max() < _MOST_TRAPS:
        return None
    members = csr_array((np.ones(len(trapped)), (trapped, trap[trapped])), shape=(size, trap.max() + 1))
    visits: Floats = np.where(trap >= 0, 1.0, 0.0)
    ends, lost = members, np.zeros(size)
    falling = rows_times(heavy, (trap < 0) * (1 - ground))
    for _ in range(10 * _AVERAGES):  # where a walk spends its time within each trap
        visits = (visits + visits @ heavy) / 2
    for _ in range(_AVERAGES):  # which trap a walk falls into from outside them, unless it is lost to a fixed node
        ends, lost = members + falling @ ends, (trap < 0) * ground + falling @ lost
    weigh = rows_times(members, visits).T.tocsr()
    between = _inverse(weigh @ shares @ ends, weigh @ (ground + shares @ lost))

    def residual(values: Floats, outside: Floats) -> Floats:
        """By differences, so that a heavy link between equal values hides no light one."""
        pulls = shares.data * (values[shares.indices] - values[rows])
        return np.bincount(rows, pulls, size) + outside - ground * values

    found = np.zeros(system.outside.shape[::-1])
    for values, outside in zip(found, system.outside.T / system.total, strict=True):
        last = np.inf
        for number in range(_ROUNDS):
            left, step = residual(values, outside), np.zeros(size)
            for _ in range(_AVERAGES):
                step += 0.8 * (left + shares @ step - step)
            step += ends @ (between @ (weigh @ residual(values + step, outside)))
            values += step
            if (moved := np.abs(step).max()) < _LAST_CORRECTION:
                break
            if number == _ROUNDS - 1 or not moved < 2 * last:
                return None
            last = moved
    return if_whole(found.T)


def _inverse(flows: Sparse, leaks: Floats) -> Floats:
    """How far each trap moves when one is pushed. Each also leaks a trifle, which keeps a hopeless one finite."""
    leaks = np.maximum(leaks, _TRIFLE)
    inverse: Floats = elimination.dense(System(flows, np.diag(leaks), symmetric=False)) / leaks
    return inverse


def _traps(shares: Sparse) -> tuple[Sparse, Ints]:
    """The heavy links as shares of each node's, and each node's trap, or -1. No heavy link leads from a trap."""
    rows = row_of_entry(shares)
    kept = shares.data >= _LIGHT * shares.max(axis=1).toarray()[rows]
    sources, targets = rows[kept], shares.indices[kept]
    heavy = csr_array((shares.data[kept], (sources, targets)), shape=shares.shape)
    cluster = connected_components(heavy, connection="strong")[1]
    closed = np.bincount(cluster) > 1
    closed[cluster[sources[cluster[sources] != cluster[targets]]]] = False
    heavy = rows_times(heavy, 1 / np.maximum(heavy.sum(axis=1), 1e-300))
    return heavy, np.where(closed, closed.cumsum() - 1, -1)[cluster]
