"""The nodes' features, as a table to edit."""

from collections.abc import Iterator

import numpy as np

from beliefscope import Graph, InputError, edits
from beliefscope.core.arrays import Floats
from beliefscope_ui.desk.controls import Control, choice, control, row, table, words
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Message, Part
from beliefscope_ui.desk.parts import editing
from beliefscope_ui.desk.parts.showing import fold

_MOST_CELLS = 50_000
_MOST_COLUMNS = 100
_ROWS = 50
_TOO_LARGE = "This graph's table of features is too large to edit here. Edit them in your file."


def _values(graph: Graph) -> Floats:
    if len(graph) * (len(graph.feature_names) + 1) > _MOST_CELLS or len(graph.feature_names) > _MOST_COLUMNS:
        raise InputError(_TOO_LARGE)
    return np.zeros((len(graph), 0)) if graph.features is None else graph.features.toarray()


def _store(desk: Desk, names: list[str], values: Floats) -> None:
    desk.change(graph=edits.with_features(desk.state.graph, names, values), recipe={}, presets={})


def _add(desk: Desk, message: Message) -> None:
    graph = desk.state.graph
    _store(desk, [*graph.feature_names, message.text("value")], np.column_stack([_values(graph), np.zeros(len(graph))]))


def _remove(desk: Desk, message: Message) -> None:
    graph = desk.state.graph
    kept = [column for column, name in enumerate(graph.feature_names) if name != message.text("value")]
    _store(desk, [graph.feature_names[column] for column in kept], _values(graph)[:, kept])


def _cell(desk: Desk, message: Message) -> None:
    graph, first = desk.state.graph, message.count("first")
    match message.value("value"):
        case [int(at), int(column), number] if 0 <= at < len(graph) - first and 0 <= column < len(graph.feature_names):
            node, feature = graph.nodes[first + at], graph.feature_names[column]
            editing.apply(desk, {"op": "feature", "node": node, "feature": feature, "value": number or 0})
        case _:
            raise InputError("The table of features has no such cell.")


def _editor(desk: Desk) -> Iterator[Control]:
    graph, names = desk.state.graph, desk.state.graph.feature_names
    try:
        values = _values(graph)
    except InputError:
        yield words(_TOO_LARGE)
        return
    pages = {f"{first + 1} to {min(first + _ROWS, len(graph))}": first for first in range(0, len(graph), _ROWS)}
    page = str(desk.shown["rows"]) if desk.shown.get("rows") in pages else next(iter(pages))
    tools = [control("line", "Add a feature", {"do": "add-feature"}, "", prompt="Its name, then Enter")]
    if names:
        listed = {name: name for name in names}
        tools.append(choice("Remove a feature", {"do": "remove-feature"}, None, listed, prompt="Choose one"))
    if names and len(pages) > 1:
        tools.append(choice("Rows", {"do": "show", "name": "rows"}, page, {each: each for each in pages}))
    yield row("Features", *tools)
    if names:
        rows = [[graph.name(at), *values[at].tolist()] for at in range(len(graph))[pages[page] :][:_ROWS]]
        yield table("", ["Node", *names], rows, {"do": "feature", "first": pages[page]})


PART = Part(
    {"add-feature": _add, "remove-feature": _remove, "feature": _cell},
    sheets=lambda desk: [fold(desk, "Edit the features", _editor(desk))],
)
