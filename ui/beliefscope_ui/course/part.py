"""A lesson on a desk: a link opens one of its cases."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from beliefscope import InputError
from beliefscope.core.options import Option
from beliefscope.methods.comparison import options_of
from beliefscope_ui.course.model import LAST, Case, Lesson
from beliefscope_ui.course.stops import placed_stops
from beliefscope_ui.course.views import FIXED
from beliefscope_ui.desk import links, parts, state
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Message, Part
from beliefscope_ui.desk.parts.questions import baseline
from beliefscope_ui.desk.resources import Resources
from beliefscope_ui.desk.state import State

_ready = lru_cache(maxsize=128)(state.ready)
"""Every reader gets the same laid-out graph, and so shares its runs."""


def lesson_desk(
    lesson: Lesson, others: Sequence[Part] = parts.CASE, resources: Resources | None = None, at: Case | None = None
) -> Desk:
    """A desk at a case, or the first. It takes {"do": "link", "query": {"case": NAME, "step": N, OPTION: VALUE}}."""
    own = Part({"link": partial(_follow, lesson)}, fields=partial(_fields, lesson))
    return Desk(_opening(lesson, at or lesson.cases[0]), (*others, own), resources)


def state_of(case: Case) -> State:
    saved = replace(case.workspace, graph=_ready(case.workspace.graph))
    shown = state.Case(case.controls, "", case.caption, case.printed, {"case": case.name})
    return replace(State.of(saved, shown), view=view_of(case))


def _opening(lesson: Lesson, case: Case) -> State:
    """A case's state, with the run of its `baseline` pinned."""
    pinned = next((state_of(other) for other in lesson.cases if other.name == case.view.get("baseline")), None)
    extras = {baseline.KEY: baseline.Baseline(pinned.graph, pinned.method, pinned.settings)} if pinned else {}
    return replace(state_of(case), extras=extras)


def view_of(case: Case) -> str:
    """The reader's zoom, selection and dragged nodes last while the cases are about one graph."""
    graph = case.workspace.graph
    return f"{graph.title} {len(graph)} {len(case.methods)}"


def open_case(lesson: Lesson, desk: Desk) -> Case:
    assert desk.state.case
    return next(case for case in lesson.cases if case.name == desk.state.case.link["case"])


def _follow(lesson: Lesson, desk: Desk, message: Message) -> None:
    given, cases = message.part("query"), {case.name: case for case in lesson.cases}
    query = {name: given.text(name) for name in given.data}
    if query.get("case") == LAST:
        query["case"] = lesson.cases[-1].name
    try:
        case = cases[Option("case", "Case", "choice", lesson.cases[0].name, "", tuple(cases)).parse(query.get("case"))]
        desk.open(_linked(lesson, case, query))
        if desk.state.settings != desk.state.presets and desk.outcome.problems:
            raise InputError(desk.outcome.problems[0])
    except InputError as error:
        raise InputError(links.damaged(error)) from error
    if desk.outcome.problems and case.origin:
        desk.problem = f"{case.origin}: this case does not run."


def _linked(lesson: Lesson, case: Case, query: Mapping[str, str]) -> State:
    opened = _opening(lesson, case)
    controls = [option for option in options_of(case.methods) if option.name in case.controls]
    step = links.STEP.parse(query["step"]) if "step" in query else opened.step
    return replace(opened, settings=links.read_settings(controls, query, opened.presets), step=step)


def _fields(lesson: Lesson, desk: Desk) -> dict[str, Any]:
    case = open_case(lesson, desk)
    stops = {"stops": placed_stops(case.stops, desk.outcome.scene.traces)} if case.stops else {}
    chapter = " · ".join(dict.fromkeys([lesson.title, case.title]))
    fixed = {key: value for key, value in case.view.items() if key in (*FIXED, "layers")}
    opening = {key: value for key, value in case.view.items() if key not in fixed}
    return {"case": lesson.cases.index(case), "chapter": chapter, "opening": opening, **fixed, **stops}
