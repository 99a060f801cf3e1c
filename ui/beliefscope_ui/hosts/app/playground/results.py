"""Under the player: scores, confusion matrices and charts."""

from collections.abc import Sequence
from html import escape

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from beliefscope import Trace
from beliefscope.core.explanation import percent
from beliefscope.core.palette import CHART_BLUE, colours
from beliefscope_ui.hosts.app import tables, widgets
from beliefscope_ui.hosts.app.chart import chart

_MOST_CLASSES = 50
_SIZE = {"height": 300, "margin": {"l": 10, "r": 10, "t": 40, "b": 10}, "showlegend": False}


def confusions(traces: Sequence[Trace]) -> None:
    with st.container(horizontal=True, gap="large"):
        for trace in traces:
            if trace.accuracy is not None and len(trace.graph.classes) <= _MOST_CLASSES:
                with st.container(width="content"):
                    widgets.table(f"{trace.method.title}: {percent(trace.accuracy)} right", *tables.confusion(trace))


def charts(trace: Trace) -> None:
    """How quickly the run settled, and how many unknown nodes went to each class."""
    graph, hard = trace.graph, trace.method.hard
    left, right = st.columns(2)
    if trace.iterations:
        settling = go.Figure(
            go.Scatter(x=list(range(1, trace.iterations + 1)), y=trace.changes[1:], line_color=CHART_BLUE)
        )
        settling.update_layout(title="Labels changed" if hard else "Largest change", xaxis_title="Iteration", **_SIZE)
        settling.update_yaxes(type="linear" if hard else "log", exponentformat="power", rangemode="nonnegative")
        settling.update_xaxes(dtick=1 if trace.iterations < 10 else None)
        with left:
            chart(settling, "settling")
    if graph.known.all():
        left.caption("Every node is known, so there is nothing to predict.")
        return
    count = len(graph.classes)
    sizes = np.bincount(trace.predicted()[~graph.known] % (count + 1), minlength=count + 1)
    names = [*(escape(name, quote=False) for name in graph.classes), "(undecided)"]
    fills = [*colours(graph.classes), "#999999"]
    bars = go.Figure(go.Bar(x=names, y=sizes, text=sizes, textposition="outside", cliponaxis=False, marker_color=fills))
    bars.update_layout(title="Predictions", xaxis_type="category", yaxis_visible=False, **_SIZE)
    with right:
        chart(bars, "predictions")


def potential(trace: Trace) -> None:
    matrix, classes = getattr(trace.method, "potential", None), trace.graph.classes
    if matrix is not None and len(classes) <= _MOST_CLASSES:
        rows = [[name, *(f"{value:.3g}" for value in row)] for name, row in zip(classes, matrix, strict=True)]
        widgets.table("The edge potential ψ", ["Class", *classes], rows)
