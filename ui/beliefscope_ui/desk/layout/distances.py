"""Layouts in which distance on the page follows distance in the graph.

Both take components of one size, lying one after another in `links`, and give a row of points for each.
"""

import numpy as np

from beliefscope.core.arrays import Floats, Sparse, row_of_entry
from beliefscope.core.sparse import hops
from beliefscope_ui.desk.layout.nearness import Points
from beliefscope_ui.desk.layout.shaping import scatter

_PIVOTS = 16
_ROUNDS = 100
_PAIRS_TRIED = 20_000  # pairs of nodes, over all the tries at a small graph


def sketched(links: Sparse, size: int) -> Points:
    """Pivot MDS (Brandes and Pich, 2006): the two main axes of the distances to a few far-flung nodes."""
    count = links.shape[0] // size
    columns, nearest = [], np.full((count, size), np.inf)
    for _ in range(min(size, _PIVOTS)):
        columns.append(hops(links, nearest.argmax(axis=1) + size * np.arange(count)).reshape(count, size))
        nearest = np.minimum(nearest, columns[-1])
    points = _main_axes(np.stack(columns, axis=2))
    reach = np.max(columns, axis=(0, 2))[:, None]
    points *= reach / np.ptp(points.real, axis=1, keepdims=True)
    return points


def fitted(links: Sparse, size: int) -> Points:
    """Stress majorisation (Gansner, Koren and North, 2004). A small graph gets the clearest of many tries."""
    count, wanted = links.shape[0] // size, _all_distances(links, size)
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


def _all_distances(links: Sparse, size: int) -> Floats:
    """Components x nodes x nodes, by Floyd and Warshall's method.

    An edge grows with the neighbours that its ends do not share, which parts clusters and spreads hubs.
    """
    joined = np.zeros((links.shape[0] // size, size, size))
    joined[*np.divmod(row_of_entry(links), size), links.indices % size] = 1
    degree, shared = joined.sum(axis=2, keepdims=True), joined @ joined
    lengths = np.where(joined > 0, np.sqrt((degree + degree.mT - 2 * shared + 2) / (shared + 4)), np.inf)
    distances = np.where(np.eye(size, dtype=bool), 0, lengths)
    for via in range(size):
        np.minimum(distances, distances[:, :, via, None] + distances[:, None, via], out=distances)
    return distances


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
