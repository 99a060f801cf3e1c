"""Charts of the generated graphs themselves: two drawn side by side, and the degree distribution."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from beliefscope.core import palette
from beliefscope.study import degrees, generate
from beliefscope.study.panels import ALPHAS
from beliefscope_ui.desk import layout
from beliefscope_ui.hosts.app.study.figures import axis_title, figure
from beliefscope_ui.hosts.app.study.looks import GREY, faint

PAIR = "Two graphs from one seed, at α = 0.3. Circles are class 0, squares are class 1, and size shows degree."
DEGREES = (
    f"On log axes a power law is a straight line. Each graph has {degrees.NODES:,} nodes, and the line is "
    f"the maximum-likelihood fit to the degrees from {degrees.TAIL} up. The study reports an exponent near 3."
)


def pair(seed: int, height: int) -> list[go.Figure]:
    """The graphs at rho = 1 and rho = 0."""
    return [
        _drawing(1, "ρ = 1: every edge stays inside a class", seed, height),
        _drawing(0, "ρ = 0: every edge joins the two classes", seed, height),
    ]


def degree_charts(seed: int, height: int) -> tuple[list[go.Figure], pd.DataFrame]:
    """The degree distribution at each of the study's alphas, and the counts behind it."""
    charts, tables = [], []
    for alpha in ALPHAS:
        graph = generate(degrees.NODES, alpha, seed=seed)
        found = degrees.degrees(graph)
        middles, shares = found.binned()
        ends = np.array([degrees.TAIL, middles[-1]])
        traces: list[dict[str, Any]] = [
            {
                "x": middles.tolist(), "y": shares.tolist(), "mode": "markers",
                "marker": {"color": palette.CHART_BLUE, "size": 9},
                "hovertemplate": "Degree about %{x:.0f}: share %{y:.2e}<extra></extra>",
            },
            {
                "x": ends.tolist(), "y": found.fitted(ends).tolist(), "mode": "lines", "hoverinfo": "skip",
                "line": {"color": palette.OKABE_ITO["orange"], "width": 2.5},
            },
        ]  # fmt: skip
        across = f"Degree (mean {2 * graph.edge_count / len(graph):.1f})"
        charts.append(
            figure(
                traces,
                f"α = {alpha}: exponent {found.exponent:.2f} ± {found.error:.2f}",
                height,
                xaxis={"type": "log", "dtick": 1, "title": axis_title(across)},
                yaxis={"type": "log", "exponentformat": "power", "title": axis_title("Share of nodes")},
            )
        )
        columns = {"degree": found.degree, "nodes": found.count, "exponent": found.exponent}
        tables.append(pd.DataFrame({"alpha": alpha, **columns}))
    return charts, pd.concat(tables, ignore_index=True)


def _drawing(rho: float, heading: str, seed: int, height: int) -> go.Figure:
    graph = generate(rho=rho, seed=seed)
    places, degree = layout.positions(graph), np.diff(graph.adjacency.indptr)
    sources, targets, _ = graph.edges()
    strokes = np.stack([places[sources], places[targets], np.full((len(sources), 2), np.nan)], axis=1)
    x, y = strokes.reshape(-1, 2).T.tolist()
    line = {"color": faint(GREY, 0.5), "width": 1}
    traces: list[dict[str, Any]] = [{"x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip"}]
    for column, colour in enumerate(palette.colours(graph.classes)):
        own = graph.truth == column
        size = (4 + 2 * np.sqrt(degree[own])).tolist()
        marker = {"color": colour, "symbol": ("circle", "square")[column], "size": size, "opacity": 1}
        traces.append({
            "x": places[own, 0].tolist(), "y": places[own, 1].tolist(), "mode": "markers",
            "marker": marker | {"line": {"width": 0}}, "text": degree[own].tolist(),
            "hovertemplate": f"Class {column}, degree %{{text}}<extra></extra>",
        })  # fmt: skip
    hidden = {"visible": False}
    return figure(traces, heading, height, xaxis=hidden, yaxis=hidden | {"scaleanchor": "x"})
