"""The linear algebra of averaging: its fixed point, and a whole in-order sweep as one solve."""

import numpy as np
from scipy.sparse import diags_array, tril, triu
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import splu

from beliefscope.arrays import Bools, Floats, Ints, Sparse
from beliefscope.method import State, Update


def reaches(reads: Sparse, known: Bools) -> Bools:
    """The nodes from which a chain of reading leads to a known node."""
    if not known.any():
        return known
    return np.isfinite(dijkstra(reads.T, indices=np.flatnonzero(known), unweighted=True, min_only=True))


def solve(reads: Sparse, known: Bools, start: Floats, symmetric: bool, guess: Floats | None = None) -> Floats:
    """The beliefs at which every unknown node equals its neighbours' average. Unreached nodes keep `start`."""
    free = np.flatnonzero(reaches(reads, known) & ~known)
    beliefs = start.copy()
    if len(free):
        rows = reads[free]
        beliefs[free] = 0
        system = diags_array(rows.sum(axis=1)) - rows[:, free]
        beliefs[free] = splu(system.tocsc()).solve(rows @ beliefs)
    return beliefs


def triangular_sweep(reads: Sparse, order: Ints) -> Update:
    """One in-order iteration: (D - earlier) new = later old + the fixed nodes' share."""
    order = order[np.diff(reads.indptr)[order] > 0]
    rows = reads[order]
    among = rows[:, order]
    earlier, later = tril(among, k=-1), triu(among, k=1).tocsr()
    system = splu(
        (diags_array(rows.sum(axis=1)) - earlier).tocsc(), permc_spec="NATURAL", diag_pivot_thresh=0
    )
    fixed = np.setdiff1d(np.arange(reads.shape[0]), order)
    from_fixed = rows[:, fixed]

    def update(old: State, new: State) -> None:
        beliefs = old["beliefs"]
        new["beliefs"][order] = system.solve(later @ beliefs[order] + from_fixed @ beliefs[fixed])

    return update
