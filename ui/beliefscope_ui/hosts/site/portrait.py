"""A run as a small picture for the home page: SVG in which the colours spread, with no script."""

import numpy as np

from beliefscope import Trace
from beliefscope.core.arrays import Floats
from beliefscope.core.palette import colours
from beliefscope_ui.desk import layout

_WIDTH, _HEIGHT = 320, 190
_MOST_EDGES = 800
_MOST_FRAMES = 12
_MOST_MOVING = 150
_GREY = np.array([178, 182, 190])


def portrait(trace: Trace, moving: bool = False) -> str:
    """The final beliefs. With `moving`, a small graph's come about again and again, as in the run."""
    graph = trace.graph
    radius = float(np.clip(52 / max(len(graph), 1) ** 0.5, 1.5, 13))
    places = _fitted(layout.positions(graph), radius + 4)
    sources, targets, _ = graph.edges()
    kept = slice(None, None, 1 + len(sources) // _MOST_EDGES)
    edges = "".join(
        "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*places[a], *places[b])
        for a, b in zip(sources[kept], targets[kept], strict=True)
    )
    moving = moving and len(graph) <= _MOST_MOVING
    steps = np.linspace(0, min(trace.steps, 3 * len(trace.schedule)), _MOST_FRAMES * moving).round().astype(int)
    frames = [_fills(trace, trace.beliefs_at_step(int(step))) for step in [*steps, trace.steps]]
    nodes = []
    for row, (x, y) in enumerate(places):
        fills = [frame[row] for frame in frames]
        values = ";".join(fills + fills[-1:] * 5)  # it rests at the end
        change = f'<animate attributeName="fill" dur="7s" repeatCount="indefinite" values="{values}"/>'
        known = ' class="known"' if graph.known[row] else ""
        nodes.append(
            f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius:.1f}" fill="{fills[-1]}"{known}>'
            f"{change if len(set(fills)) > 1 else ''}</circle>"
        )
    return (
        f'<svg class="portrait" viewBox="0 0 {_WIDTH} {_HEIGHT}" stroke-width="{max(radius / 8, 0.4):.1f}" '
        f'aria-hidden="true"><path d="{edges}"/>{"".join(nodes)}</svg>'
    )


def _fitted(positions: Floats, margin: float) -> Floats:
    size = np.array([_WIDTH, _HEIGHT])
    if not len(positions):
        return positions
    low, high = positions.min(axis=0), positions.max(axis=0)
    scale = ((size - 2 * margin) / np.maximum(high - low, 1e-9)).min()
    return np.asarray((positions - (low + high) / 2) * scale + size / 2)


def _fills(trace: Trace, beliefs: Floats) -> list[str]:
    """The best class's colour, the greyer the closer the second best."""
    graph = trace.graph
    palette = np.array([list(bytes.fromhex(each[1:])) for each in colours(graph.classes, graph.colours)])
    ranked = np.sort(np.pad(beliefs, ((0, 0), (1, 0))), axis=1)
    lead = np.sqrt(ranked[:, -1:] - ranked[:, -2:-1])
    mixed = (_GREY + lead * (palette[beliefs.argmax(axis=1)] - _GREY)).round().astype(np.uint8)
    return [f"#{bytes(each).hex()}" for each in mixed]
