"""A visitor's desks. The playground, the compare page and sweeps share one."""

from dataclasses import replace

import streamlit as st

from beliefscope_ui.desk import parts, recipes
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import File, Part
from beliefscope_ui.desk.resources import Resources
from beliefscope_ui.hosts.app import executor
from beliefscope_ui.hosts.file.standalone import lesson_html

RESOURCES = Resources(elsewhere=executor.elsewhere, turn=executor.turn)

ONE_FILE = Part(
    files={"lesson.html": File("One-file lesson (HTML)", lambda desk, _: lesson_html(desk.outcome.scene).encode())}
)
PARTS = (ONE_FILE, *parts.PLAYGROUND)


def desk() -> Desk:
    if "desk" not in st.session_state:
        st.session_state["desk"] = Desk(recipes.make(recipes.FIRST, RESOURCES), PARTS, RESOURCES)
    found: Desk = st.session_state["desk"]
    return found


def set_aside() -> Desk:
    """Have the compare page follow its next link on a copy of the desk, as it does for a run of a sweep."""
    copy = st.session_state["next desk"] = Desk(replace(desk().state, upload=None), PARTS, RESOURCES)
    copy.untouched = False
    return copy
