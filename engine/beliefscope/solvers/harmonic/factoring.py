"""Sparse LU, where it adds few links: on meshes and the like, and for one in-order sweep of any graph."""

import numpy as np
from scipy.sparse import diags_array, tril
from scipy.sparse.csgraph import connected_components, dijkstra, minimum_spanning_tree
from scipy.sparse.linalg import splu

from beliefscope.core.arrays import Floats, Ints, Sparse, csr_array
from beliefscope.core.method import State, Update
from beliefscope.solvers.harmonic.krylov import Operator
from beliefscope.solvers.harmonic.system import System, if_whole, rows_times


def is_narrow(system: System) -> bool:
    """Whether small sets of nodes cut the graph apart, judged by the widest level of a search."""
    component = connected_components(system.links, directed=False)[1].astype(np.int64)
    roots = np.unique(component, return_index=True)[1]
    level = dijkstra(system.links, directed=False, indices=roots, unweighted=True, min_only=True)
    widest = np.unique(component * len(system) + level, return_counts=True)[1].max()
    return bool(widest**2 <= 20 * len(system) + 500**2)


def solve(system: System) -> Floats | None:
    """The beliefs, or None if cancellation spoils them."""
    matrix = (diags_array(system.total) - system.links).tocsc()
    try:
        factors = splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
    except RuntimeError:  # a pivot cancelled to nothing
        return None
    return if_whole(factors.solve(system.outside))


def along_heaviest_links(system: System) -> Operator:
    """An exact solver for the system cut down to a forest of its heaviest links, which has no fill.

    It takes the small loops that trap a walk off the hands of an iterative solver.
    """
    shares = rows_times(system.links, 1 / system.total)
    lengths = shares + shares.T
    lengths.data = 3 - lengths.data
    forest = minimum_spanning_tree(lengths)
    kept = shares * ((forest + forest.T) > 0)
    matrix = diags_array(np.full(len(system), 1 + 1e-14)) - kept
    return splu(matrix.tocsc(), diag_pivot_thresh=0, relax=1, panel_size=1).solve


def triangular_sweep(reads: Sparse, order: Ints) -> Update:
    """One in-order iteration: (D - earlier) new = later old + the fixed nodes' share."""
    order = order[np.diff(reads.indptr)[order] > 0]
    rows = reads[order]
    rows = rows_times(rows, 1 / rows.sum(axis=1))
    among = rows[:, order]
    earlier = tril(among, k=-1).tocoo()
    factors = splu(
        (diags_array(np.ones(len(order))) - earlier).tocsc(),
        "NATURAL",
        diag_pivot_thresh=0,
        relax=1,
        panel_size=1,
    )
    others = rows - csr_array((earlier.data, (earlier.row, order[earlier.col])), shape=rows.shape)

    def update(old: State, new: State) -> None:
        found = factors.solve(others @ old["beliefs"])
        if found.ndim == 2:  # so that certainty is exactly 1
            found /= found.sum(axis=1, keepdims=True)
        new["beliefs"][order] = found.clip(0, 1)

    return update
