"""The figures, and the command that writes them."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from typer.testing import CliRunner

import beliefscope as bs
from beliefscope.study import Sweep, results
from beliefscope.study.panels import PANELS
from beliefscope_ui.hosts.app.study import figures, looks, portraits, prose
from beliefscope_ui.hosts.cli.program import app


def study(folder, *arguments):
    return CliRunner().invoke(app, ["study", "--workers", "1", "--output", str(folder), *arguments])


def test_a_tooltip_rounds_half_up_as_the_player_does():
    runs = pd.DataFrame([{"method": "ica", "accuracy": 13 / 16, "iterations": 0, "seed": 1}])
    assert figures.describe(runs, []) == ["ICA: 81.3% · seed 1"]


@pytest.mark.parametrize("sweep", [Sweep("rho", [1, 0.5]), Sweep("schedule", ["simultaneous", "in-order"])])
def test_a_chart_shows_every_run_and_each_mean_opens_its_worst(sweep):
    sweep = Sweep(sweep.parameter, sweep.values, fixed={"n": 40, "omega": 0.8}, repeats=1)
    runs = sweep.run(workers=1)
    chart = go.Figure(figures.accuracy(sweep, runs, "", 300, runs).to_dict())
    traces = {trace.name: trace for trace in chart.data}
    for method, own in runs.groupby("method"):
        marks, line = traces[f"{looks.title(method)} runs"], traces[looks.title(method)]
        assert list(zip(marks.customdata, marks.y, strict=True)) == list(own[["link", "accuracy"]].itertuples(False))
        hollow = np.broadcast_to(np.char.endswith(marks.marker.symbol, "-open"), len(own))
        assert hollow.tolist() == (own["status"] != "converged").tolist()
        points = own.groupby(sweep.parameter, sort=False)["accuracy"]
        assert sweep.parameter != "rho" or line.x == pytest.approx(sweep.values, abs=0.02)
        assert line.y == pytest.approx(points.mean().tolist())
        assert list(line.customdata) == own["link"][points.idxmin()].tolist()


def made_up(panel, score):
    return results.table(
        {**sweep.fixed, panel.parameter: value, "seed": seed, "method": method, "link": ""}
        | {"status": "converged", "iterations": 1, "accuracy": score(method, value, seed, **sweep.fixed)}
        for sweep in panel.sweeps()
        for value in sweep.values
        for method in sweep.methods
        for seed in range(9)
    )


@pytest.mark.parametrize(("failures", "labels"), [(1, ["<b>↓31%</b>"]), (5, [])])
def test_a_rare_failure_is_labelled_at_the_foot_and_common_ones_stretch_the_scale(failures, labels):
    def score(method, rho, seed, alpha, omega, training):
        return 0.31 if (method, rho, alpha, omega) == ("ica", 1, 0.1, 0.3) and seed < failures else 0.95

    panel = PANELS["alike"]
    chart = go.Figure(figures.panel_charts(panel, panel.sweeps(), made_up(panel, score), 300)[0].to_dict())
    lowest = min(next(trace.y for trace in chart.data if trace.name == "ICA runs"))
    assert [label.text for label in chart.layout.annotations] == labels
    assert chart.layout.yaxis.range[0] < lowest == (0.8 if labels else 0.31)


def test_a_panels_finding_comes_from_its_runs():
    runs = made_up(PANELS["alike"], lambda method, rho, *_, **__: 0.6 if method == "features" else 1.4 - rho)
    found = prose.finding(PANELS["alike"], runs)
    assert "most at ρ = 0.5 (from 60% to 90%) and least at ρ = 1 (from 60% to 40%)" in found


def test_charts_are_valid_before_any_run_has_arrived():
    nothing, panel = results.table([]), PANELS["noise"]
    charts = [*figures.panel_charts(panel, panel.sweeps(), nothing, 300), *figures.convergence(nothing, 300)]
    assert len([go.Figure(chart.to_dict()) for chart in charts]) == 9


def test_the_means_under_convergence_are_the_bars_of_its_charts():
    endings = [("converged", 0.9), ("converged", 0.7), ("capped", 0.4)]
    runs = results.table(
        {"rho": rho, "method": method, "accuracy": score - rho / 10, "status": status, "iterations": 1, "link": ""}
        for method in ("features", "ica", "mean-field", "loopy-bp")
        for rho, (status, score) in enumerate(endings)
    )
    bars = [line["y"][0] for chart in figures.convergence(runs, 300) for line in chart.to_dict()["data"][1:]]
    assert figures.convergence_means(runs)["mean"].tolist() == pytest.approx(bars)


def test_the_pair_draws_every_node():
    for chart in portraits.pair(0, 300):
        assert sum(len(trace.x) for trace in go.Figure(chart.to_dict()).data[1:]) == 300


def test_methods_differ_in_marker_and_dash_as_well_as_colour():
    each = [looks.look(method) for method in bs.methods.available()]
    for part in ("colour", "symbol", "dash"):
        assert len({getattr(look, part) for look in each}) == len(each)


def test_a_panel_is_written_as_tables_and_figures(tmp_path):
    result = study(tmp_path, "alike", "--repeats", "1")
    assert result.exit_code == 0
    runs, means = pd.read_csv(tmp_path / "alike-runs.csv"), pd.read_csv(tmp_path / "alike.csv")
    assert (len(runs), len(means)) == (36 * 3 * 4, 36 * 4)
    easy = means.query("alpha == 0.5 and omega == 0.3").set_index(["rho", "method"])["mean"]
    assert easy[0.5].tolist() == pytest.approx([0.87] * 4, abs=0.025)
    assert easy[1.0].tolist() == pytest.approx([0.87, 1, 1, 1], abs=0.025)
    assert (tmp_path / "alike.html").read_text(encoding="utf-8").count('id="chart-') == 6


def test_a_sweep_of_ones_own_prints_its_means(tmp_path):
    result = study(tmp_path, "--vary", "known=0.2, 0.5", "--graph", "karate", "--method", "relational")
    splits = [bs.sample("karate").with_known(0.5, seed) for seed in range(3)]
    mean = np.mean([bs.run(split, "relational").accuracy for split in splits])
    assert result.stdout.splitlines()[2].split()[:4] == ["0.5", "relational", "3", f"{mean:.1%}"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["everything"], "no panel"),
        (["--training", "best"], "one of shared, own"),
        (["--repeats", "0"], "repeats must be"),
        (["--hold", "n=9"], "Add --vary"),
        (["--vary", "rho"], "NAME=VALUE"),
        (["alike", "--vary", "rho=1"], "not both"),
        (["--vary", "alpha=0.9", "--method", "exact", "--repeats", "1"], "no score"),
    ],
)
def test_bad_arguments_get_a_message(tmp_path, arguments, message):
    error = study(tmp_path, *arguments).exception
    assert isinstance(error, bs.InputError)
    assert message in str(error)


def test_a_file_in_the_folders_place_gets_a_message(tmp_path):
    (tmp_path / "taken").touch()
    assert "Cannot write to" in str(study(tmp_path / "taken").exception)
