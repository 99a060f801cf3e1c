"""Solving x = links @ x + b for many b, where no row of `links` adds up to more than 1."""

from collections.abc import Callable

import numpy as np

from beliefscope.core.arrays import Floats, Sparse, row_of_entry
from beliefscope.core.errors import InputError
from beliefscope.core.sparse import SCIPY
from beliefscope.solvers.harmonic.elimination import removable
from beliefscope.solvers.harmonic.system import System, rows_times

type Solver = Callable[[Floats], Floats]
"""From b, a vector or a column for each of several, to x."""

MOST_FACTORED = 3_000
"""Nodes up to which the equations are always solved directly."""
_INVERTED = 200
_DENSEST = 0.03


def factored(links: Sparse) -> Solver | None:
    """None if the graph is so large and tangled that its factors would be dense."""
    try:
        return _by_scipy(links) if SCIPY else _by_removing(links)
    except RuntimeError, np.linalg.LinAlgError:  # a pivot cancelled to nothing
        raise too_weak() from None


def iterated(links: Sparse) -> Solver:
    """For one b at a time, and with no promise: check the result."""
    from scipy.sparse import eye_array
    from scipy.sparse.linalg import gcrotmk

    matrix = (eye_array(links.shape[0]) - links).tocsr()
    return lambda given: gcrotmk(matrix, given, rtol=1e-12, m=10, maxiter=300)[0]


def too_weak() -> InputError:
    return InputError(
        "A random walk takes too long here to be solved in floating-point arithmetic. "
        "Narrow the range of the weights, or make more nodes known."
    )


def _by_scipy(links: Sparse) -> Solver | None:
    from scipy.sparse import eye_array
    from scipy.sparse.linalg import splu

    from beliefscope.solvers.harmonic.factoring import is_narrow

    if links.shape[0] > MOST_FACTORED and not is_narrow(_system(links)):
        return None
    matrix = (eye_array(links.shape[0]) - links).tocsc()
    return splu(matrix, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True}).solve


def _by_removing(links: Sparse) -> Solver:
    """Remove nodes with few links, whose readers then read what they read, and invert what is left."""
    size = links.shape[0]
    gone = removable(_system(links), any_cost=True) if size > _INVERTED and links.nnz < _DENSEST * size**2 else None
    if gone is None or not gone.any():
        inverse = np.linalg.inv(np.eye(size) - links.toarray().T).T  # transposed, no rows are exchanged
        return lambda given: inverse @ given
    onward, through = links[gone][:, ~gone], links[~gone][:, gone]
    rest = links[~gone][:, ~gone] + through @ onward
    returns = 1 / (1 - rest.diagonal())
    rest.data[row_of_entry(rest) == rest.indices] = 0
    rest.eliminate_zeros()
    solve_rest = _by_removing(rows_times(rest, returns))

    def solve(given: Floats) -> Floats:
        found = np.empty_like(given)
        found[~gone] = solve_rest(((given[~gone] + through @ given[gone]).T * returns).T)
        found[gone] = onward @ found[~gone] + given[gone]
        return found

    return solve


def _system(links: Sparse) -> System:
    return System(links, np.empty((links.shape[0], 0)), False)
