"""The practice page: a problem, a diagnosis, and the worked solution in the player."""

import base64
from dataclasses import dataclass
from functools import lru_cache
from html import escape

import streamlit as st

from beliefscope import InputError
from beliefscope.practice import ADVICE, KIND, KINDS, NUMBER, Problem, problem, varied
from beliefscope_ui.course.practice.figure import figure, in_words
from beliefscope_ui.course.practice.worksheet import worksheet
from beliefscope_ui.desk import links
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.hosts.app import navigation, widgets
from beliefscope_ui.hosts.app.component import player
from beliefscope_ui.hosts.app.widgets import showing

_ON_A_SHEET = 7


@dataclass
class _Sitting:
    kind: str = KIND.default
    number: int = NUMBER.default
    solution: bool = False
    step: int | None = None


def show() -> None:
    aside, stage = widgets.beside()
    with aside:
        st.title("Practice", anchor=False)
        if (query := navigation.arrival()) is not None:
            _follow(query)
        sitting: _Sitting = st.session_state["sitting"]
        kind, number = sitting.kind, sitting.number
        current = problem(kind, number)
        chosen = showing("kind", kind, lambda name: _sit(name, number))
        st.selectbox(KIND.label, KINDS, format_func=lambda name: KINDS[name][0], **chosen)
        st.markdown(f"## Problem {number}\n{current.question}")
        _answering(current, f"{kind} {number}")
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Next problem", on_click=_sit, args=(kind, number % int(NUMBER.high) + 1))
            label = "Hide the solution" if sitting.solution else "Worked solution"
            st.button(label, on_click=_sit, args=(kind, number, not sitting.solution))
        _worksheets(kind, number)
    link = {"kind": kind, "number": str(number)}
    with stage:
        if sitting.solution:
            step = current.step if sitting.step is None else sitting.step
            player(_solution(kind, number), step=step, recipient=current.recipient, link=link | {"solution": "1"})
        else:
            st.query_params.from_dict(link)
            graph = current.trace.graph
            picture = base64.b64encode(figure(graph, themed=True).encode()).decode()
            st.html(f'<img class="still" alt="{escape(in_words(graph))}" src="data:image/svg+xml;base64,{picture}">')


def _sit(kind: str, number: int, solution: bool = False, step: int | None = None) -> None:
    st.session_state["sitting"] = _Sitting(kind, number, solution, step)


def _follow(query: dict[str, str]) -> None:
    st.session_state.setdefault("sitting", _Sitting())
    try:
        if query:
            step = links.STEP.parse(query["step"]) if "step" in query else None
            _sit(KIND.parse(query.get("kind")), NUMBER.parse(query.get("number")), "solution" in query, step)
    except InputError as error:
        widgets.problem(links.damaged(error))


def _answering(current: Problem, key: str) -> None:
    with st.form(key, border=False):
        with st.container(horizontal=True, gap="xsmall"):
            if current.classes:
                typed = [st.radio(name, current.trace.graph.classes, None, width=130) for name in current.fields]
            else:
                width = 130 if current.counts else 200
                hint = "a count" if current.counts else "decimal or fraction"
                typed = [
                    st.text_input(name, placeholder=hint, autocomplete="off", width=width) for name in current.fields
                ]
        if not st.form_submit_button("Check"):
            return
    try:
        if not all(typed):
            raise InputError("Give an answer first." if len(typed) == 1 else "Give every part of the answer.")
        verdict = current.mark([text or "" for text in typed])
    except InputError as error:
        widgets.problem(str(error))
        return
    if verdict == "right":
        widgets.remark(f"Right: {current.solution}.")
    else:
        widgets.problem(f"Not yet. {ADVICE.get(verdict, 'No usual mistake gives that, so check the arithmetic.')}")


def _worksheets(kind: str, number: int) -> None:
    with st.expander("Print a worksheet"):
        st.markdown("Each has an answer key on its last page. Open the file and print it.")
        sheets = {
            "This kind": lambda: worksheet([(kind, each) for each in varied(kind, number, _ON_A_SHEET)]),
            "One of each kind": lambda: worksheet([(name, number) for name in KINDS]),
        }
        for label, make in sheets.items():
            st.download_button(label, make, "worksheet.html", "text/html", on_click="ignore")


@lru_cache(maxsize=64)
def _solution(kind: str, number: int) -> Scene:
    current = problem(kind, number)
    return Scene(
        [current.trace],
        "Worked solution",
        f"{current.solution}. {current.reason or 'Step back to see how the run got here.'}",
        exact=False,
    )
