"""The part of the page where visitors set up and run a sweep of their own."""

from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from beliefscope import InputError, methods
from beliefscope.classifiers.choices import HAND_SET
from beliefscope.options import Option
from beliefscope.study import Sweep, results
from beliefscope.study.settings import FIRST_SEED, REPEATS, values_in
from beliefscope.study.sweep import sweepable, tasks_of
from beliefscope_ui import session, widgets
from beliefscope_ui.controls import control
from beliefscope_ui.study import figures, live, looks
from beliefscope_ui.study.jobs import Job
from beliefscope_ui.widgets import showing

_SOURCES = ("Generated graphs", "The playground's graph")
_SUGGESTED = {
    "known": "0.02, 0.05, 0.1, 0.2, 0.3, 0.5",
    "n": "100, 300, 500, 1000",
    "classes": "2, 3, 4, 5",
    "agreement": "0.5, 0.6, 0.7, 0.8, 0.9, 0.99",
    "max_iterations": "0, 1, 2, 3, 5, 10",
    "tolerance": "0.001, 0.01, 0.1",
}


@dataclass
class OwnSweep:
    """What the controls say, and the sweep that was last started."""

    source: str = _SOURCES[0]
    methods: list[str] = field(default_factory=lambda: ["features", "relational", "ica", "loopy-bp"])
    parameter: str = "known"
    values: dict[str, str] = field(default_factory=dict)
    held: dict[str, Any] = field(default_factory=lambda: {"omega": 0.8, "known": 0.2})
    seed: int = FIRST_SEED.default
    repeats: int = REPEATS.default
    complaint: str = ""
    started: tuple[Sweep, live.View, live.Watcher] | None = None

    def controls(self) -> None:
        def kept(name: str) -> dict[str, Any]:
            return showing(f"sweep {name}", getattr(self, name), partial(setattr, self, name))

        st.selectbox("Run on", _SOURCES, **kept("source"))
        st.multiselect("Methods", list(methods.available()), format_func=looks.title, **kept("methods"))
        options = self._options()
        if self.parameter not in options:
            self.parameter = "known"
        st.selectbox("Vary", options, format_func=lambda name: options[name].label, **kept("parameter"))
        typed = showing("sweep values", self._typed(), partial(self.values.__setitem__, self.parameter))
        st.text_input("Values", help="With commas between, and a point for decimals.", **typed)
        st.button("Run the sweep", type="primary", width="stretch", on_click=self._start)
        with st.container():
            if self.complaint:
                widgets.problem(self.complaint)
        with st.expander("Held fixed"):
            for name, option in options.items():
                if name != self.parameter:
                    change = partial(self.held.__setitem__, name)
                    control(option, option.parse(self.held.get(name)), change, "held")
            for option, name in ((FIRST_SEED, "seed"), (REPEATS, "repeats")):
                control(option, option.parse(getattr(self, name)), partial(setattr, self, name), "sweep")

    def show(self) -> None:
        if self.started is None:
            widgets.remark("Choose the methods and what to vary, then press “Run the sweep”.")
            return
        sweep, _, watcher = self.started
        watcher.follow("Your own sweep", partial(_body, *self.started), obstacle=_obstacle(sweep))

    def pause(self) -> None:
        if self.started:
            self.started[-1].pause()

    def _options(self) -> dict[str, Option]:
        return {option.name: option for option in sweepable(self.methods, self.source == _SOURCES[0])}

    def _typed(self) -> str:
        return self.values.get(self.parameter, _suggested(self._options()[self.parameter]))

    def _start(self) -> None:
        options = self._options()
        held = {
            name: self.held[name]
            for name, option in options.items()
            if name != self.parameter and self.held.get(name) not in (None, option.default)
        }
        graph = None if self.source == _SOURCES[0] else session.current_graph()
        try:
            values = values_in(self._typed()) if self.parameter in options else []
            sweep = Sweep(self.parameter, values, self.methods, held, self.seed, self.repeats, graph)
            job = Job(tasks_of([sweep]))
        except InputError as error:
            self.complaint = str(error)
            return
        self.pause()
        self.complaint = ""
        self.started = sweep, live.View(job, partial(_chart, sweep), job.tasks), live.Watcher(job)


def _suggested(option: Option) -> str:
    if option.choices or option.kind == "bool":
        return ", ".join(choice for choice in option.choices or ("false", "true") if choice != HAND_SET)
    if option.name in _SUGGESTED:
        return _SUGGESTED[option.name]
    steps = np.arange(option.low, option.high + 1e-9, 0.2 if option.kind == "float" else 1)
    return ", ".join(f"{value:g}" for value in steps[:6])


def _chart(sweep: Sweep, runs: pd.DataFrame) -> list[go.Figure]:
    return [figures.accuracy(sweep, runs, "", 470, runs["accuracy"].min())]


def _body(sweep: Sweep, view: live.View, watcher: live.Watcher) -> None:
    runs, charts = view.latest()
    st.html(looks.legend(sweep.methods))
    live.grid(charts, "sweep")
    st.html(f'<p class="about">{escape(figures.about(sweep))} Click a mark to watch that run.</p>')
    widgets.notes(results.problems(runs))
    if not watcher.running:
        live.take_away(runs, [sweep.parameter], "sweep")


def _obstacle(sweep: Sweep) -> str:
    """A link to a run names the playground's graph, so that must still be the one that was swept."""
    if sweep.graph is None:
        return ""
    now = session.current_graph()
    if all(getattr(now, part) is getattr(sweep.graph, part) for part in ("adjacency", "truth", "features")):
        return ""
    return "The playground's graph has changed since this sweep. Run the sweep again to open its runs."
