"""Layouts in which distance on the page follows distance in the graph.

Both take components of one size, lying one after another in `links`, and give a row of points for each.
"""

import numpy as np
from scipy.sparse.csgraph import dijkstra

from beliefscope.core.arrays import Floats, Ints, Sparse, row_of_entry
from beliefscope_ui.desk.layout.shaping import Points, scatter

_PIVOTS = 16
_ROUNDS = 100
_PAIRS_TRIED = 20_000  # pairs of nodes, over all the tries at a small graph


def sketched(links: Sparse, size: int) -> Points:
    """Pivot MDS (Brandes and Pich, 2006): the two main axes of the distances to a few far-flung nodes."""
    count = links.shape[0] // size
    columns, nearest = [], np.full((count, size), np.inf)
    for _ in range(min(size, _PIVOTS)):
        columns.append(_distances(links, size, nearest.argmax(axis=1)))
        nearest = np.minimum(nearest, columns[-1])
    points = _main_axes(np.stack(columns, axis=2))
    reach = np.max(columns, axis=(0, 2))[:, None]
    points *= reach / np.ptp(points.real, axis=1, keepdims=True)
    return points


def fitted(links: Sparse, size: int) -> Points:
    """Stress majorisation (Gansner, Koren and North, 2004). A small graph gets the clearest of many tries."""
    lengths = _edge_lengths(links)
    count = links.shape[0] // size
    wanted = np.stack([_distances(lengths, size, np.full(count, node)) for node in range(size)], axis=2)
    tries = int(np.clip(_PAIRS_TRIED // wanted.size, 1, 24))
    points = scatter((tries, count, size))
    points[0] = _main_axes(wanted) + 0.01 * points[0]
    pull = np.divide(1, wanted, out=np.zeros_like(wanted), where=wanted > 0)
    laplacian = np.eye(size) * np.square(pull).sum(axis=2, keepdims=True) - np.square(pull)
    inverse = np.linalg.inv(laplacian + 1 / size)
    for _ in range(_ROUNDS):
        ratio = pull / (_gaps(points) + 1e-9)
        points = _times(inverse, ratio.sum(axis=3) * points - _times(ratio, points))
    if tries == 1:
        return points.reshape(count, size)
    stress = np.square((_gaps(points) - wanted) * pull).mean(axis=(2, 3))
    faults = stress * (1 + 0.01 * (np.arange(tries) > 0))[:, None] + 0.1 / size * _grazes(links, points)
    clearest: Points = points[faults.argmin(axis=0), np.arange(count)]
    return clearest


def _edge_lengths(links: Sparse) -> Sparse:
    """An edge grows with the neighbours that its ends do not share, which parts clusters and spreads hubs."""
    degree, ends = np.diff(links.indptr), (row_of_entry(links), links.indices)
    shared = (links @ links)[ends]
    lengths = links.copy()
    lengths.data = np.sqrt((degree[ends[0]] + degree[ends[1]] - 2 * shared + 2) / (shared + 4))
    return lengths


def _distances(links: Sparse, size: int, sources: Ints) -> Floats:
    """Each node's distance from the source in its own component."""
    return dijkstra(links, indices=sources + size * np.arange(len(sources)), min_only=True).reshape(-1, size)


def _main_axes(distances: Floats) -> Points:
    """Classical scaling of components x nodes x pivots."""
    centred = np.square(distances)
    centred -= centred.mean(axis=1, keepdims=True)
    centred -= centred.mean(axis=2, keepdims=True)
    values, axes = np.linalg.eigh(centred.mT @ centred)
    weights = np.maximum(values[:, None, -2:], 1e-6 * values[:, None, -1:]) ** -0.25
    projected = centred @ (axes[:, :, -2:] * weights)
    points: Points = projected[..., 1] + 1j * projected[..., 0]
    return points


def _gaps(points: Points) -> Floats:
    gaps: Floats = np.abs(points[..., :, None] - points[..., None, :])
    return gaps


def _times(matrices: Floats, points: Points) -> Points:
    product: Points = (matrices @ np.stack([points.real, points.imag], axis=-1)).view(complex)[..., 0]
    return product


def _grazes(links: Sparse, points: Points) -> Floats:
    """How much the edges run under nodes that they do not join, for each try and component."""
    tries, count, size = points.shape
    sources, targets = row_of_entry(links), links.indices
    sources, targets = sources[sources < targets], targets[sources < targets]
    flat, owner = points.reshape(tries, -1), sources // size
    along = (flat[:, targets] - flat[:, sources])[..., None]
    seen = (points[:, owner] - flat[:, sources, None]) / along  # each edge runs from 0 to 1
    beside = (seen.real > 0.01) & (seen.real < 0.99)
    depth = np.maximum(1 - np.abs(seen.imag * along) / 0.25, 0) * beside
    grazes: Floats = depth.sum(axis=2) @ (owner[:, None] == np.arange(count))
    return grazes
