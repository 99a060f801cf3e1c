"""The playground: any graph, any method, edited in place."""

from collections.abc import Sequence

import streamlit as st

import beliefscope as bs
from beliefscope_ui.hosts.app import widgets
from beliefscope_ui.hosts.app.component import player
from beliefscope_ui.hosts.app.controls import option_controls
from beliefscope_ui.hosts.app.playground import choosing, features, importing, recipes, results, running
from beliefscope_ui.hosts.app.session import Desk
from beliefscope_ui.hosts.app.widgets import showing


def show() -> None:
    aside, stage = widgets.beside()
    with aside:
        st.title("Playground", anchor=False)
        desk = choosing.arrive()
        alerts = st.container()
        choosing.graph_controls(desk)
        known = bs.methods.available()
        chosen = showing("method", desk.method, lambda name: setattr(desk, "method", name))
        st.selectbox("Method", known, format_func=lambda name: known[name].title, **chosen)
        option_controls(known[desk.method].options, desk.settings, desk.graph)
    with alerts:
        outcome = running.outcome(desk.graph, [desk.method], desk.settings)
        complain(desk, outcome)
    with aside:
        widgets.notes(note for trace in outcome.traces for note in trace.notes)
        importing.report()
    with stage:
        desk_player(desk, outcome, [desk.method])
        drawn = outcome.scene.drawing != "none"
        charts = st.expander("Results and charts", expanded=not drawn, key=f"charts {drawn}", on_change="rerun")
        for trace in outcome.traces if charts.open else ():
            with charts:
                results.charts(trace)
                results.confusions([trace])
                results.potential(trace)
        table = st.expander("Edit the features", key="feature table", on_change="rerun")
        if table.open:
            with table:
                features.editor(desk)
        importing.previews()


def complain(desk: Desk, outcome: running.Outcome) -> None:
    """Say what went wrong: the desk's complaint once, and a run's for as long as it holds."""
    for text in filter(None, [desk.complaint, *outcome.problems]):
        widgets.problem(text)
    desk.complaint = ""


def desk_player(desk: Desk, outcome: running.Outcome, names: Sequence[str]) -> None:
    drawn = outcome.scene.drawing != "none"
    editing = {"undo": desk.history.can_undo, "redo": desk.history.can_redo} if drawn else None
    link = recipes.to_link(desk, names)
    player(outcome.scene, on_edit=desk.edit, view=desk.view, step=desk.step, editing=editing, **link)
