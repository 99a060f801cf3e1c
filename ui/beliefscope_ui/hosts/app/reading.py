"""A lesson's page. It is laid out in the browser, where changing its case or a control needs no rerun."""

import contextlib
from dataclasses import replace
from typing import Any

import streamlit as st

from beliefscope import InputError
from beliefscope.core.untrusted import Fields
from beliefscope_ui.course.article import article
from beliefscope_ui.course.contents import GLOSSARY, Entry
from beliefscope_ui.course.lesson_file import read_lesson
from beliefscope_ui.course.part import lesson_desk
from beliefscope_ui.desk import parts
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.state import State
from beliefscope_ui.hosts.app import component, navigation, session, widgets
from beliefscope_ui.hosts.file import saving

_MODULE = "hosts/lesson.js"


def show(entry: Entry) -> None:
    if leaving := st.session_state.pop("leave for", None):
        st.switch_page(navigation.page(leaving[0]), query_params=leaving[1])
    query = navigation.arrival()
    if query is not None or "reading" not in st.session_state:
        try:
            st.session_state["reading"] = _opened(entry)
        except InputError as error:
            st.session_state.pop("reading", None)
            widgets.problem(str(error))
            return
    desk, page = st.session_state["reading"]
    data = {"page": page, "home": not st.session_state["page"]}
    if desk:
        component.desk_player(desk, query, _MODULE, {"go": _go, "play": lambda step: _play(desk, step)}, **data)
    else:
        component.mount(_MODULE, {"go": _go}, data)


def read_first() -> None:
    """Read the home page's graphs ahead of its first visit, which will report any mistake."""
    with contextlib.suppress(InputError):
        read_lesson(navigation.course()[0].path)


def _opened(entry: Entry) -> tuple[Desk | None, dict[str, Any]]:
    """The lesson as its file is now."""
    lesson, labels = read_lesson(entry.path), {each.name: each.label for each in navigation.course()}
    others = {GLOSSARY: labels.pop(GLOSSARY), **navigation.TITLES}
    desk = lesson_desk(lesson, (saving.whole(lesson), *parts.CASE), session.RESOURCES) if lesson.cases else None
    return desk, article(lesson, labels, others)


def _go(link: object) -> None:
    with contextlib.suppress(InputError):
        fields = Fields(link, "The link")
        query = fields.part("query")
        st.session_state["leave for"] = fields.text("page"), {name: query.text(name) for name in query.data}


def _play(desk: Desk, step: object) -> None:
    """Put the case in the playground, as the reader has it."""
    saved, playground = replace(desk.workspace(), step=step if type(step) is int and step > 0 else 0), session.desk()
    playground.open(replace(State.of(saved), extras=playground.state.extras))
    st.session_state["leave for"] = "compare" if saved.compared else "playground", {}
