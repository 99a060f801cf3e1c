"""The playground and the compare page. All that is on them is the player's, and comes from the desk."""

import streamlit as st

from beliefscope_ui.hosts.app import navigation, session
from beliefscope_ui.hosts.app.component import desk_player

_ASIDE = "desk aside"


def play() -> None:
    """Any graph, any method, edited in place."""
    _heading("Playground")
    desk_player(session.desk(), navigation.arrival(), comparing=False)


def compare() -> None:
    """Two to four methods on one graph, under one scrubber. A run of a sweep opens on a desk of its own."""
    _heading("Compare")
    if (query := navigation.arrival()) is not None:
        if "run" in query:
            session.set_aside().untouched = True  # so Undo stops at the run
        st.session_state[_ASIDE] = st.session_state.pop("next desk", None)
    aside = st.session_state.get(_ASIDE)
    with st.container(horizontal=True, vertical_alignment="center", key="visiting") if aside else st.empty():
        if aside:
            st.page_link(navigation.page("experiments"), label="← Back to the experiments")
            st.button("Compare on my own graph", size="small", on_click=lambda: st.session_state.pop(_ASIDE))
    desk_player(aside or session.desk(), query, comparing=True)


def _heading(title: str) -> None:
    """The menu shows which page this is, so the heading is for a screen reader."""
    st.html(f'<h1 class="unseen">{title}</h1>')
