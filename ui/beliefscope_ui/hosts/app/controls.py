"""A control for each option that a method declares."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from beliefscope import Graph, InputError, gallery
from beliefscope.core.options import Option
from beliefscope_ui.hosts.app import matrix_controls, widgets
from beliefscope_ui.hosts.app.widgets import showing

_LISTED = "my own order"
_MOST_LISTED = 200


def option_controls(options: Iterable[Option], settings: dict[str, Any], graph: Graph) -> None:
    """Show the settings, and change them in place. An option that is not in them has its default."""
    shown = list(options)
    for option in shown:
        if not option.advanced:
            _bound(option, settings, graph)
    if any(option.advanced for option in shown):
        more = st.expander("More settings", key="more settings", on_change="rerun")
        for option in shown if more.open else ():
            if option.advanced:
                with more:
                    _bound(option, settings, graph)


def _bound(option: Option, settings: dict[str, Any], graph: Graph) -> None:
    def change(value: Any) -> None:
        for name in (option.name, *(option.rivals if value is not None else ())):
            settings.pop(name, None)
        if value is not None:
            settings[option.name] = value

    value = option.parse(settings.get(option.name))
    if option.kind == "schedule":
        _schedule(option, value, change, graph)
    elif option.kind == "graph":
        samples = tuple(name for name, sample in gallery().items() if not sample.remote or name == value)
        control(replace(option, kind="choice", choices=samples), value if value in samples else None, change)
    elif option.kind == "data":
        _data(option, value, change)
    elif option.kind in matrix_controls.BY_KIND:
        matrix_controls.BY_KIND[option.kind](option, value, change, graph)
    else:
        control(option, value, change)


def control(option: Option, value: Any, change: Callable[[Any], None], prefix: str = "option") -> None:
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


def _data(option: Option, value: Any, change: Callable[[Any], None]) -> None:
    """JSON, typed. Text that does not parse stays in the field, with the reason, and changes nothing."""
    key = f"option {option.name}"

    def read(text: str) -> None:
        try:
            change(option.parse(text.strip() or None))
        except InputError as error:
            st.session_state[f"{key} refused"] = text, str(error)

    usual = "" if value is None else json.dumps(value, ensure_ascii=False)
    text, problem = st.session_state.pop(f"{key} refused", (usual, ""))
    st.text_area(option.label, help=option.help, height="content", **showing(key, text, read))
    if problem:
        widgets.problem(problem)


def _schedule(option: Option, value: str | list[str], change: Callable[[Any], None], graph: Graph) -> None:
    unknown = np.flatnonzero(~graph.known)
    listed = not isinstance(value, str)

    def choose(choice: str) -> None:
        change([graph.nodes[row] for row in unknown[::-1]] if choice == _LISTED else choice)

    choices = [*option.choices, *([_LISTED] if listed or 1 < len(unknown) <= _MOST_LISTED else [])]
    st.selectbox(option.label, choices, help=option.help, **showing("schedule", _LISTED if listed else value, choose))
    if listed:
        typed = showing("order", "\n".join(value), lambda text: change(_nodes(text, graph) or None))
        st.text_area("The unknown nodes, first to last", help="One to a line, or with commas between.", **typed)


def _nodes(text: str, graph: Graph) -> list[str]:
    lines, ids = [line.strip() for line in text.splitlines()], set(graph.nodes)
    return [node.strip() for line in lines for node in ([line] if line in ids else line.split(",")) if node.strip()]
