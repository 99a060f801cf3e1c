"""Shows a lesson: its text and buttons beside the player."""

import importlib
import json
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any

import streamlit as st

import beliefscope as bs
from beliefscope.core.options import Option
from beliefscope.methods.comparison import options_of
from beliefscope.running import run_each
from beliefscope.workspace import Workspace
from beliefscope_ui.course.lesson import Case, Lesson, Section
from beliefscope_ui.desk import links
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.state import State, placed
from beliefscope_ui.hosts.app import navigation, session, widgets
from beliefscope_ui.hosts.app.component import player
from beliefscope_ui.hosts.app.controls import option_controls

_LAST_STOP = 10**12


@dataclass
class _Place:
    """Where a reader is in a lesson."""

    case: Case
    settings: dict[str, Any] = field(default_factory=dict)
    step: int | None = None
    complaint: str = ""


def show(lesson: Lesson) -> None:
    if (query := navigation.arrival()) is not None:
        st.session_state["place"] = _from_link(lesson, query)
    if leave := st.session_state.pop("leave for", None):
        st.switch_page(navigation.page(leave[0]), query_params=leave[1])
    place: _Place = st.session_state["place"]
    case, cases = place.case, lesson.cases
    aside, stage = widgets.beside()
    try:
        scene = scene_of(case, json.dumps(place.settings, sort_keys=True))
    except bs.InputError as error:
        place.complaint, place.settings = str(error), presets_of(case)
        scene = scene_of(case, json.dumps(place.settings, sort_keys=True))
    with aside:  # first, so that the player finds the open case's text there and scrolls to it
        _text(lesson, place, scene)
    stops = _stops(case, scene)
    with stage:
        player(
            scene,
            on_case=lambda turn: _turn_to(lesson, turn),
            view=f"{lesson.name} {len(case.methods)} {_graph(case).title}",
            cases=[each.title for each in cases],
            case=cases.index(case),
            step={None: case.step, _LAST_STOP: stops[-1]}.get(place.step, place.step),
            stops=stops,
            line=case.line,
            follow=case.follow,
            recipient=scene.graph.row(case.recipient) if case.recipient else None,
            chapter=f"{navigation.TITLES[lesson.name]} · {case.title}",
            last=case is cases[-1] and not _neighbour(lesson, 1),
            hidden=case.hidden,
            link={"case": case.name} | links.write_settings(_controls(case), place.settings, presets_of(case)),
        )


def _stops(case: Case, scene: Scene) -> list[int]:
    per, last = len(scene.traces[0].schedule), max(trace.steps for trace in scene.traces)
    usual = [*range(per + 1 if per <= 6 else 4), *(per * number for number in (1, 2, 3)), last]
    usual += [per * number for number in (10, 100) if per * number < 0.6 * last]
    return sorted({min(step, last) for step in case.stops or usual})


def _text(lesson: Lesson, place: _Place, scene: Scene) -> None:
    st.title(lesson.title, anchor=False)
    if place.complaint:
        widgets.problem(place.complaint)
        place.complaint = ""
    for number, section in enumerate(lesson.sections):
        with st.container(key=f"section{number}", gap="xsmall"):
            _section(section, place, scene)
    if st.button("Change this case in the playground", size="small"):
        session.desk().open(State.of(Workspace(_graph(place.case), place.case.methods[0], place.settings)))
        st.switch_page(navigation.page("playground"))
    following = _neighbour(lesson, 1) or "practice"
    st.page_link(navigation.page(following), label=f"Next: {navigation.TITLES[following]} →")


def _section(section: Section, place: _Place, scene: Scene) -> None:
    st.markdown(f"## {section.heading}\n{section.text}" if section.heading else section.text)
    if section.figure:
        section.figure()
    with st.container(horizontal=True, gap="xsmall"):
        for case in section.cases:
            kind: Any = "primary" if case is place.case else "secondary"
            st.button(f"▸ {case.title}", f"case {case.name}", on_click=_open, args=(case,), type=kind, size="small")
    if place.case in section.cases:
        option_controls(_controls(place.case), place.settings, _graph(place.case))


@lru_cache(maxsize=128)
def scene_of(case: Case, settings: str) -> Scene:
    """The same for every reader, so it is made once. `settings` is JSON."""
    traces = run_each(_graph(case).replace(settings={}), case.methods, json.loads(settings))
    return Scene(traces, caption=case.caption, printed=case.printed if json.loads(settings) == presets_of(case) else {})


@cache
def _graph(case: Case) -> bs.Graph:
    return placed(case.graph())


def read_graphs() -> None:
    """Every case's, so that a class that arrives together does not read each one thirty times."""
    for name in navigation.COURSE:
        for case in _lesson(name).cases:
            _graph(case)


def _lesson(name: str) -> Lesson:
    lesson: Lesson = importlib.import_module(f"{__package__}.{name}").LESSON
    return lesson


def presets_of(case: Case) -> dict[str, Any]:
    settings = {**_graph(case).settings, **case.settings}
    return {
        option.name: settings[option.name]
        for option in options_of(case.methods)
        if settings.get(option.name) is not None
    }


def _controls(case: Case) -> list[Option]:
    """An agreement of 0 or 1 can make the evidence impossible, which is for the playground."""
    chosen = [replace(option, advanced=False) for option in options_of(case.methods) if option.name in case.controls]
    return [replace(option, low=0.01, high=0.99) if option.name == "agreement" else option for option in chosen]


def _open(case: Case, step: int | None = None) -> None:
    st.session_state["place"] = _Place(case, presets_of(case), step)


def _turn_to(lesson: Lesson, turn: object) -> None:
    """Open a case by its number, at its start or its end. Past either end lies the next lesson, or the one before."""
    match turn:
        case [int(index), at_end] if 0 <= index < len(lesson.cases):
            _open(lesson.cases[index], _LAST_STOP if at_end else None)
        case [int(index), at_end] if name := _neighbour(lesson, 1 if index > 0 else -1):
            case = _lesson(name).cases[0 if index > 0 else -1]
            st.session_state["leave for"] = name, {"case": case.name} | ({"step": str(_LAST_STOP)} if at_end else {})


def _neighbour(lesson: Lesson, by: int) -> str | None:
    names = list(navigation.COURSE)
    return dict(enumerate(names)).get(names.index(lesson.name) + by)


def _from_link(lesson: Lesson, query: dict[str, str]) -> _Place:
    by_name, first = {case.name: case for case in lesson.cases}, lesson.cases[0]
    try:
        case = by_name[Option("case", "Case", "choice", first.name, "", tuple(by_name)).parse(query.get("case"))]
        step = links.STEP.parse(query["step"]) if "step" in query else None
        return _Place(case, links.read_settings(_controls(case), query, presets_of(case)), step)
    except bs.InputError as error:
        return _Place(first, presets_of(first), complaint=links.damaged(error))
