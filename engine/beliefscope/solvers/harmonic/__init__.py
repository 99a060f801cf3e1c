"""The fixed point of averaging, the harmonic function: a sparse linear system.

No one solver suits every graph, so `solve` tries them from the cheapest. Each judges its own result.
"""

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints, Sparse, csr_array
from beliefscope.core.errors import InputError
from beliefscope.core.sparse import SCIPY
from beliefscope.solvers.harmonic import elimination, krylov
from beliefscope.solvers.harmonic.system import System

_TINY = 300  # unknown nodes that are eliminated outright
_SMALL = 2_000  # unknown nodes that are eliminated if iterating is slow
_FEW_STEPS, _MANY_STEPS = 60, 1_000


def solve(reads: Sparse, free: Bools, beliefs: Floats, symmetric: bool, guess: Floats | None = None) -> Floats:
    """`beliefs`, which it spoils, with each free row the average of the rows that it reads. All must reach a fixed row.

    The error is at most 1e-6. It is only rounding if the graph is small, or if there is a `guess` to polish.
    """
    # A leaf copies its one neighbour, and so tells it nothing: it is left out of the equations.
    leaves = free & (np.diff(reads.indptr) == 1) & symmetric
    rows = _alike_together(reads, free & ~leaves)
    if len(rows):
        system = System.among(reads, rows, ~free, beliefs, symmetric)
        found = np.maximum(_solved(system, None if guess is None else guess[rows]), 0)
        found /= np.einsum("ij->i", found)[:, None]
        beliefs[rows] = found
    if not leaves.any():
        return beliefs
    copied = np.where(leaves, reads.indices.take(reads.indptr[:-1], mode="clip"), np.arange(len(free)))
    return beliefs.T.take(copied, axis=1).T


def _alike_together(reads: Sparse, free: Bools) -> Ints:
    """The free rows by their number of free neighbours. Products over equal rows run twice as fast."""
    pattern = csr_array((np.ones(reads.nnz, np.uint8), reads.indices, reads.indptr), shape=reads.shape)
    rows = np.flatnonzero(free)
    return rows[np.argsort((pattern @ free.view(np.uint8))[rows], kind="stable")]


def _solved(system: System, guess: Floats | None) -> Floats:
    if len(system) <= _TINY:
        return elimination.dense(system)
    iterable = system.symmetric or SCIPY  # a directed system is iterated by scipy
    found = krylov.solve(system, _FEW_STEPS, np.float32, guess, polish=guess is not None) if iterable else None
    return elimination.sparse(system, _core) if found is None else found


def _core(system: System) -> Floats:
    """What is left of a slow graph once its chains and trees are eliminated."""
    if len(system) <= _SMALL or not SCIPY:
        return elimination.dense(system)
    from beliefscope.solvers.harmonic import factoring, multilevel, traps

    found = krylov.solve(system, _FEW_STEPS)
    if found is None and not system.symmetric:
        found = traps.solve(system)
    narrow = found is None and factoring.is_narrow(system)
    if narrow:
        found = factoring.solve(system)
    if found is None and system.symmetric:
        found = multilevel.solve(system)
    elif found is None:
        found = krylov.solve(system, _MANY_STEPS, precondition=factoring.along_heaviest_links(system))
    if found is None and (narrow or len(system) <= 3 * _SMALL):
        found = elimination.sparse(system, elimination.dense, down_to=_SMALL)
    if found is None:
        raise InputError(
            "The limit cannot be solved: parts of this graph are tied to the known nodes too weakly for "
            "floating-point arithmetic. Narrow the range of the weights, or make more nodes known."
        )
    return found
