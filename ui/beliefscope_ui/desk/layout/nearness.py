"""Which points lie close together on the page."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from beliefscope.core.arrays import Floats, Ints

type Points = NDArray[Any]
"""Complex numbers: x + iy."""

_MOST_COMPARED = 2_000_000  # pairs of points, in judging how far apart they usually are


def close_pairs(points: Points, reach: float) -> Ints:
    """A row for each pair of points less than `reach` apart, found in the touching cells of a grid."""
    across, down = (((part - part.min()) // reach).astype(np.int64) for part in (points.real, points.imag))
    height = down.max() + 2
    order = np.argsort(across * height + down, kind="stable")
    cells, places = (across * height + down)[order], np.arange(len(points))
    # In this order the partners are two runs: on to the end of the cell below, and the next column's three cells.
    starts = np.concatenate([places + 1, np.searchsorted(cells, cells + height - 1)])
    counts = np.searchsorted(cells, np.concatenate([cells + 1, cells + height + 1]), side="right") - starts
    partners = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
    one, other = np.tile(order, 2).repeat(counts), order[partners]
    close = np.abs(points[one] - points[other]) < reach
    return np.column_stack([one[close], other[close]])


def nearest_gaps(points: Points) -> Floats:
    """The distance from each point, or from an even sample of very many, to the nearest that lies elsewhere."""
    sample = points[:: len(points) // max(_MOST_COMPARED // len(points), 64) + 1]
    gaps = np.array([np.min(apart := np.abs(points - point), where=apart > 0, initial=np.inf) for point in sample])
    finite: Floats = gaps[np.isfinite(gaps)]
    return finite
