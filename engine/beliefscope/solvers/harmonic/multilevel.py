"""Conjugate gradients for undirected graphs whose weights span many orders of magnitude.

A cluster that is tied tightly within and loosely without hardly moves when nodes move singly. So every
cluster, at every scale, gets a correction of its own. The fixed nodes count as one more node, the last.
"""

from typing import Any

import numpy as np
from scipy.sparse import block_array, triu
from scipy.sparse.csgraph import connected_components

from beliefscope.core.arrays import Bools, Floats, Ints, Sparse, csr_array, row_of_entry
from beliefscope.solvers.harmonic.krylov import Vector, conjugate_gradients
from beliefscope.solvers.harmonic.system import System, if_whole

_STEPS = 3_000
_LAST_CORRECTION = 1e-12
_RIGID = 1e-11  # a cluster tied this much more loosely without than within moves as one node


def solve(system: System) -> Floats | None:
    """The beliefs, or None if they do not settle."""
    cluster = _rigid_clusters(system)
    outside = np.column_stack([np.bincount(cluster, column) for column in system.outside.T]).astype(float)
    system = System(_merged(system.links, cluster), outside, symmetric=True)
    edges = triu(system.links).tocoo()
    ends = np.column_stack([edges.row, edges.col]).ravel()
    across = csr_array(
        (np.tile([1.0, -1.0], edges.nnz), ends, np.arange(0, len(ends) + 1, 2)), (edges.nnz, len(system))
    )
    back, scales = across.T, _scales(system)

    def matrix(values: Vector) -> Vector:
        """By differences across edges, so that a heavy edge between equal values hides no light one."""
        flow: Vector = back @ (edges.data * (across @ values)) + system.ground * values
        return flow

    def precondition(residual: Vector, scale: int = 0) -> Vector:
        cut, joined = scales[scale]
        correction: Vector = residual / cut
        if scale + 1 < len(scales):
            summed = np.bincount(joined, residual)[: len(scales[scale + 1][0])]
            correction += np.append(precondition(summed, scale + 1), 0).take(joined)
        return correction

    found = np.zeros(outside.shape)
    for values, pull in zip(found.T, outside.T, strict=True):
        with np.errstate(all="ignore"):
            values[:], done = conjugate_gradients(matrix, precondition, pull.copy(), _LAST_CORRECTION, _STEPS)
        if not done:
            return None
    return if_whole(found[cluster])


def _scales(system: System) -> list[tuple[Floats, Ints]]:
    """Each cluster joins its heaviest neighbour, again and again (Borůvka), until all have joined the last.

    For each scale: the weight that leaves each free cluster, and its cluster at the next scale.
    """
    ground: Any = csr_array(system.ground[:, None])
    links: Sparse = block_array([[system.links, ground], [ground.T, None]]).tocsr()
    scales: list[tuple[Floats, Ints]] = []
    while links.nnz:
        sources = row_of_entry(links)
        shaken = links.data * (1 + 1e-3 * np.random.default_rng(0).random(links.nnz))  # breaks ties
        heaviest = np.maximum.reduceat(shaken, links.indptr[:-1])
        heaviest[-1] = np.inf
        joined = _joined(links, shaken == heaviest[sources])
        joined = (joined - joined[-1] - 1) % (joined.max() + 1)
        scales.append((links.sum(axis=1)[:-1], joined[:-1]))
        links = _merged(links, joined)
    return scales


def _rigid_clusters(system: System) -> Ints:
    """Each node's cluster, where a cluster's beliefs differ by less than rounding would lose among them."""
    links, size = system.links, len(system)
    sources, rigid = row_of_entry(links), np.arange(size)
    for power in np.unique(np.floor(np.log10(links.data) / 2))[::-1]:
        least = 100.0**power
        if least * _RIGID < min(links.data.min(), system.ground[system.ground > 0].min()):
            break
        cluster = _joined(links, links.data >= least)
        leaving = links.data * (cluster[sources] != cluster[links.indices])
        cut = np.bincount(cluster, np.bincount(sources, leaving, size) + system.ground)
        rigid = np.where((cut < least * _RIGID)[cluster], cluster + rigid.max() + 1, rigid)
    return np.unique(rigid, return_inverse=True)[1]


def _joined(links: Sparse, kept: Bools) -> Ints:
    """Each node's component, with only some of the links kept."""
    some = csr_array((links.data[kept], (row_of_entry(links)[kept], links.indices[kept])), links.shape)
    return connected_components(some, directed=False)[1].astype(np.intp)


def _merged(links: Sparse, cluster: Ints) -> Sparse:
    """The weights between clusters."""
    sources, targets, count = cluster[row_of_entry(links)], cluster[links.indices], int(cluster.max()) + 1
    between = sources != targets
    return csr_array((links.data[between], (sources[between], targets[between])), (count, count))
