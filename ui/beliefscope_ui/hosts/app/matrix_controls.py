"""Controls for the options that hold a number for each class, or for each pair of classes."""

from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
import streamlit as st

from beliefscope import Graph
from beliefscope.core.options import Option
from beliefscope_ui.hosts.app.widgets import showing

Change = Callable[[Any], None]

_MOST_CLASSES = 8
_MOST_LISTED = 5_000


def _matrix(option: Option, value: Any, change: Change, graph: Graph) -> None:
    switch = showing(option.name, value is not None, lambda on: change(_agreeing(graph) if on else None))
    st.toggle(option.label, help=option.help, disabled=len(graph.classes) > _MOST_CLASSES, **switch)
    if value is not None:
        _grid(option.name, value, change, graph)


def _edge_matrices(option: Option, value: Any, change: Change, graph: Graph) -> None:
    sources, targets, _ = graph.edges()
    if len(sources) > _MOST_LISTED or len(graph.classes) > _MOST_CLASSES:
        return
    own = {frozenset(map(str, entry[:2])): list(entry) for entry in value or ()}
    rows = zip(sources.tolist(), targets.tolist(), strict=True)
    edges = {(graph.nodes[a], graph.nodes[b]): f"{graph.name(a)} – {graph.name(b)}" for a, b in rows}
    edge = _pick(option, edges, "Choose an edge", len(own))
    if edge is not None:

        def set_own(matrix: Any) -> None:
            others = [entry for pair, entry in own.items() if pair != frozenset(edge)]
            change(others + ([] if matrix is None else [[*edge, matrix]]) or None)

        entry = own.get(frozenset(edge))
        switch = showing(f"{option.name} own", bool(entry), lambda on: set_own(_agreeing(graph) if on else None))
        st.toggle("This edge has its own matrix", **switch)
        if entry:
            _grid(option.name, entry[2], set_own, graph)


def _node_vectors(option: Option, value: Any, change: Change, graph: Graph) -> None:
    count = len(graph.classes)
    if len(graph) > _MOST_LISTED or count > _MOST_CLASSES or not isinstance(value, dict | None):
        return
    own: dict[str, Any] = value or {}
    node = _pick(
        option,
        {graph.nodes[r]: graph.name(r) for r in np.flatnonzero(~graph.known)},
        "Choose a node",
        len(own),
    )
    if node is not None:

        def set_own(vector: Any) -> None:
            change({n: v for n, v in (own | {node: vector}).items() if v is not None} or None)

        def set_cell(column: int, number: float) -> None:
            set_own([number if at == column else old for at, old in enumerate(own[node])])

        switch = showing(f"{option.name} own", node in own, lambda on: set_own([1 / count] * count if on else None))
        st.toggle("This node has its own prior", **switch)
        for column, name in enumerate(graph.classes if node in own else ()):
            _cell(f"{option.name} {column}", name, own[node][column], partial(set_cell, column))


def _pick(option: Option, names: dict[Any, str], prompt: str, count: int) -> Any:
    label = f"{option.label} ({count} set)" if count else option.label
    return st.selectbox(label, names, None, names.__getitem__, f"{option.name} pick", option.help, placeholder=prompt)


def _grid(key: str, matrix: Any, change: Change, graph: Graph) -> None:
    """One field for each pair of classes, since the matrix is symmetric."""

    def set_pair(row: int, column: int, number: float) -> None:
        changed = np.array(matrix, dtype=float)
        changed[row, column] = changed[column, row] = number
        change(changed.tolist())

    classes = graph.classes
    for row, column in combinations_with_replacement(range(min(len(classes), _MOST_CLASSES)), 2):
        name = f"{classes[row]} – {classes[column]}"
        _cell(f"{key} {row} {column}", name, matrix[row][column], partial(set_pair, row, column))


def _cell(key: str, name: str, number: float, change: Change) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.text(name, width="stretch")
        field = showing(key, float(number), change)
        st.number_input(name, 0.0, step=0.05, format="%g", label_visibility="collapsed", width=130, **field)


def _agreeing(graph: Graph) -> list[list[float]]:
    """A matrix to start from."""
    matrix: list[list[float]] = np.where(np.eye(len(graph.classes)), 0.8, 0.2).tolist()
    return matrix


BY_KIND: dict[str, Callable[[Option, Any, Change, Graph], None]] = {
    "matrix": _matrix,
    "edge-matrices": _edge_matrices,
    "node-vectors": _node_vectors,
}
