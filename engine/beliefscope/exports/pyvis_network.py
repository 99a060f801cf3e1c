"""A pyvis network that draws a run. pyvis is slow to import, so only `to_pyvis` imports this module."""

import webbrowser
from pathlib import Path
from typing import Any

import numpy as np
from pyvis.network import Network

from beliefscope.core.arrays import Floats
from beliefscope.core.explanation import fixed
from beliefscope.core.graph import Graph
from beliefscope.core.palette import colours
from beliefscope.core.trace import Trace
from beliefscope.exports.columns import graph_of
from beliefscope.exports.saving import save

_GREY = "#BBBBBB"
_PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>{{ (heading or "Beliefscope") | e }}</title>
<link rel="icon" href="data:,">
<style>{% include "lib/vis-9.1.2/vis-network.css" %}</style>
<script>{% include "lib/vis-9.1.2/vis-network.min.js" %}</script>
{% if heading %}<h1 style="font: 1.5rem sans-serif">{{ heading | e }}</h1>{% endif %}
<div id="graph" style="width: {{ width | e }}; height: {{ height | e }}; background: {{ bgcolor | e }}"></div>
<script>
var nodes = new vis.DataSet({{ nodes | tojson }});
var edges = new vis.DataSet({{ edges | tojson }});
var options = JSON.parse({{ options | tojson }});
options.layout = { randomSeed: 0, ...options.layout }; // or the nodes would lie elsewhere on each load
var network = new vis.Network(document.getElementById("graph"), { nodes, edges }, options);
</script>
</html>
"""


class OfflineNetwork(Network):  # type: ignore[misc]
    """pyvis's own page loads files from the web and treats names as HTML. This one does neither."""

    def __init__(self, directed: bool, heading: str) -> None:
        super().__init__(directed=directed, heading=heading, cdn_resources="in_line")
        self.template = self.path = self.templateEnv.from_string(_PAGE)

    def write_html(
        self, name: str | Path, local: bool = True, notebook: bool = False, open_browser: bool = False
    ) -> None:
        """As in pyvis, but in UTF-8 on every system."""
        save({Path(name): self.generate_html().encode()})
        if open_browser:
            webbrowser.open(Path(name).resolve().as_uri())


def network(source: Trace | Graph) -> OfflineNetwork:
    """Fills the lists directly, because `add_node` and `add_edge` search them on every call."""
    graph = graph_of(source)
    result = OfflineNetwork(graph.directed, graph.title)
    result.nodes, result.edges = _nodes(source), _edges(graph)
    result.node_ids = list(graph.nodes)
    result.node_map = dict(zip(graph.nodes, result.nodes, strict=True))
    result.toggle_physics(graph.positions is None)
    result.options.edges.smooth.enabled = False
    return result


def _nodes(source: Trace | Graph) -> list[dict[str, Any]]:
    """Known nodes are squares. A node without a class or a prediction is grey."""
    graph = graph_of(source)
    shown = source.predicted() if isinstance(source, Trace) else graph.labels
    fills, classes = [*colours(graph.classes, graph.colours), _GREY], [*graph.classes, "undecided"]
    nodes = []
    for row, (column, known) in enumerate(zip(shown.tolist(), graph.known.tolist(), strict=True)):
        lines = [f"{graph.name(row)}: {classes[column]}{' (known)' if known else ''}"]
        if isinstance(source, Trace) and not known:
            beliefs = zip(graph.classes, source.beliefs()[row].tolist(), strict=True)
            lines += [f"P({name}) = {fixed(belief, 3)}" for name, belief in beliefs]
        node: dict[str, Any] = {
            "id": graph.nodes[row],
            "label": graph.name(row),
            "title": "\n".join(lines),
            "shape": "square" if known else "dot",
            "size": 10,
            "color": {"background": fills[column], "border": "#444444"},
        }
        nodes.append(node)
    if graph.positions is not None:
        for node, (x, y) in zip(nodes, _in_pixels(graph.positions).tolist(), strict=True):
            node |= {"x": x, "y": y}
    return nodes


def _in_pixels(positions: Floats) -> Floats:
    """A graph's positions have any scale, and vis-network's nodes have a fixed size."""
    extent = float(np.ptp(positions, axis=0).max()) or 1.0
    pixels: Floats = (positions - positions.mean(axis=0)) / extent * 140 * len(positions) ** 0.5
    return pixels


def _edges(graph: Graph) -> list[dict[str, Any]]:
    edges = []
    for start, end, weight in zip(*(part.tolist() for part in graph.edges()), strict=True):
        edge: dict[str, Any] = {"from": graph.nodes[start], "to": graph.nodes[end], "color": "#999999"}
        if graph.directed:
            edge["arrows"] = "to"
        if graph.weighted:
            edge |= {"value": weight, "title": f"weight {weight:g}"}
        edges.append(edge)
    return edges
