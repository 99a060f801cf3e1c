"""Streamlit's widget for an option, for the experiments. A desk's controls are the player's."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from beliefscope.core.options import Option
from beliefscope_ui.hosts.app.widgets import showing


def control(option: Option, value: Any, change: Callable[[Any], None], prefix: str) -> None:
    """The widget for a choice, a switch or a number."""
    key = f"{prefix} {option.name}"
    label, about = option.label, option.help
    if option.kind == "choice":
        choices: Sequence[Any] = option.choices if option.default is not None else (None, *option.choices)
        named = {None: option.unset or "none"}
        texts = [named.get(choice, choice) for choice in choices]
        picked = showing(key, named.get(value, value), lambda text: change(choices[texts.index(text)]))
        st.selectbox(label, texts, help=about, **picked)
    elif option.kind == "bool":
        st.toggle(label, help=about, **showing(key, value, change))
    elif option.kind == "float" and option.high - option.low >= 0.5:
        _slider(option, value, change, key)
    else:
        kind: Any = int if option.kind == "int" else float
        first: Any = None if option.default is None else "min"  # None lets the field be emptied
        st.number_input(
            label, kind(option.low), kind(option.high), first, kind(option.step or (1 if kind is int else 1e-6)),
            "%d" if kind is int else "%g", help=about, placeholder=option.unset, **showing(key, value, change),
        )  # fmt: skip


def _slider(option: Option, value: float | None, change: Callable[[Any], None], key: str) -> None:
    low, high = float(option.low), float(option.high)
    if option.default is None:
        first = round(low + 0.8 * (high - low), 6)
        switch = showing(f"{key} set", value is not None, lambda on: change(first if on else None))
        st.toggle(f"Set the {option.label.lower()}", help=f"{option.help} Otherwise: {option.unset}.", **switch)
    if value is not None:
        about = None if option.default is None else option.help
        st.slider(
            option.label,
            low,
            high,
            step=option.step or 0.01,
            help=about,
            **showing(key, float(value), change),
        )
