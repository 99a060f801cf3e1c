"""The usual way to step a graph in Streamlit, to measure against: a rerun, then a pyvis page in an iframe.

The run, the layout and the node and edge lists are made once, and physics is off. `page=pyvis` is pyvis's own page
with its code inline, less the links that would leave this computer. `page=bare` is the least that could work: one
element, and vis-network from the browser's cache. `player` starts this with `python -m benchmarks.pyvis_baseline PORT`.
"""

import re
from typing import Any

import numpy as np
import streamlit as st

import beliefscope as bs
from beliefscope.core.palette import colours
from beliefscope.study import generate
from beliefscope_ui.desk.state import placed
from benchmarks import graphs

_DRAWN = 'network.once("afterDrawing", () => parent.postMessage("drawn", "*"));'
_BARE = """<body style="margin: 0"><div id="graph" style="height: 560px"></div>
<script src="/vis/vis-network.min.js"></script><script>
const network = new vis.Network(document.getElementById("graph"),
    {nodes: {{ nodes|tojson }}, edges: {{ edges|tojson }}},
    {physics: false, layout: {improvedLayout: false}, edges: {smooth: false}});
</script></body>"""


@st.cache_resource
def _network(size: int, shape: str, bare: bool) -> tuple[bs.Trace, Any]:
    from jinja2 import Template
    from pyvis.network import Network

    if shape:
        graph = graphs.shapes(size, 7, known=0.2)[shape]
    else:
        graph = bs.sample("lecture") if size == 9 else generate(size, 0.5, 0.9, 0.3, 7, 0).with_known(0.2)
    graph = placed(graph)
    assert graph.positions is not None
    network = Network(height="560px", cdn_resources="in_line")
    network.set_options(
        '{"physics": {"enabled": false}, "layout": {"improvedLayout": false}, "edges": {"smooth": false}}'
    )
    if bare:
        template = Template(_BARE)
        network.templateEnv.get_template = lambda _: template
    network.nodes = [
        {"id": row, "x": x, "y": y, "shape": "dot", "size": 5} for row, (x, y) in enumerate(graph.positions.tolist())
    ]
    network.edges = [{"from": a, "to": b} for a, b in np.column_stack(graph.edges()[:2]).tolist()]
    return bs.run(graph), network


def page() -> None:
    query = st.query_params
    trace, network = _network(int(query["size"]), query.get("shape", ""), query["page"] == "bare")
    st.session_state["step"] = step = st.session_state.get("step", 0) + st.button("Next")
    fills = [*colours(trace.graph.classes), "#bbbbbb"]
    for node, label in zip(network.nodes, trace.predicted(min(step, trace.iterations)), strict=True):
        node["color"] = fills[label]
    html = re.sub(r'<(link|script)\s+(href|src)="https://[^>]*>(</script>)?', "", network.generate_html())
    code, end, rest = html.rpartition("</script>")
    st.iframe(f"{code}{_DRAWN}{end}{rest}<!-- {step} -->", height=570)


if __name__ == "__main__":
    import sys

    from starlette.routing import Mount
    from starlette.staticfiles import StaticFiles

    from beliefscope_ui.hosts.app.server import configuration

    routes = [Mount("/vis", StaticFiles(packages=[("pyvis", "lib/vis-9.1.2")]))]
    st.App(page, routes=routes).run(config=configuration(int(sys.argv[1]), None, browser=False))
