"""The experiments page: the study's panels, its verdicts, its graphs, and a sweep of the visitor's own."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeAlias

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from beliefscope import InputError
from beliefscope.options import Option
from beliefscope.study import Sweep
from beliefscope.study.panels import PANELS
from beliefscope.study.settings import COMPARED, FIRST_SEED, METHODS, REPEATS, TRAINING
from beliefscope.study.sweep import tasks_of
from beliefscope.study.verdicts import RULES, verdicts
from beliefscope_ui import links, navigation, widgets
from beliefscope_ui.controls import control
from beliefscope_ui.study import figures, live, looks, portraits, prose
from beliefscope_ui.study.jobs import Job
from beliefscope_ui.study.own_sweep import OwnSweep

_TITLES = {name: panel.title for name, panel in PANELS.items()} | {
    "convergence": "Convergence",
    "verdicts": "Verdicts",
    "graphs": "The graphs and their degrees",
    "sweep": "Your own sweep",
}
_SHOW = Option("show", "Show", "choice", next(iter(_TITLES)), "The part of the page.", choices=tuple(_TITLES))
_SETTINGS = (TRAINING, FIRST_SEED, replace(REPEATS, high=10))
_STYLE = """
.st-key-progress { min-height: 2.6rem; }
.st-key-take-away > :first-child { flex: 1 1 20rem; }
.st-key-beside [data-stale] { opacity: 1 !important; }
.st-key-beside > :first-child { order: 0 !important; }
"""
_Panels: TypeAlias = dict[str, list[Sweep]]


@dataclass
class _Visit:
    """What a visitor finds again on coming back to the page."""

    settings: dict[str, Any] = field(default_factory=dict)
    own: OwnSweep = field(default_factory=OwnSweep)
    watched: tuple[tuple[Any, ...], _Panels, live.Watcher] | None = None

    def value(self, option: Option) -> Any:
        return option.parse(self.settings.get(option.name))

    def pause(self) -> None:
        if self.watched:
            self.watched[2].pause()

    def study(self) -> tuple[_Panels, live.Watcher]:
        """The panels that the settings ask for."""
        chosen = tuple(map(self.value, _SETTINGS))
        if self.watched is None or self.watched[0] != chosen:
            self.pause()
            panels, job = _shared(*chosen)
            self.watched = chosen, panels, live.Watcher(job)
        return self.watched[1:]


@st.cache_resource(max_entries=8, show_spinner=False)
def _shared(training: str, seed: int, repeats: int) -> tuple[_Panels, Job]:
    """One job for all the visitors who ask for the same panels."""
    panels = {name: panel.sweeps(training, seed, repeats) for name, panel in PANELS.items()}
    return panels, Job(tasks_of(sweep for sweeps in panels.values() for sweep in sweeps))


@st.cache_resource(max_entries=8, show_spinner="Growing the graphs")
def _portraits(seed: int) -> tuple[list[go.Figure], list[go.Figure]]:
    return portraits.pair(seed, 330), portraits.degree_charts(seed, 250)[0]


def show() -> None:
    visit: _Visit = st.session_state.setdefault("experiments", _Visit())
    st.html(f"<style>{_STYLE}{prose.STYLE}</style>")
    aside, stage = widgets.beside()
    complaints = stage.container()
    try:
        if query := navigation.arrival():
            visit.settings = links.read_settings((_SHOW, *_SETTINGS), query, {})
    except InputError as error:
        with complaints:
            widgets.problem(links.damaged(error))
    part = visit.value(_SHOW)
    with aside:
        _controls(visit, part)
    with stage:
        try:
            _stage(visit, part)
        except InputError as error:
            widgets.problem(str(error))


def _controls(visit: _Visit, part: str) -> None:
    st.title("Rerun the study", anchor=False)
    choose = widgets.showing("part", part, partial(visit.settings.__setitem__, _SHOW.name))
    st.radio(_SHOW.label, _TITLES, format_func=_TITLES.__getitem__, label_visibility="collapsed", **choose)
    if part == "sweep":
        visit.own.controls()
    else:
        for option in _SETTINGS:
            control(option, visit.value(option), partial(visit.settings.__setitem__, option.name), "study")
        st.caption(f"After {prose.SOURCE}. Every figure here is computed afresh.")
    changed = {o.name: visit.value(o) for o in (_SHOW, *_SETTINGS) if visit.value(o) != o.default}
    if (query := links.write_settings((_SHOW, *_SETTINGS), changed, {})) != st.query_params.to_dict():
        st.query_params.from_dict(query)


def _stage(visit: _Visit, part: str) -> None:
    if part == "sweep":
        visit.pause()
        visit.own.show()
        return
    visit.own.pause()
    panels, watcher = visit.study()
    if part in PANELS:
        first = [task for sweep in panels[part] for task in tasks_of([sweep])]
        watcher.follow(partial(_panel, part, panels[part]), first)
    elif part == "convergence":
        watcher.follow(_convergence)
    elif part == "verdicts":
        watcher.follow(partial(_verdicts, watcher.job))
    else:
        watcher.follow(lambda runs: None)
        pair, degrees = _portraits(visit.value(FIRST_SEED))
        for charts, caption in ((pair, portraits.PAIR), (degrees, portraits.DEGREES)):
            for chart, column in zip(charts, st.columns(len(charts), gap="xsmall"), strict=True):
                column.plotly_chart(chart, config=figures.CONFIG, alt=f"Chart: {chart.layout.title.text}")
            st.caption(caption)


def _panel(name: str, sweeps: list[Sweep], runs: pd.DataFrame) -> None:
    st.html(looks.legend(METHODS))
    live.grid(figures.panel_charts(PANELS[name], sweeps, runs, 250), name)
    st.caption(f"{PANELS[name].caption} {figures.READING} Click a mark to watch that run.")
    live.take_away(pd.concat([sweep.select(runs) for sweep in sweeps]), list(figures.SIGNS), name)


def _convergence(runs: pd.DataFrame) -> None:
    live.grid(figures.convergence(runs, 520), "convergence")
    st.caption(f"{figures.CONVERGENCE} Click a mark to watch that run.")
    live.take_away(runs[runs["method"].isin(COMPARED)], list(figures.SIGNS), "study")


def _verdicts(job: Job, runs: pd.DataFrame) -> None:
    if len(runs) < job.total:
        widgets.remark("The verdicts need every run of the three panels.")
    else:
        columns = [*st.columns(2), *st.columns(2)]
        for number, (verdict, column) in enumerate(zip(verdicts(runs), columns, strict=True), 1):
            with column.container(border=True, height="stretch", gap="xsmall"):
                st.html(prose.verdict(number, verdict))
                if verdict.link:
                    label = "Watch its worst failure"
                    st.button(label, key=f"worst {number}", on_click=live.open_run, args=(verdict.link,))
    st.caption(RULES)
    st.header("What we chose where the source is silent", anchor=False)
    st.html(prose.choices())
