"""The reader's guesses about a file, as menus that the user can change."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from beliefscope.formats import Choices, Reading, Tables
from beliefscope_ui.hosts.app.widgets import showing

_GUESS, _NONE = "(guess)", "(none)"
_MOST_FEATURES_LISTED = 40


def menus(choices: Choices, reading: Reading | None, tables: Tables | None, change: Callable[[str, Any], None]) -> None:
    """Every guess, as a menu. Before any reading has succeeded the columns are not known, so they are typed."""
    chosen = choices.over(reading.chosen) if reading else choices

    def menu(label: str, name: str, options: dict[Any, str], typed: bool = False) -> None:
        value, by_text = getattr(chosen, name), {text: option for option, text in options.items()}
        texts = [_GUESS, *by_text, *([value] if value is not None and value not in options else [])]
        shown = _GUESS if value is None else options.get(value, value)
        picked = showing(
            f"choice {name}",
            shown,
            lambda text: change(name, None if text == _GUESS else by_text.get(text, text)),
        )
        st.selectbox(label, texts, accept_new_options=typed, **picked)

    def column(label: str, name: str, columns: Sequence[str], optional: bool = True) -> None:
        menu(label, name, ({"": _NONE} if optional else {}) | {c: c for c in columns}, typed=not reading)

    nodes, edges = (reading.node_columns, reading.edge_columns) if reading else ((), ())
    if reading:
        column("Class column", "label", nodes)
    with st.expander("Other columns, and how to read them" if reading else "Say how to read it"):
        if not reading:
            column("Class column", "label", nodes)
        column("Id column", "id", nodes, optional=False)
        column("Name column", "name", nodes)
        column("Weight column", "weight", edges)
        if reading and len(nodes) <= _MOST_FEATURES_LISTED:
            features = [name for name in chosen.features or () if name in nodes]
            st.multiselect(
                "Feature columns", nodes, **showing("choice features", features, partial(change, "features"))
            )
        else:
            menu(
                "Feature columns",
                "features",
                {chosen.features: f"{len(chosen.features or ())} columns", (): _NONE},
            )
        column("Edges start from", "source", edges, optional=False)
        column("Edges go to", "target", edges, optional=False)
        menu("Edges are", "directed", {False: "undirected", True: "directed"})
        menu("NA is", "na_is_class", {False: "a missing class", True: "a class"})
        menu(
            "The edge table is",
            "edge_table",
            {name: name for name in (tables.names if tables else ())},
        )
        for label, name in (
            ("The edge table's first row", "edge_header"),
            ("The node table's first row", "node_header"),
        ):
            menu(label, name, {True: "names the columns", False: "is data"})
        menu("Decimal mark", "decimal", {".": "point", ",": "comma"})
        menu(
            "Encoding",
            "encoding",
            {name: name for name in ("utf-8", "cp1252", "cp1250", "cp1251", "mac-roman")},
            typed=True,
        )
