"""A visitor's desks. The playground, the compare page and sweeps share one."""

from dataclasses import replace

import streamlit as st

from beliefscope_ui.course import collecting
from beliefscope_ui.desk import parts, recipes
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.resources import Resources
from beliefscope_ui.hosts.app import executor
from beliefscope_ui.hosts.file import saving

RESOURCES = Resources(elsewhere=executor.elsewhere, turn=executor.turn)

PARTS = (saving.PLAYGROUND, *parts.PLAYGROUND, collecting.PART)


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
