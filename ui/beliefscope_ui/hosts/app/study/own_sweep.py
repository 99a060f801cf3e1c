"""The part of the page where visitors set up and run a sweep of their own."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from beliefscope import InputError, methods
from beliefscope.core.options import Option
from beliefscope.learning.classifiers.choices import HAND_SET
from beliefscope.study import Sweep, results
from beliefscope.study.settings import FIRST_SEED, REPEATS, checked_methods, values_in
from beliefscope.study.sweep import sweepable, tasks_of
from beliefscope_ui.desk import links
from beliefscope_ui.hosts.app import session, widgets
from beliefscope_ui.hosts.app.controls import control
from beliefscope_ui.hosts.app.study import figures, live, looks
from beliefscope_ui.hosts.app.widgets import showing

_SOURCES = {"generated": "Generated graphs", "playground": "The playground's graph"}
_ON = Option("on", "Run on", "choice", "generated", "The graphs to sweep.", tuple(_SOURCES))
_HOLD = "hold."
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

    source: str = _ON.default
    methods: list[str] = field(default_factory=lambda: ["features", "relational", "ica", "loopy-bp"])
    parameter: str = "known"
    values: dict[str, str] = field(default_factory=dict)
    held: dict[str, Any] = field(default_factory=lambda: {"omega": 0.8, "known": 0.2})
    complaint: str = ""
    started: tuple[Sweep, live.View, live.Watcher] | None = None

    def link(self) -> dict[str, str]:
        """What the controls say, as fields of the page's address."""
        held = links.write_settings(self._holdable(), self.held, {})
        chosen = {"on": self.source, "methods": ",".join(self.methods), "vary": self.parameter, "values": self._typed()}
        return chosen | {_HOLD + name: text for name, text in held.items()}

    def follow(self, query: Mapping[str, str]) -> None:
        """Set the controls as a `link` says. A damaged one changes nothing."""
        names = values_in(query.get("methods", ""))
        linked = OwnSweep(_ON.parse(query.get("on")), list(checked_methods(names)) if names else [])
        parameter = replace(_ON, name="vary", choices=tuple(linked._options())).parse(query["vary"])
        fields = {name.removeprefix(_HOLD): text for name, text in query.items() if name.startswith(_HOLD)}
        self.held = links.read_settings(linked._holdable(), fields, {})
        self.source, self.methods, self.parameter = linked.source, linked.methods, parameter
        self.values = {parameter: query["values"]} if "values" in query else {}

    def controls(self) -> None:
        def kept(name: str) -> dict[str, Any]:
            return showing(f"sweep {name}", getattr(self, name), partial(setattr, self, name))

        st.selectbox(_ON.label, _SOURCES, format_func=_SOURCES.__getitem__, **kept("source"))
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
            for option in self._holdable():
                if option.name != self.parameter:
                    change = partial(self.held.__setitem__, option.name)
                    control(option, option.parse(self.held.get(option.name)), change, "held")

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
        return {option.name: option for option in sweepable(self.methods, self.source == "generated")}

    def _holdable(self) -> list[Option]:
        return [*self._options().values(), FIRST_SEED, REPEATS]

    def _typed(self) -> str:
        return self.values.get(self.parameter, _suggested(self._options()[self.parameter]))

    def _start(self) -> None:
        options = self._options()
        held = {
            name: self.held[name]
            for name, option in options.items()
            if name != self.parameter and self.held.get(name) not in (None, option.default)
        }
        graph = None if self.source == "generated" else session.desk().state.graph
        seed, repeats = (option.parse(self.held.get(option.name)) for option in (FIRST_SEED, REPEATS))
        try:
            values = values_in(self._typed()) if self.parameter in options else []
            sweep = Sweep(self.parameter, values, self.methods, held, seed, repeats, graph)
            job = live.Runs(tasks_of([sweep]))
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
    return [figures.accuracy(sweep, runs, "", 470, runs)]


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
    now = session.desk().state.graph
    if all(getattr(now, part) is getattr(sweep.graph, part) for part in ("adjacency", "truth", "features")):
        return ""
    return "The playground's graph has changed since this sweep. Run the sweep again to open its runs."
