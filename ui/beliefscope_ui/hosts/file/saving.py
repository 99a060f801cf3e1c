"""The Save menu's one-file lesson, for a lesson's desk and for the playground's."""

from dataclasses import replace
from functools import partial

from beliefscope import edits
from beliefscope.core.untrusted import Fields
from beliefscope_ui.course import collecting
from beliefscope_ui.course.model import Case, Lesson
from beliefscope_ui.course.part import state_of
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Asked, File, Message, Part
from beliefscope_ui.hosts.file.standalone import lesson_page, run_page

_NAME, _LABEL, _DRAGGED = "lesson.html", "One-file lesson (HTML)", "dragged"


def _playground(desk: Desk, asked: Asked) -> bytes:
    if collecting.collected(desk):
        return lesson_page(collecting.draft(desk)).html.encode()
    return run_page(desk.outcome.scene, step=asked.step).html.encode()


PLAYGROUND = Part(files={_NAME: File(_LABEL, _playground)})
"""The collected stops' lesson, or else the run, which opens where the player stands."""


def whole(lesson: Lesson) -> Part:
    """The lesson as it was written, with the nodes where the reader has dragged them."""
    return Part({"drag": _drag}, files={_NAME: File(_LABEL, partial(_lesson, lesson))})


def _drag(desk: Desk, message: Message) -> None:
    """The player keeps a lesson's dragged nodes to itself until they are to be saved: by view, then by node."""
    desk.scratch[_DRAGGED] = message.part("views")


def _lesson(lesson: Lesson, desk: Desk, _: Asked) -> bytes:
    views = desk.scratch.get(_DRAGGED, Fields({}, ""))
    passages = tuple(replace(each, case=each.case and _dragged(each.case, views)) for each in lesson.passages)
    return lesson_page(replace(lesson, passages=passages)).html.encode()


def _dragged(case: Case, views: Fields) -> Case:
    state = state_of(case)
    if not views.has(state.view):
        return case
    graph, places = state.graph, views.part(state.view)
    for node in places.data.keys() & graph.nodes:
        x, y = places.numbers(node, 2).tolist()
        graph = edits.apply(graph, {"op": "move", "node": node, "x": x, "y": y})
    return replace(case, workspace=replace(case.workspace, graph=graph))
