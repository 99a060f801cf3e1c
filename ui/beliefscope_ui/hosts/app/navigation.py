"""The app's pages: a course's lessons, and then its own."""

import os
import re
from functools import partial
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page

from beliefscope import InputError
from beliefscope_ui.course.contents import GLOSSARY, OURS, Entry, contents
from beliefscope_ui.hosts.app import widgets
from beliefscope_ui.player.assets import PAGES

COURSE_VARIABLE = "BELIEFSCOPE_COURSE"
_MOST_ABREAST = 5
"""More lessons than this go into a menu of their own."""
TITLES = {
    "practice": "Practice",
    "write": "Write it",
    "playground": "Playground",
    "compare": "Compare",
    "experiments": "Experiments",
}
"""The pages whose scripts are pages/NAME.py."""


def course() -> list[Entry]:
    """As the folder is now, so that a new lesson shows on reload."""
    return contents(Path(os.environ.get(COURSE_VARIABLE) or OURS), TITLES)


def page(name: str) -> Page:
    """The page whose address is /NAME."""
    if name in TITLES:
        return st.Page(PAGES / f"{name}.py", title=TITLES[name], url_path=name)
    entries = course()
    entry = next((entry for entry in entries if entry.name == name), entries[0])
    return _lesson(entry, home=entry is entries[0])


def _lesson(entry: Entry, home: bool, hidden: bool = False) -> Page:
    from beliefscope_ui.hosts.app.reading import show

    title = re.sub(r"([^\w\s])", r"\\\1", entry.label)  # Streamlit reads it as Markdown
    return st.Page(
        partial(show, entry),
        title=title,
        url_path="_" if home else entry.name,
        default=home,
        visibility="hidden" if hidden else "visible",
    )


def run() -> None:
    """Show the menu and the chosen page. The first lesson is the home page, and answers to its name too."""
    try:
        entries = course()
    except InputError as error:
        widgets.problem(str(error))
        return
    pages = {entry.name: _lesson(entry, home=entry is entries[0]) for entry in entries}
    glossary = [pages.pop(GLOSSARY)]
    lessons = [*pages.values(), _lesson(entries[0], home=False, hidden=True)]
    others = [*glossary, *map(page, TITLES)]
    chosen = st.navigation(
        {"": [*lessons, *others]} if len(pages) <= _MOST_ABREAST else {"Lessons": lessons, "": others}, position="top"
    )
    if st.session_state.get("page") != chosen.url_path:
        st.session_state["page"], st.session_state["arrival"] = chosen.url_path, st.query_params.to_dict()
    st.set_page_config(page_title=f"{chosen.title.replace('\\', '').lstrip('0123456789 ')} · Beliefscope")
    chosen.run()


def arrival() -> dict[str, str] | None:
    """The link's query, once, when the visitor has just come to this page. After that the player writes it."""
    query: dict[str, str] | None = st.session_state.pop("arrival", None)
    return query
