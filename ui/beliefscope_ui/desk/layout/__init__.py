"""Where to draw each node.

Each component is laid out by itself, and then the components are packed. Inside this package a
position is a complex number, and nodes aim to be about 1 apart.
"""

import numpy as np

from beliefscope.core.arrays import Floats, Sparse
from beliefscope.core.graph import Graph
from beliefscope.core.sparse import components
from beliefscope_ui.desk.layout import distances, forces, packing, shaping
from beliefscope_ui.desk.layout.nearness import Points

_MOST_FITTED = 400  # nodes in a component whose every distance is fitted
_MOST_NAMED = 100  # past this, nodes are not read one by one, so it matters more that clusters part
_LOOPY = 2.4  # the mean degree under which a component is nearly a tree, and has no clusters
_MOST_PAIRS = 1_000_000  # pairs of nodes fitted in a whole graph
_MOST_FORCED = 12  # components laid out by forces; any more are too small on screen to gain from it
_MOST_SPREAD = 5_000  # nodes in a component whose overlaps are removed


def positions(graph: Graph) -> Floats:
    """x and y (downwards) for each node, on any scale: the graph's own, if it has them.

    The same graph always gives the same picture. Weights, directions and classes play no part.
    """
    if graph.positions is not None:
        return graph.positions
    if not len(graph):
        return np.zeros((0, 2))
    component = components(graph.undirected)
    sizes = np.bincount(component)
    first_node = np.unique(component, return_index=True)[1]
    order = np.lexsort((first_node[component], -sizes[component]))
    links = graph.undirected[order][:, order]
    links.sort_indices()  # sums then run in one order, with scipy or without
    links.data[:] = 1.0
    batches, done = [], 0
    for size, count in np.transpose(np.unique(sizes, return_counts=True))[::-1].tolist():
        span = slice(done, done + size * count)
        done = span.stop
        fit = size <= _MOST_FITTED and np.square(sizes[sizes <= size]).sum() <= _MOST_PAIRS
        large = int(np.count_nonzero(sizes >= size)) <= _MOST_FORCED
        batches.append(_components(links[span, span], size, fit, large, alone=len(sizes) == 1))
    points = np.empty(len(graph), dtype=complex)
    points[order] = packing.pack(batches)
    return np.column_stack([points.real, points.imag])


def _components(links: Sparse, size: int, fit: bool, large: bool, alone: bool) -> Points:
    """Components of one size, whose nodes lie one component after another: a row of points for each."""
    count = links.shape[0] // size
    if size <= 2:
        return np.tile(np.arange(size, dtype=complex), (count, 1))
    points = distances.fitted(links, size) if fit else distances.sketched(links, size)
    if not large and not (fit and count * size <= _MOST_SPREAD):
        return points if fit else shaping.shaken(points)
    for index, row in enumerate(points):
        span = slice(index * size, (index + 1) * size)
        placed = shaping.levelled(row)
        if shaping.is_strip(placed):
            points[index] = shaping.coiled(placed)
            continue
        if not fit and shaping.is_crowded(placed):
            placed = shaping.levelled(forces.settled(links[span, span], shaping.shaken(placed)))
        if fit and size > _MOST_NAMED and links[span, span].nnz > _LOOPY * size:
            placed = shaping.levelled(forces.gathered(links[span, span], placed))
        if alone:
            placed = shaping.widened(placed)
        points[index] = shaping.spread(placed) if size <= _MOST_SPREAD else placed
    return points
