"""Sparse LU, where it adds few links: on meshes and the like."""

import numpy as np
from scipy.sparse import diags_array
from scipy.sparse.csgraph import connected_components, dijkstra, minimum_spanning_tree
from scipy.sparse.linalg import splu

from beliefscope.core.arrays import Floats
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
