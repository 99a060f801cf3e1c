"""Small parts of pages. Streamlit's text elements render Markdown, so users' text goes through these."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def beside() -> tuple[DeltaGenerator, DeltaGenerator]:
    """A narrow column that scrolls, and the player's. On a phone the player comes first."""
    both = st.container(key="beside")
    return both.container(key="aside", gap="xsmall"), both.container(gap="xsmall")


def problem(text: str) -> None:
    st.html(f'<div class="problem" role="alert">{escape(text)}</div>')


def remark(text: str) -> None:
    st.html(f'<div class="remark" role="status">{escape(text)}</div>')


def notes(texts: Iterable[str]) -> None:
    if items := "".join(f"<li>{escape(text)}</li>" for text in texts):
        st.html(f'<ul class="notes">{items}</ul>')


def showing(key: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget that shows a value kept elsewhere, and reports what the user makes of it."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}
