"""The equations that the limit satisfies."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints, Sparse, csr_array
from beliefscope.core.blocks.threads import each

_MANY_LINKS = 100_000


@dataclass(frozen=True)
class System:
    """total[v] * x[v] = links[v] @ x + outside[v], for each free node v."""

    links: Sparse
    """The weights among the free nodes."""
    outside: Floats
    """The weight that each node reads from fixed nodes, split by their beliefs: nodes x classes."""
    symmetric: bool

    @classmethod
    def among(cls, reads: Sparse, rows: Ints, fixed: Bools, beliefs: Floats, symmetric: bool) -> System:
        """The equations of these rows, in this order, given the fixed rows of `beliefs`. Any others are left out."""
        size, count = len(rows), len(rows) + int(np.count_nonzero(fixed))
        place = np.full(len(fixed), count, dtype=reads.indices.dtype)
        place[rows], place[fixed] = np.arange(size), np.arange(size, count)
        picked = reads[rows]
        picked = csr_array((picked.data, place.take(picked.indices), picked.indptr), shape=picked.shape)
        share = each if picked.nnz > _MANY_LINKS else map
        free, rest = share(lambda columns: picked[:, columns], [slice(size), slice(size, count)])
        return cls(free, np.asarray(rest @ beliefs[fixed]), symmetric)

    def __len__(self) -> int:
        return len(self.outside)

    @cached_property
    def ground(self) -> Floats:
        """The weight that each node reads from fixed nodes."""
        ground: Floats = np.einsum("ij->i", self.outside)
        return ground

    @cached_property
    def inside(self) -> Floats:
        """The weight that each node reads from free nodes."""
        return np.asarray(self.links.sum(axis=1))

    @cached_property
    def total(self) -> Floats:
        """All the weight that each node reads."""
        return self.inside + self.ground


def rows_times(matrix: Sparse, factors: Floats) -> Sparse:
    """Each row times its own factor."""
    data = matrix.data * factors.repeat(np.diff(matrix.indptr))
    return csr_array((data, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def level_ties(beliefs: Floats, error: float) -> int:
    """Make equal, in place, a row's leading beliefs that `error` cannot tell apart. Counts the rows moved."""
    leading = beliefs >= beliefs.max(axis=1, keepdims=True) - error
    rows = np.flatnonzero(leading.sum(axis=1) > 1)
    close, leading = beliefs.T.take(rows, axis=1), leading.T.take(rows, axis=1)  # long rows reduce quickly
    levelled = np.where(leading, (close * leading).sum(axis=0) / leading.sum(axis=0), close)
    beliefs.T[:, rows] = levelled
    return int(np.count_nonzero(np.abs(levelled - close).max(axis=0) > 1e-12))


def if_whole(beliefs: Floats) -> Floats | None:
    """Beliefs that were solved class by class, unless their rows fail to add up to 1, as lost digits do."""
    leak = float(np.abs(beliefs.sum(axis=1) - 1).max())
    if not leak < 1e-8:
        return None
    level_ties(beliefs, 2 * leak)
    return beliefs
