"""The random walk behind averaging.

A walker steps to a neighbour, chosen in proportion to the edge's weight, until it meets a known node. At the limit,
a node's belief in a class is the chance that a walker from it stops at that class (Doyle and Snell, 1984).
"""

from functools import cached_property
from typing import Any

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints, Sparse, csr_array, row_of_entry
from beliefscope.core.sparse import reaches
from beliefscope.core.trace import Trace
from beliefscope.insight.factors import MOST_FACTORED, Solver, factored, iterated, too_weak
from beliefscope.solvers import harmonic

_LEAK = 1e-12
_ERROR = 1e-7


def averages(trace: Trace) -> bool:
    """Whether the run is the relational classifier's, whose limit a random walk explains."""
    return trace.method.name == "relational"


class Walk:
    """The walk of one run of the relational classifier."""

    def __init__(self, trace: Trace) -> None:
        method: Any = trace.method
        self.graph = trace.graph
        self.reads: Sparse = method.reads
        self.symmetric: bool = method.symmetric
        self.reached = reaches(self.reads, self.graph.known)
        self.moving: Bools = self.reached & ~self.graph.known
        """Where a walker walks on. It stops at a known node, and is lost where it can no longer meet one."""

    @cached_property
    def steps(self) -> Sparse:
        """P[u, v]: the chance of a step from u to v. Row u is also the weights of u's average."""
        reads = self.reads
        return csr_array((reads.data / self._totals[row_of_entry(reads)], reads.indices, reads.indptr), reads.shape)

    @cached_property
    def _totals(self) -> Floats:
        return np.asarray(self.reads.sum(axis=1))

    @cached_property
    def limit(self) -> Floats:
        """Every node's belief at the limit, to rounding."""
        graph, count = self.graph, len(self.graph.classes)
        start = np.where(graph.known[:, None], np.eye(count)[graph.labels], 1 / count)
        return harmonic.solve(self.reads, self.moving, start.copy(), self.symmetric, start)

    def meeting(self, row: int) -> Floats:
        """The chance that a walker from each node meets this one before any known node.

        That is the limit of averaging if this node is known to be of one class, and every known node of another.
        """
        fixed = self.graph.known.copy()
        fixed[row] = True
        start = np.tile([0.0, 1.0], (len(fixed), 1))
        start[row] = 1, 0
        free = reaches(self.reads, fixed) & ~fixed
        return harmonic.solve(self.reads, free, start.copy(), self.symmetric, start)[:, 0]

    def ends(self, row: int) -> tuple[Floats, Floats]:
        """For a walker from this node: the chance that it stops at each node, and how often it leaves each."""
        stops, visits = np.zeros((2, len(self.graph)))
        if not self.moving[row]:
            stops[row] = 1
            return stops, visits
        visits = self._visits(row)
        stops = np.where(self.moving, 0, self.steps.T @ visits)
        if not stops.sum() > 0:
            raise too_weak()
        return stops / stops.sum(), visits / stops.sum()

    def flows(self, visits: Floats) -> Sparse:
        """How much more often a walker steps from u to v than back. What flows into a known node is its share."""
        steps = self.steps
        taken = csr_array((steps.data * visits[row_of_entry(steps)], steps.indices, steps.indptr), steps.shape)
        flows: Sparse = taken + taken.T.tocsr() * -1.0
        return flows

    def _visits(self, row: int) -> Floats:
        """In proportion to how often a walker from this node leaves each node. It takes one solve."""
        if self.symmetric:  # a walk is as likely backwards as forwards, but for the weights at its ends
            return self.meeting(row) * self._totals * self.moving
        rows, visits = np.flatnonzero(self.moving), np.zeros(len(self.graph))
        backwards, start = self.steps[rows][:, rows].T.tocsr(), (rows == row).astype(float)
        found = (factored(backwards) or iterated(backwards))(start)
        if not np.abs(found - backwards @ found - start).sum() < _ERROR:  # no share is further out than this
            raise too_weak()
        visits[rows] = np.maximum(found, 0)
        return visits

    def meetings(self, rows: Ints) -> Floats:
        """`meeting` for several nodes, a row each, with a column for each unknown node."""
        unknown = np.flatnonzero(~self.graph.known)
        if self._visiting is None:
            return np.array([self.meeting(row)[unknown] for row in rows.tolist()])
        places = np.searchsorted(unknown, rows)
        visits = self._visiting(np.equal.outer(places, np.arange(len(unknown))).astype(float).T).T
        return visits / visits[np.arange(len(rows)), places][:, None]

    @cached_property
    def _visiting(self) -> Solver | None:
        """Column v of its inverse is the mean number of visits to v. A leak ends the walks that never would end."""
        unknown = np.flatnonzero(~self.graph.known)
        if len(unknown) > MOST_FACTORED:
            return None
        among = self.steps[unknown][:, unknown]
        among.data *= np.where(self.reached[unknown], 1, 1 - _LEAK)[row_of_entry(among)]
        return factored(among)
