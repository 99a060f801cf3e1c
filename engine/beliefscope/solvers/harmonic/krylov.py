"""Iterative solving with a proved error, for graphs in which a random walk soon meets a known node.

If no node is further than r from its neighbours' average, no belief is further than r * T from its limit,
where T is the longest expected walk to a fixed node. T solves the same equations, and is needed only roughly.
"""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from operator import call
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beliefscope.core.arrays import Floats, Sparse, csr_array
from beliefscope.core.blocks.threads import each, one_blas_thread
from beliefscope.solvers.harmonic.system import System, level_ties

type Vector = NDArray[Any]
type Operator = Callable[[Vector], Vector]

_ERROR = 4.9e-7  # levelling a tie can double it
_ROUNDING = 2e-15
_BIG = 10_000
_HUGE = 2_000_000  # links in a product that is worth sharing between two threads


def solve(
    system: System,
    steps: int,
    precision: type[np.floating[Any]] = np.float64,
    guess: Floats | None = None,
    polish: bool = True,
    precondition: Operator | None = None,
) -> Floats | None:
    """The beliefs, or None if T takes more than `steps` steps.

    `polish` goes on until only rounding is left. `precondition` is a rough solver for a directed system.
    """
    with one_blas_thread() if len(system) > _BIG else nullcontext():
        return _solve(system, _Refiner(system, precision, precondition), steps, guess, polish)


def _solve(system: System, refiner: _Refiner, steps: int, guess: Floats | None, polish: bool) -> Floats | None:
    walk, big = np.zeros(len(system)), len(system) > _BIG
    miss = refiner.refine(walk, system.total, wanted=0.25, steps=steps, rounds=1)
    if not miss < 0.5:
        return None
    longest = float(walk.max()) / (1 - miss)
    shares = np.einsum("ij->j", system.outside) / system.ground.sum()
    columns = np.tile(shares[:, None], len(system)) if guess is None else guess.T.copy()
    rough = 0.99 * _ERROR / longest / max(len(columns) - 1, 1)
    for wanted in (rough, _ROUNDING) if big and not polish else (_ROUNDING,):
        pairs = zip(columns[:-1], system.outside.T[:-1], strict=True)
        tasks = [partial(refiner.refine, values, outside, wanted, 5 * steps) for values, outside in pairs]
        residuals = (each if big else map)(call, tasks)
        error = longest * (sum(residuals) + _ROUNDING)
        if not error <= _ERROR:
            return None
        columns[-1] = 1 - columns[:-1].sum(axis=0)
        if level_ties(columns.T, 2 * error) <= len(system) // 1000:  # more would not all be true ties
            break
    return columns.T


class _Refiner:
    """Measures residuals in double precision, and corrects them in any: single precision is the faster."""

    def __init__(self, system: System, precision: type[np.floating[Any]], precondition: Operator | None) -> None:
        self._precondition = precondition
        self._system, self._scale, links = system, system.total.max(), system.links
        weights = np.divide(links.data, self._scale, out=np.empty(links.nnz, precision), casting="same_kind")
        self._links = _product(csr_array((weights, links.indices, links.indptr), shape=links.shape))
        self._total = (system.total / self._scale).astype(precision)
        self._best = float(np.finfo(precision).eps) ** 0.67

    @np.errstate(all="ignore")  # a breakdown shows as a residual that does not shrink
    def refine(self, values: Floats, outside: Floats, wanted: float, steps: int, rounds: int = 12) -> float:
        """Improve `values` in place. Gives the largest residual left: `wanted` or less, unless it stalled."""
        system, last = self._system, np.inf
        while True:
            residual = (self._heard(values) + outside) / system.total - values
            largest = _largest(residual)
            if not (rounds and wanted < largest < last / 2):
                return largest
            share = max(0.9 * wanted / largest, self._best)
            values += largest * self._correction((residual / largest).astype(self._total.dtype), share, steps)
            last, rounds = largest, rounds - 1

    def _heard(self, values: Floats) -> Floats:
        """links @ values. Equal values, which are the usual start, need no product."""
        system = self._system
        return np.asarray(system.links @ values) if np.ptp(values) else values * system.inside

    def _correction(self, residual: Vector, share: float, steps: int) -> Vector:
        links, total = self._links, self._total
        if self._system.symmetric:
            found, _ = conjugate_gradients(
                lambda x: total * x - links(x), lambda r: r / total, residual * total, share, steps
            )
            return found
        from scipy.sparse.linalg import LinearOperator, bicgstab

        shape = self._system.links.shape
        averaging = LinearOperator(shape, lambda x: x - links(x) / total, dtype=total.dtype)
        rough = self._precondition and LinearOperator(shape, self._precondition, dtype=total.dtype)
        # From zero, the first search direction would be an eigenvector, and the method would break down.
        start = np.random.default_rng(0).random(len(total)).astype(total.dtype) * residual
        return bicgstab(averaging, residual, start, rtol=0, atol=share, maxiter=steps, M=rough)[0]


def _product(matrix: Sparse) -> Operator:
    """x → matrix @ x."""
    if matrix.nnz < _HUGE:
        return matrix.dot
    middle = int(np.searchsorted(matrix.indptr, matrix.nnz // 2))
    halves = [_rows(matrix, 0, middle), _rows(matrix, middle, matrix.shape[0])]
    return lambda x: np.concatenate(each(lambda half: half @ x, halves))


def _rows(matrix: Sparse, first: int, end: int) -> Sparse:
    """`matrix[first:end]`, without looking at each entry."""
    ends = matrix.indptr[first : end + 1]
    span = slice(ends[0], ends[-1])
    return csr_array((matrix.data[span], matrix.indices[span], ends - ends[0]), shape=(end - first, matrix.shape[1]))


def conjugate_gradients(
    matrix: Operator, precondition: Operator, residual: Vector, wanted: float, steps: int
) -> tuple[Vector, bool]:
    """Solve matrix(x) = residual, which is overwritten. Says whether the next correction fell to `wanted`."""
    found, direction, last = np.zeros_like(residual), np.zeros_like(residual), np.inf
    for _ in range(steps):
        correction = precondition(residual)
        size = _largest(correction)
        if not size > wanted:
            return found, size <= wanted
        product = float(residual @ correction)
        direction *= product / last if last else 0
        direction += correction
        image = matrix(direction)
        length = np.divide(product, direction @ image)
        found += length * direction
        residual -= length * image
        last = product
    return found, False


def _largest(values: Vector) -> float:
    return float(max(values.max(), -values.min()))
