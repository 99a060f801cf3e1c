"""The usual way to step a graph in Streamlit, to measure against: a rerun, then a pyvis page in an iframe.

It is given every advantage that the way allows: the run, the layout and the node and edge lists are made
once, physics is off, and vis-network comes from this server. `player` starts it, with
`python -m benchmarks.pyvis_baseline PORT`.
"""

from typing import Any

import numpy as np
import streamlit as st

import beliefscope as bs
from beliefscope.palette import colours
from beliefscope.study import generate
from beliefscope_ui import routes, session

_PAGE = """<body style="margin: 0"><div id="graph" style="height: 560px"></div>
<script src="%s/vis-network.min.js"></script><script>
const network = new vis.Network(document.getElementById("graph"),
    {nodes: {{ nodes|tojson }}, edges: {{ edges|tojson }}},
    {physics: false, layout: {improvedLayout: false}, edges: {smooth: false}});
network.once("afterDrawing", () => parent.postMessage("drawn", "*"));
</script></body>"""


@st.cache_resource
def _network(size: int) -> tuple[bs.Trace, Any]:
    from jinja2 import Template
    from pyvis.network import Network

    graph = session.placed(bs.sample("lecture") if size == 9 else generate(size, 0.5, 0.9, 0.3, 7, 0).with_known(0.2))
    assert graph.positions is not None
    network = Network()
    network.templateEnv.get_template = lambda _: Template(_PAGE % routes.VIS)
    network.nodes = [
        {"id": row, "x": x, "y": y, "shape": "dot", "size": 5} for row, (x, y) in enumerate(graph.positions.tolist())
    ]
    network.edges = [{"from": a, "to": b} for a, b in np.column_stack(graph.edges()[:2]).tolist()]
    return bs.run(graph), network


def page() -> None:
    trace, network = _network(int(st.query_params["size"]))
    st.session_state["step"] = step = st.session_state.get("step", 0) + st.button("Next")
    fills = [*colours(trace.graph.classes), "#bbbbbb"]
    for node, label in zip(network.nodes, trace.predicted(min(step, trace.iterations)), strict=True):
        node["color"] = fills[label]
    st.iframe(f"{network.generate_html()}<!-- {step} -->", height=570)


if __name__ == "__main__":
    import sys

    from beliefscope_ui.server import configuration

    st.App(page, routes=routes.routes()).run(config=configuration(int(sys.argv[1]), None, browser=False))
