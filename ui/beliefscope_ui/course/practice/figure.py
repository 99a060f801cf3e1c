"""A problem's graph as a still picture, which gives nothing away and prints in black and white."""

from html import escape

import numpy as np

from beliefscope import Graph
from beliefscope.core.arrays import Floats
from beliefscope.core.palette import colours

_RADIUS = 21
_DARK = (
    "<style>@media (prefers-color-scheme: dark) { polyline { stroke: #aaa } polygon, .weight { fill: #eee }"
    ' [fill="#fff"] { fill: #ddd } }</style>'
)


def figure(graph: Graph, themed: bool = False) -> str:
    """SVG. Known nodes carry their class's name, and the shapes that the player gives them.

    `themed` follows a dark page.
    """
    assert graph.positions is not None
    parts = []
    for source, target, weight in zip(*graph.edges(), strict=True):
        start, end = graph.positions[source], graph.positions[target]
        along = (end - start) / np.linalg.norm(end - start)
        aside, tip = along[::-1] * [-1, 1], end - along * (_RADIUS + 3)
        parts.append(f'<polyline points="{_points(start, end)}" stroke="#555" stroke-width="1.5"/>')
        if graph.directed:
            corners = _points(tip, tip - 12 * along + 5 * aside, tip - 12 * along - 5 * aside)
            parts.append(f'<polygon points="{corners}" fill="#333"/>')
        if graph.weighted:
            x, y = (start + end) / 2 + 9 * aside
            parts.append('<g class="weight">' + _text(x, y, 13, f"{weight:g}") + "</g>")
    for row, (x, y) in enumerate(graph.positions):
        label = graph.labels[row]
        fill = "#fff" if label < 0 else colours(graph.classes)[label]
        outline = 'stroke-dasharray="4"' if label < 0 else 'stroke-width="2"'
        parts += [
            f'<rect x="{x - _RADIUS}" y="{y - _RADIUS}" width="{2 * _RADIUS}" height="{2 * _RADIUS}" '
            f'rx="{5 if label == 1 else _RADIUS}" fill="{fill}" stroke="#000" {outline}/>',
            _text(x, y - 6, 15, graph.name(row)),
            _text(x, y + 8, 11, "?" if label < 0 else graph.classes[label]),
        ]
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-36 -32 332 214" font-family="sans-serif" '
        f'text-anchor="middle" role="img" aria-label="{escape(in_words(graph))}">'
        f"{_DARK * themed}{''.join(parts)}</svg>"
    )


def in_words(graph: Graph) -> str:
    edges = [
        f"{graph.name(a)} {'to' if graph.directed else 'and'} {graph.name(b)}" + f" (weight {w:g})" * graph.weighted
        for a, b, w in zip(*graph.edges(), strict=True)
    ]
    known = [f"{graph.name(row)} is {graph.classes[graph.truth[row]]}" for row in np.flatnonzero(graph.known)]
    return f"Edges: {'; '.join(edges)}. Known: {', '.join(known)}."


def _points(*points: Floats) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _text(x: float, y: float, size: int, text: str) -> str:
    return f'<text x="{x:.1f}" y="{y + size * 0.35:.1f}" font-size="{size}">{escape(text)}</text>'
