"""The app's pages."""

import streamlit as st
from streamlit.navigation.page import Page

from beliefscope_ui.player.assets import PAGES

COURSE = {
    "averaging": "1 Averaging",
    "homophily": "2 Homophily",
    "iterative": "3 Iterative",
    "messages": "4 Messages",
    "failures": "5 Failures",
}
TITLES = COURSE | {
    "glossary": "Glossary",
    "practice": "Practice",
    "playground": "Playground",
    "compare": "Compare",
    "experiments": "Experiments",
}


def page(name: str) -> Page:
    """The page whose script is pages/NAME.py and whose address is /NAME. The first lesson is the home page."""
    return st.Page(PAGES / f"{name}.py", title=TITLES[name], url_path=name, default=name == next(iter(COURSE)))


def run() -> None:
    """Show the menu and the chosen page."""
    chosen = st.navigation([page(name) for name in TITLES], position="top")
    if st.session_state.get("page") != chosen.title:
        st.session_state["page"], st.session_state["arrival"] = chosen.title, st.query_params.to_dict()
    st.set_page_config(page_title=f"{chosen.title.lstrip('0123456789 ')} · Beliefscope")
    chosen.run()


def arrival() -> dict[str, str] | None:
    """The link's query, once, when the visitor has just come to this page. After that the player writes it."""
    query: dict[str, str] | None = st.session_state.pop("arrival", None)
    return query
