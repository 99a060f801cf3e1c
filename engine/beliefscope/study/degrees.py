"""The degree distribution of a graph, and the power law that fits its tail."""

from dataclasses import dataclass

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.graph import Graph

NODES = 100_000
"""The size at which the study's degrees are measured: 300 nodes have no tail to speak of."""
TAIL = 20
"""The least degree in the tail."""


@dataclass(frozen=True)
class Degrees:
    degree: Ints
    """The degrees that occur, rising, from 1."""
    count: Ints
    """How many nodes have each."""
    exponent: float
    """gamma in P(k) ~ k^-gamma, for k from `TAIL`."""
    error: float
    """The exponent's standard error."""

    def binned(self) -> tuple[Floats, Floats]:
        """Degrees and P(k), averaged over bins that widen with k so that the sparse tail shows its slope."""
        edges = np.unique(np.ceil(1.4 ** np.arange(np.log(self.degree[-1] + 1) / np.log(1.4) + 1)))
        counts = np.histogram(self.degree, edges - 0.5, weights=self.count)[0]
        middles, shares = np.sqrt(edges[:-1] * (edges[1:] - 1)), counts / np.diff(edges) / self.count.sum()
        return middles[counts > 0], shares[counts > 0]

    def fitted(self, degree: Floats) -> Floats:
        """P(k) by the fitted law."""
        tail, start = self.count[self.degree >= TAIL].sum() / self.count.sum(), TAIL - 0.5
        shares: Floats = tail * (self.exponent - 1) / start * (degree / start) ** -self.exponent
        return shares


def degrees(graph: Graph) -> Degrees:
    """Count a large graph's degrees, and fit the exponent by maximum likelihood.

    gamma = 1 + m / sum ln(k / (TAIL - 1/2)) over the m nodes of the tail (Clauset, Shalizi and Newman 2009).
    """
    each = np.diff(graph.undirected.indptr)
    tail = each[each >= TAIL]
    exponent = 1 + len(tail) / float(np.log(tail / (TAIL - 0.5)).sum())
    return Degrees(*np.unique(each[each > 0], return_counts=True), exponent, (exponent - 1) / len(tail) ** 0.5)
