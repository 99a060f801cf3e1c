"""The nodes' features, as a table to edit."""

from typing import Any

import numpy as np
import streamlit as st

from beliefscope import InputError, edits
from beliefscope.core.arrays import Floats
from beliefscope_ui.hosts.app.session import Desk

_MOST_CELLS = 50_000
_MOST_COLUMNS = 100


def editor(desk: Desk) -> None:
    import pandas as pd

    graph = desk.graph
    names = list(graph.feature_names)
    if len(graph) * (len(names) + 1) > _MOST_CELLS or len(names) > _MOST_COLUMNS:
        st.text("This graph's table of features is too large to edit here. Edit them in your file.")
        return
    values = np.zeros((len(graph), 0)) if graph.features is None else graph.features.toarray()

    def store(new_names: list[str], new_values: Floats) -> None:
        try:
            desk.change(desk.history.push(edits.with_features(graph, new_names, new_values)))
        except InputError as error:
            desk.complaint = str(error)

    def edited(changes: dict[str, Any]) -> None:
        changed = values.copy()
        for row, cells in changes["edited_rows"].items():
            for column, value in cells.items():
                changed[int(row), int(column.removeprefix("f"))] = value or 0
        store(names, changed)

    def add() -> None:
        if name := st.session_state["new feature"].strip():
            store([*names, name], np.column_stack([values, np.zeros(len(graph))]))
        st.session_state["new feature"] = ""

    def remove() -> None:
        at = names.index(st.session_state["old feature"])
        store(names[:at] + names[at + 1 :], np.delete(values, at, axis=1))
        st.session_state["old feature"] = None

    with st.container(horizontal=True):
        st.text_input("Add a feature", key="new feature", placeholder="Its name, then Enter", on_change=add)
        st.selectbox("Remove a feature", names, None, key="old feature", on_change=remove, disabled=not names)
    if names:
        key = f"features {id(graph)}"
        table = pd.DataFrame(
            {"node": graph.names or graph.nodes} | {f"f{at}": values[:, at] for at in range(len(names))}
        )
        columns = {f"f{at}": st.column_config.NumberColumn(name) for at, name in enumerate(names)}
        st.data_editor(
            table, key=key, hide_index=True, disabled=["node"], column_config=columns,
            on_change=lambda: edited(st.session_state[key]),
        )  # fmt: skip
