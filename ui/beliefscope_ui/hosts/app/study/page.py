"""The experiments page: the study's panels, its verdicts, its graphs, and a sweep of the visitor's own."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from beliefscope import InputError
from beliefscope.core.options import Option
from beliefscope.study import results
from beliefscope.study.panels import PANELS, default_sweeps
from beliefscope.study.settings import FIRST_SEED, METHODS, REPEATS, TRAINING
from beliefscope.study.sweep import tasks_of
from beliefscope.study.verdicts import RULES, verdicts
from beliefscope_ui.desk import links
from beliefscope_ui.hosts.app import navigation, widgets
from beliefscope_ui.hosts.app.controls import control
from beliefscope_ui.hosts.app.study import figures, live, looks, portraits, prose
from beliefscope_ui.hosts.app.study.own_sweep import OwnSweep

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
.st-key-part [role="radiogroup"] { gap: 0.3rem; padding: 0.4rem 0; }
.about { font-size: 0.875rem; opacity: 0.8; }
.lead { min-height: 2.8em; margin: 0; line-height: 1.4; }
.st-key-beside > :first-child { order: 0 !important; }
"""
type _Views = dict[str, live.View]


@dataclass
class _Visit:
    """What a visitor finds again on coming back to the page."""

    settings: dict[str, Any] = field(default_factory=dict)
    own: OwnSweep = field(default_factory=OwnSweep)
    watched: tuple[tuple[Any, ...], _Views, live.Watcher] | None = None

    def value(self, option: Option) -> Any:
        return option.parse(self.settings.get(option.name))

    def pause(self) -> None:
        if self.watched:
            self.watched[2].pause()

    def study(self) -> tuple[_Views, live.Watcher]:
        """The panels that the settings ask for."""
        chosen = tuple(map(self.value, _SETTINGS))
        if self.watched is None or self.watched[0] != chosen:
            self.pause()
            views, job = _shared(*chosen)
            self.watched = chosen, views, live.Watcher(job)
        return self.watched[1:]


@st.cache_resource(max_entries=8, show_spinner=False)
def _shared(training: str, seed: int, repeats: int) -> tuple[_Views, live.Runs]:
    """One job, and one set of charts, for all the visitors who ask for the same panels."""
    job = live.Runs(tasks_of(default_sweeps(training, seed, repeats)), head_start=6 if training == "shared" else 0)
    views = {"convergence": live.View(job, partial(figures.convergence, height=490), job.tasks)}
    for name, panel in PANELS.items():
        sweeps = panel.sweeps(training, seed, repeats)
        chart_by_chart = [task for sweep in sweeps for task in tasks_of([sweep])]
        views[name] = live.View(job, partial(figures.panel_charts, panel, sweeps, height=225), chart_by_chart)
    return views, job


@st.cache_resource(max_entries=8, show_spinner="Laying out the graphs")
def _pair(seed: int) -> list[go.Figure]:
    return portraits.pair(seed, 310)


@st.cache_resource(max_entries=8, show_spinner="Growing large graphs")
def _degrees(seed: int) -> list[go.Figure]:
    return portraits.degree_charts(seed, 240)[0]


def show() -> None:
    visit: _Visit = st.session_state.setdefault("experiments", _Visit())
    st.html(f"<style>{_STYLE}{prose.STYLE}</style>")
    aside, stage = widgets.beside()
    complaints = stage.container()
    try:
        query = navigation.arrival() or {}
        linked = links.read_settings((_SHOW, *_SETTINGS), query, {})
        if "vary" in query:
            visit.own.follow(query)
        visit.settings = linked or visit.settings
    except InputError as error:
        with complaints:
            widgets.problem(links.damaged(error))
    part = visit.value(_SHOW)
    with aside:
        _controls(visit, part)
    with stage.container(gap="xsmall"):
        try:
            _stage(visit, part)
        except InputError as error:
            widgets.problem(str(error))


def _controls(visit: _Visit, part: str) -> None:
    st.title("Rerun the study", anchor=False)
    st.markdown(prose.ASKED)
    choose = widgets.showing("part", part, partial(visit.settings.__setitem__, _SHOW.name))
    st.radio(_SHOW.label, _TITLES, format_func=_TITLES.__getitem__, label_visibility="collapsed", **choose)
    if part == "sweep":
        visit.own.controls()
    else:
        for option in _SETTINGS:
            control(option, visit.value(option), partial(visit.settings.__setitem__, option.name), "study")
        st.caption(
            "**α** is the density of the links.  \n**ρ** is the share of links inside a class.  \n"
            f"**ω** is the noise in the features.\n\nAfter {prose.SOURCE}."
        )
    changed = {o.name: visit.value(o) for o in (_SHOW, *_SETTINGS) if visit.value(o) != o.default}
    query = links.write_settings((_SHOW, *_SETTINGS), changed, {}) | (visit.own.link() if part == "sweep" else {})
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def _stage(visit: _Visit, part: str) -> None:
    if part == "sweep":
        visit.pause()
        visit.own.show()
        return
    visit.own.pause()
    views, watcher = visit.study()
    if part in views:
        watcher.follow(_TITLES[part], partial(_charts, part, views[part], watcher), views[part].tasks)
    elif part == "verdicts":
        watcher.follow(_TITLES[part], partial(_verdicts, watcher.job))
    else:
        watcher.follow(_TITLES[part], lambda: None)
        for name, make, caption in (("pair", _pair, portraits.PAIR), ("degrees", _degrees, portraits.DEGREES)):
            live.grid(make(visit.value(FIRST_SEED)), name)
            st.caption(caption)


def _charts(part: str, view: live.View, watcher: live.Watcher) -> None:
    runs, charts = view.latest()
    if part in PANELS:
        complete = len(runs) == sum(task.runs for task in view.tasks)
        found = prose.finding(PANELS[part], runs) if complete else ""
        _lead(PANELS[part].question, f"Look for lines above the grey one, and for failed runs far below it. {found}")
        st.html(looks.legend(METHODS))
    else:
        _lead(*figures.CONVERGENCE)
    live.grid(charts, part)
    st.caption(f"{figures.READING if part in PANELS else ''} Click a mark to watch that run.")
    if not watcher.running:
        live.take_away(
            runs, list(figures.SIGNS), part, results.summary if part in PANELS else figures.convergence_means
        )


def _lead(question: str, text: str) -> None:
    st.html(f'<p class="lead"><b>{question}</b> {text}</p>')


def _verdicts(job: live.Runs) -> None:
    st.markdown("The study drew four conclusions. Each is put to two questions, which these runs answer.")
    st.markdown(prose.EXPLAINED)
    if not job.finished:
        widgets.remark("The verdicts need every run of the three panels.")
    else:
        judged, columns = verdicts(results.table(job.rows(job.tasks))), [*st.columns(2), *st.columns(2)]
        for number, (verdict, column) in enumerate(zip(judged, columns, strict=True), 1):
            with column.container(border=True, height="stretch", gap="xsmall"):
                st.html(prose.verdict(number, verdict))
                if verdict.link:
                    label = "Watch its worst failure"
                    st.button(label, key=f"worst {number}", on_click=live.open_run, args=(verdict.link,))
    st.caption(RULES)
    st.header("What we chose where the source is silent", anchor=False)
    st.html(prose.choices())
