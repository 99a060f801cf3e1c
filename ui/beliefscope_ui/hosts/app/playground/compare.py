"""The compare page: two to four methods on one graph, under one scrubber."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import beliefscope as bs
from beliefscope.methods.comparison import MOST_COMPARED, options_of, with_baseline
from beliefscope.study import Case
from beliefscope_ui.desk import links
from beliefscope_ui.hosts.app import heavy, navigation, session, tables, widgets
from beliefscope_ui.hosts.app.component import player
from beliefscope_ui.hosts.app.controls import option_controls
from beliefscope_ui.hosts.app.playground import choosing, importing, results, running
from beliefscope_ui.hosts.app.playground.play import complain, desk_player
from beliefscope_ui.hosts.app.widgets import showing

_STUDY = "study run"


def show() -> None:
    aside, stage = widgets.beside()
    with aside:
        st.title("Compare", anchor=False)
        if (query := navigation.arrival()) is not None:
            st.session_state[_STUDY] = _open_study_run(query) if "run" in query else None
        outcome = _study_run(stage) if st.session_state.get(_STUDY) else _own_graph(stage, query)
        if outcome.traces:
            head, rows = tables.comparison(outcome.traces)
            rows = [[trace.method.title, *row[1:]] for trace, row in zip(outcome.traces, rows, strict=True)]
            widgets.table("At the end", head[:2], [row[:2] for row in rows])
            with stage:
                widgets.table("Results", head, rows)
                results.confusions(outcome.traces)
                widgets.notes(dict.fromkeys(note for trace in outcome.traces for note in trace.notes))


def _own_graph(stage: DeltaGenerator, query: dict[str, str] | None) -> running.Outcome:
    desk = choosing.arrive(query)
    alerts = st.container()
    choosing.graph_controls(desk)

    def choose(names: list[str]) -> None:
        if names:
            added = [name for name in names if name not in desk.compared]
            desk.compared = [*(name for name in desk.compared if name in names), *added][-MOST_COMPARED:]

    picked = showing("methods", desk.compared, choose)
    st.pills(f"Methods (up to {MOST_COMPARED})", bs.methods.available(), selection_mode="multi", **picked)
    option_controls(options_of(desk.compared), desk.settings, desk.graph)
    importing.report()
    with alerts:
        names = with_baseline(desk.graph, desk.compared)
        outcome = running.outcome(desk.graph, names, desk.settings, shown=len(desk.compared))
        complain(desk, outcome)
    with stage:
        desk_player(desk, outcome, desk.compared)
    return outcome


def _open_study_run(query: dict[str, str]) -> tuple[Case, running.Outcome, int] | None:
    try:
        case, step = Case.from_text(query["run"]), links.STEP.parse(query.get("step"))
        with st.spinner("Training, as the study did…"):
            graph, runs = heavy.elsewhere(case.setup) if case.n > 5_000 else case.setup()
            graph = session.placed(graph.replace(title="A run from the experiments"))
    except bs.InputError as error:
        session.desk().complaint = links.damaged(error)
        return None
    return case, running.compute(graph, runs), step


def _study_run(stage: DeltaGenerator) -> running.Outcome:
    opened: tuple[Case, running.Outcome, int] = st.session_state[_STUDY]
    case, outcome, step = opened
    for text in outcome.problems:
        widgets.problem(text)
    st.text(case.describe())
    st.markdown("The weights were trained on two other graphs. Watch for a cluster that goes wrong together.")
    st.button("Compare on my own graph", on_click=lambda: st.session_state.pop(_STUDY))
    st.page_link(navigation.page("experiments"), label="← Back to the experiments")
    with stage:
        player(outcome.scene, step=step, whole=True, link={"run": case.to_text()})
    return outcome
