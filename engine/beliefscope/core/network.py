"""The Markov network that `ica`, `mean-field`, `loopy-bp` and `exact` share.

    P(y) ~ prod_i phi_i(y_i) * prod_{edges ij} psi(y_i, y_j)        psi = exp(w)

The known nodes are clamped to their classes, and an edge's weight multiplies its w.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints, csr_array, row_of_entry
from beliefscope.core.blocks.logs import PLAIN, log, readable
from beliefscope.core.graph import Graph
from beliefscope.core.predictions import TIE
from beliefscope.core.sparse import reaches

_NEARLY_ZERO = np.log(1e-100)


class Network:
    """An edge is named by its entry: its place in `graph.undirected`, where it stands once from each end."""

    def __init__(
        self, graph: Graph, phi: Floats, psi: Floats, w: Floats, own: Mapping[tuple[int, int], Floats]
    ) -> None:
        """`w` is log `psi`, even where `psi` underflows. `own` has some edges' own psi, by their rows."""
        self.graph, self.edges = graph, graph.undirected
        self.phi, self.psi = phi, psi
        self.w = np.array([w, *map(log, own.values())])
        """The shared w, then those of the edges that have their own."""
        self.table_of = np.zeros(self.edges.nnz, dtype=np.int32)
        """Each entry's index into `w`."""
        for table, pair in enumerate(own, start=1):
            for one, other in (pair, pair[::-1]):
                span = self.span(one)
                self.table_of[span.start + np.searchsorted(self.edges.indices[span], other)] = table
        self.alike = not own and bool((self.edges.data == 1).all())
        """Whether every edge has just the potential `psi`."""
        self.has_zeros = not np.isfinite(self.w).all()

    def span(self, node: int) -> slice:
        """The entries of a node's edges."""
        return slice(int(self.edges.indptr[node]), int(self.edges.indptr[node + 1]))

    def log_psi(self, entries: Ints | slice) -> Floats:
        """weight * w for each edge: entries x classes x classes."""
        return self.edges.data[entries, None, None] * self.w[self.table_of[entries]]

    def from_known(self, entries: Ints) -> Floats:
        """weight * w[y, y_j] for edges whose far end j is known."""
        labels = self.graph.labels[self.edges.indices[entries]]
        return self.edges.data[entries, None] * self.w[self.table_of[entries], labels]

    @cached_property
    def mirror(self) -> Ints:
        """For each entry, that of the same edge from its other end."""
        edges = self.edges
        numbered = csr_array((np.arange(edges.nnz, dtype=edges.indptr.dtype), edges.indices, edges.indptr), edges.shape)
        mirror: Ints = numbered.T.tocsr().data
        return mirror

    @cached_property
    def told(self) -> Floats:
        """For each node, the sum over its known neighbours j of weight * w[y, y_j].

        Equal terms are counted and then multiplied, so that a hub's tie survives rounding.
        """
        graph, edges, count = self.graph, self.edges, len(self.psi)
        told = np.flatnonzero(graph.known[edges.indices])
        kind = self.table_of[told] * count + graph.labels[edges.indices[told]]
        shape = (len(graph), len(self.w) * count)
        counts = csr_array((edges.data[told], (row_of_entry(edges)[told], kind)), shape=shape)
        return np.asarray(counts @ self.w.reshape(-1, count))

    @cached_property
    def evidence(self) -> Floats:
        """All that never changes: log phi, and `told`."""
        return log(self.phi) + self.told

    @cached_property
    def soft_w(self) -> Floats:
        """`w`, with a zero of psi counted as 1e-100, so that guesses cannot rule out every class."""
        finite = np.isfinite(self.w)
        lightest = self.edges.data.min(initial=1.0)
        return np.where(finite, self.w, self.w[finite].min(initial=0.0) + _NEARLY_ZERO / lightest)

    @cached_property
    def raised_w(self) -> Floats:
        """`soft_w` less its least entry. No belief changes, and rounding then treats the classes alike."""
        raised: Floats = self.soft_w - self.soft_w.min(axis=(1, 2), keepdims=True)
        return raised

    def psi_of(self, entries: slice) -> Floats:
        """`u.psi` for some edges. One whose numbers are all very small or large is rescaled."""
        if self.alike and abs(self.w.max()) < PLAIN:
            return self.psi[None].repeat(entries.stop - entries.start, axis=0)
        return np.exp(readable(self.log_psi(entries), (1, 2)))

    def w_of(self, entries: slice) -> Floats:
        """`u.w` for some edges. Only a known neighbour can rule a class out."""
        soft = self.edges.data[entries, None, None] * self.soft_w[self.table_of[entries]]
        if not self.has_zeros:
            return soft
        known = self.graph.known[self.edges.indices[entries], None, None]
        return np.where(known, np.maximum(self.log_psi(entries), -1e300), soft)

    @cached_property
    def reached(self) -> Bools | None:
        """The nodes that have a path to a known node or to a prior that favours a class. None if all do."""
        informed = self.graph.known | (np.abs(self.phi - self.phi[:, :1]) > TIE).any(axis=1)
        return None if informed.all() else reaches(self.edges, informed)
