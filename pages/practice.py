"""Problems to work by hand."""

import streamlit as st

from beliefscope_ui.course.practice.desk import PracticeDesk
from beliefscope_ui.hosts.app import component, navigation

if "practice" not in st.session_state:
    st.session_state["practice"] = PracticeDesk()
component.desk_player(st.session_state["practice"], navigation.arrival(), "practice/app.js")
