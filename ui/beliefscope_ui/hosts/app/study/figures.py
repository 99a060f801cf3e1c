"""Charts of runs. Each point that stands for a run carries the run's link as its `customdata`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from beliefscope.core.arrays import Floats
from beliefscope.core.explanation import fixed, percent
from beliefscope.study import results
from beliefscope.study.panels import Panel
from beliefscope.study.settings import COMPARED, GENERATED, GIVEN, as_text
from beliefscope.study.sweep import Sweep
from beliefscope_ui.hosts.app.study.looks import GREY, faint, look, title

SIGNS = {"alpha": "α", "rho": "ρ", "omega": "ω"}
READING = (
    "Lines are means, shifted a little sideways to keep them apart. Bands are one standard deviation over seeds "
    "and folds. Each small mark is one run, hollow if it did not converge. A run below the scale sits at its foot, "
    "over its score."
)
CONVERGENCE = (
    "Is a run that converges a good run?",
    "Look for low marks among those that did. Each mark is one run of the three panels, and the bar is the mean.",
)
_NAMES = {"alpha": "Density", "rho": "same-class", "omega": "noise"}
_RARE = 0.005
"""The share of the lowest runs that a scale need not reach."""


def figure(traces: list[dict[str, Any]], heading: str, height: int, **layout: Any) -> go.Figure:
    """A chart in the manner that all of the study's charts share."""
    axis = {"fixedrange": True, "zeroline": False, "automargin": True, "gridcolor": faint(GREY, 0.2)}
    traces = [{"type": "scatter"} | trace for trace in traces]
    for name in ("xaxis", "yaxis"):
        layout[name] = axis | {"tickfont": {"size": 13}, "ticklabelstandoff": 10} | layout.get(name, {})
    common = {
        "title": {
            "text": heading,
            "font": {"size": 14},
            "x": 0.5,
            "xanchor": "center",
            "y": 1,
            "pad": {"t": 8},
        },
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 30 if heading else 8, "b": 8},
        "showlegend": False,
        "hovermode": "closest",
        "dragmode": False,
        "hoverlabel": {"align": "left"},
    }
    # Plotly's checks take ten times as long as all the rest, on every refresh. The tests make them.
    return go.Figure({"data": traces, "layout": common | layout}, _validate=False)


def axis_title(text: str) -> dict[str, Any]:
    return {"text": text, "standoff": 6, "font": {"size": 13}}


def describe(runs: pd.DataFrame, settings: Sequence[str]) -> list[str]:
    """Each run in a line of words."""
    names = [name for name in (*settings, "seed", "fold") if name in runs]
    return [
        f"{title(run['method'])}: {percent(run['accuracy'])}"
        + (f", {run['status']} at iteration {run['iterations']} · " if run["iterations"] else " · ")
        + ", ".join(f"{SIGNS.get(name, name)} {as_text(run[name])}" for name in names)
        for run in runs.to_dict("records")
    ]


def about(sweep: Sweep) -> str:
    """What a sweep ran on, what it held fixed, and how to read its chart. Plain text."""
    graph = "Generated graphs" if sweep.graph is None else sweep.graph.title or "Your graph"
    own = {option.name: option.default for option in (GENERATED if sweep.graph is None else GIVEN)}
    held = {name: value for name, value in {**own, **sweep.fixed}.items() if name != sweep.parameter}
    settings = "".join(f", {SIGNS.get(name, name)} = {as_text(value)}" for name, value in held.items())
    return f"{graph}{settings}. {READING}"


def panel_charts(panel: Panel, sweeps: Sequence[Sweep], runs: pd.DataFrame, height: int) -> list[go.Figure]:
    """A chart for each of a panel's sweeps. The charts of a row share their scale."""
    shown = [sweep.select(runs) for sweep in sweeps]
    charts = []
    for sweep, own in zip(sweeps, shown, strict=True):
        row = [s for other, s in zip(sweeps, shown, strict=True) if other.fixed[panel.held] == sweep.fixed[panel.held]]
        heading = ", ".join(f"{_NAMES[name]} {SIGNS[name]} = {sweep.fixed[name]:g}" for name in ("alpha", panel.held))
        charts.append(accuracy(sweep, own, heading, height, pd.concat(row)))
    return charts


def accuracy(sweep: Sweep, runs: pd.DataFrame, heading: str, height: int, peers: pd.DataFrame) -> go.Figure:
    """Accuracy against the setting that varies, on a scale that suits the runs in `peers`."""
    numeric = sweep.option.kind in ("int", "float")
    at = {value: float(value if numeric else place) for place, value in enumerate(sweep.values)}
    places = np.array(list(at.values()))
    gap = float(np.diff(places).min()) if len(places) > 1 else 1.0
    span = max(places[-1] - places[0], gap)
    # The methods stand side by side at each value. A taller chart is wider too, and needs less of its span for that.
    spread = min(0.6 * gap, span * (30 / height if numeric else 1))
    bottom = _bottom(peers)
    bands, marks, below = [], [], []
    lines: list[dict[str, Any]] = []
    for place, method in enumerate(sweep.methods):
        own = runs[(runs["method"] == method) & runs["accuracy"].notna()]
        if own.empty:
            continue
        style = look(method)
        beside = spread * ((place + 0.5) / len(sweep.methods) - 0.5)
        x = own[sweep.parameter].map(at).to_numpy(float)
        marks.append(_marks(method, own, x + beside, [sweep.parameter], bottom))
        scores, links, centres = own["accuracy"].to_numpy(), own["link"].to_numpy(), np.unique(x)
        groups = [np.flatnonzero(x == centre) for centre in centres]
        below += [
            _below(centre + beside, bottom, scores[group])
            for centre, group in zip(centres, groups, strict=True)
            if scores[group].min() < bottom
        ]
        mean = np.array([scores[group].mean() for group in groups])
        sd = np.array([scores[group].std(ddof=min(1, len(group) - 1)) for group in groups])
        shape = {
            "x": (centres + beside).tolist(),
            "y": mean.tolist(),
            "name": title(method),
        }
        if numeric and len(centres) > 1:
            edge = np.concatenate([mean + sd, (mean - sd)[::-1]]).clip(0, 1)
            bands.append({
                "x": shape["x"] + shape["x"][::-1], "y": edge.tolist(), "mode": "none", "fill": "toself",
                "fillcolor": faint(style.colour, 0.08), "hoverinfo": "skip",
            })  # fmt: skip
        lines.append(shape | {
            "mode": "lines+markers" if numeric else "markers",
            "line": {"color": style.colour, "width": 2, "dash": style.dash.replace(",", "px,") + "px"},
            "marker": {"color": style.colour, "symbol": style.symbol, "size": style.size + 4 * (not numeric)},
            "customdata": [links[group[scores[group].argmin()]] for group in groups],
            "text": [
                f"{title(method)}: mean {percent(m)}, sd {fixed(100 * s, 1)}, {len(group)} runs"
                "<br>Opens the worst of them"
                for m, s, group in zip(mean, sd, groups, strict=True)
            ],
            "hovertemplate": "%{text}<extra></extra>",
        })  # fmt: skip
    across = {"title": axis_title(sweep.option.label), "showgrid": False}
    if not numeric or (len(places) <= 12 and gap > span / 30):
        across |= {"tickvals": places.tolist(), "ticktext": [as_text(value) for value in sweep.values]}
    pad = max(0.7 * spread, 0.03 * span)
    across["range"] = [places[0] - pad, places[-1] + pad]
    # Curves often coincide, so the unbroken one goes underneath.
    lines.sort(key=lambda line: not line["line"]["dash"].endswith(",0px"))
    return figure([*bands, *marks, *lines], heading, height, xaxis=across, yaxis=_scale(bottom), annotations=below)


def convergence(runs: pd.DataFrame, height: int) -> list[go.Figure]:
    """For each method, the accuracy of the runs that converged beside that of the runs that did not."""
    charts = []
    for method in COMPARED:
        own = runs[(runs["method"] == method) & runs["accuracy"].notna()]
        side = np.where(results.converged(own), 0, 1)
        scattered = side + 0.6 * (np.arange(len(own)) * 0.618034 % 1 - 0.5)
        traces, labels = [_marks(method, own, scattered, list(SIGNS))], []
        for place, words in enumerate(["Converged", "Cycling or capped"]):
            scores = own["accuracy"][side == place]
            count = f"{len(scores):,} run{'' if len(scores) == 1 else 's'}"
            labels.append(f"{words}<br>{count}" + (f"<br>mean {percent(scores.mean())}" if len(scores) else ""))
            if len(scores):
                traces.append({
                    "x": [place - 0.4, place + 0.4], "y": [scores.mean()] * 2, "mode": "lines",
                    "line": {"color": look(method).colour, "width": 4}, "hoverinfo": "skip",
                })  # fmt: skip
        across = {"tickvals": [0, 1], "ticktext": labels, "range": [-0.5, 1.5], "showgrid": False}
        charts.append(figure(traces, title(method), height, xaxis=across, yaxis=_scale(0)))
    return charts


def convergence_means(runs: pd.DataFrame) -> pd.DataFrame:
    """The bars of those charts, as a table."""
    return results.by_convergence(runs[runs["method"].isin(COMPARED) & runs["accuracy"].notna()])


def _marks(method: str, runs: pd.DataFrame, x: Any, settings: Sequence[str], bottom: float = 0) -> dict[str, Any]:
    style = look(method)
    settled = results.converged(runs).to_numpy(bool)
    symbols = style.symbol if settled.all() else np.where(settled, style.symbol, f"{style.symbol}-open").tolist()
    return {
        "x": x.tolist(),
        "y": runs["accuracy"].clip(lower=bottom).tolist(),
        "name": f"{title(method)} runs",
        "mode": "markers",
        "marker": {"color": style.colour, "symbol": symbols, "size": 5, "opacity": 0.7},
        "customdata": runs["link"].tolist(),
        "text": [line.replace(" · ", "<br>") for line in describe(runs, settings)],
        "hovertemplate": "%{text}<extra></extra>",
    }


def _bottom(runs: pd.DataFrame) -> float:
    """Where a scale starts: under every mean, and under all the runs but a rare few that would squeeze the rest."""
    if runs["accuracy"].isna().all():
        return 0.8
    lowest = min(runs["accuracy"].quantile(_RARE, interpolation="lower"), results.summary(runs)["mean"].min())
    return min(float(np.floor(10 * lowest) / 10), 0.8)


def _below(x: float, bottom: float, scores: Floats) -> dict[str, Any]:
    """The label of the runs at one place that lie below the scale."""
    text = ", ".join(percent(score, 0) for score in sorted(scores[scores < bottom]))
    return {"x": x, "y": bottom, "text": f"<b>↓{text}</b>", "showarrow": False, "yanchor": "top", "yshift": -1}


def _scale(bottom: float) -> dict[str, Any]:
    pad = 0.05 * (1 - bottom)
    ticks = {"tickformat": ".0%", "dtick": 0.25 if bottom < 0.3 else 0.1 if bottom < 0.75 else 0.05}
    return ticks | {"title": axis_title("Accuracy"), "range": [bottom - pad, 1 + pad]}
