"""Write it, in the app. The server lends the browser its Python and the exercises, and never sees a visitor's code."""

import contextlib

import streamlit as st

from beliefscope import InputError
from beliefscope_ui.course.exercises.listing import exercises
from beliefscope_ui.course.lesson_file import read_lesson
from beliefscope_ui.hosts.app import component, navigation, routes, widgets
from beliefscope_ui.hosts.site import runtime


def show() -> None:
    try:
        if not runtime.place().is_dir():
            with st.spinner("Fetching Python for the browser. This happens once, and takes about a minute."):
                runtime.fetch()
    except InputError as error:
        widgets.problem(str(error))
        return
    if (query := navigation.arrival()) is not None or "writing" not in st.session_state:
        lessons = []
        for entry in navigation.course():
            with contextlib.suppress(InputError):  # the lesson's own page names the mistake
                lessons.append(read_lesson(entry.path))
        st.session_state["writing"] = {"exercises": exercises(lessons), "query": query or {}}
    places = {"runtime": f"{routes.RUNTIME}/", "code": routes.CODE}
    component.mount("write/app.js", {}, st.session_state["writing"] | {"places": places})
