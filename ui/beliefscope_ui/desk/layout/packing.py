"""Components side by side, in columns or rows that fill the pane."""

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope_ui.desk.layout.nearness import Points
from beliefscope_ui.desk.layout.shaping import PANE

_MARGIN = 1.4
_LEAST_AIR = 0.8


def pack(batches: list[Points]) -> Points:
    """Each batch has a row of points for each component. Gives all the points, moved, in the same order."""
    corners = np.concatenate([rows.real.min(axis=1) + 1j * rows.imag.min(axis=1) for rows in batches])
    sizes = np.concatenate([np.full(len(rows), rows.shape[1]) for rows in batches])
    boxes = np.concatenate([np.ptp(rows.real, axis=1) + 1j * np.ptp(rows.imag, axis=1) for rows in batches])
    room = boxes * 1.04 + _MARGIN * (1 + 1j)
    # The largest component sets the zoom. If it is airy, the others grow, or they would be seen as single dots.
    airiness = np.sqrt(room.real * room.imag / sizes)
    growth = np.maximum(_LEAST_AIR * airiness[sizes.argmax()] / airiness, 1)
    room = room * growth
    side, in_columns = _stacked(room.real, room.imag, PANE)
    width, in_rows = _stacked(room.imag, room.real, 1 / PANE)
    centres = in_columns if side <= width / PANE else in_rows.imag + 1j * in_rows.real
    offsets = np.concatenate([rows.ravel() for rows in batches]) - np.repeat(corners + boxes / 2, sizes)
    points: Points = np.repeat(centres, sizes) + offsets * np.repeat(growth, sizes)
    return points


def _stacked(widths: Floats, heights: Floats, shape: float) -> tuple[float, Points]:
    """The columns that best fit a pane of this shape: the pane's height, and the boxes' centres."""
    order = np.argsort(-widths.round(), kind="stable")
    ideal = np.sqrt(widths @ heights / shape)
    limits = np.unique(np.maximum(ideal * np.linspace(0.8, 1.5, 15), heights.max()))
    tries = [_columns(widths[order], heights[order], limit) for limit in limits]
    width, height, centres = min(tries, key=lambda tried: max(tried[0] / shape, tried[1]))
    return max(width / shape, height), centres[np.argsort(order)]


def _columns(widths: Floats, heights: Floats, limit: float) -> tuple[float, float, Points]:
    """Boxes, widest first, in columns no taller than `limit`: the whole width and height, and the centres."""
    bottoms = np.cumsum(heights)
    centres = np.empty(len(widths), dtype=complex)
    first, left, tallest = 0, 0.0, 0.0
    while first < len(widths):
        top = bottoms[first] - heights[first]
        last = max(int(np.searchsorted(bottoms, top + limit, side="right")), first + 1)
        last = first + int(np.count_nonzero(widths[first:last] > widths[first] / 3))
        width, height = widths[first:last].max(), bottoms[last - 1] - top
        middles = bottoms[first:last] - heights[first:last] / 2 - top - height / 2
        centres[first:last] = left + width / 2 + 1j * middles
        first, left, tallest = last, left + width, max(tallest, height)
    return left, tallest, centres
