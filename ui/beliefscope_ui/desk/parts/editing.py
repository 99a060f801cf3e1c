"""Drawing one's own example: edits on the picture, the list of classes, and Undo."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from beliefscope import Graph, edits
from beliefscope.core.palette import colours
from beliefscope.core.untrusted import Fields
from beliefscope.edits.fitting import declared_options
from beliefscope_ui.desk.controls import Control, control, row, words
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Message, Part
from beliefscope_ui.desk.parts.showing import fold
from beliefscope_ui.desk.state import State

_MOST_CLASSES = 50
_STARTING_CLASSES = edits.blank().classes


def _edit(desk: Desk, message: Message) -> None:
    """A control's value goes `into` a field of its edit."""
    edit = dict(message.part("edit").data)
    if message.has("into"):
        edit[message.text("into")] = message.value("value")
    apply(desk, edit)


def apply(desk: Desk, edit: Mapping[str, Any]) -> None:
    """Make an edit, as one step of Undo, and say if a setting could not follow it."""
    old = desk.state
    if edit.get("op") == "add-node":
        fields = Fields(edit, "The edit")
        edit = {**edit, **_free_place(old.graph, complex(fields.number("x"), fields.number("y")))}
    state = _edited(old, edit)
    if edit["op"] == "class" and state.graph.classes != old.graph.classes:
        state = _without_starting_classes(state)
    if lost := old.settings.keys() - state.settings.keys():
        labels = ", ".join(sorted(declared_options(state.method)[name].label for name in lost))
        desk.notice = f"This no longer fits the graph, so it is unset: {labels}. Undo brings it back."
    desk.commit(state)


def _edited(state: State, edit: Mapping[str, Any]) -> State:
    graph = edits.apply(state.graph, edit)
    if graph is state.graph:
        return state

    def fitted(settings: Mapping[str, Any]) -> dict[str, Any]:
        return edits.settings_after(edit, state.graph, graph, state.method, settings)

    each = {method: fitted(own) for method, own in state.each.items()}
    share = state.share if graph.known is state.graph.known else None
    return replace(state, graph=graph, settings=fitted(state.settings), each=each, recipe={}, presets={}, share=share)


def _without_starting_classes(state: State) -> State:
    """Green and red only stand in for classes of one's own. Left without nodes, they would still share each belief."""
    for name in _STARTING_CLASSES:
        graph = state.graph
        if name in graph.classes and len(graph.classes) > 2 and graph.column(name) not in graph.truth:
            state = _edited(state, {"op": "remove-class", "class": name})
    return state


def _free_place(graph: Graph, wanted: complex) -> dict[str, float]:
    """The place asked for or, if a node is in the way, the first clear one on a spiral round it."""
    point = wanted
    if graph.positions is not None and len(graph):
        points = graph.positions @ [1, 1j]
        room = 0.3 * (np.ptp(graph.positions, axis=0).max() or 400) / max(len(graph), 2) ** 0.5
        for turn in range(20 * len(graph)):
            point = wanted + room * turn**0.5 * np.exp(2.4j * turn)
            if np.abs(points - point).min() >= room:
                break
    return {"x": round(float(point.real), 2), "y": round(float(point.imag), 2)}


def _classes(graph: Graph) -> Iterator[Control]:
    def send(op: str, name: str, into: str | None = None) -> dict[str, Any]:
        return {"do": "edit", "edit": {"op": op, "class": name}, "into": into}

    for name, colour in zip(graph.classes, colours(graph.classes, graph.colours), strict=True):
        yield row(
            f"Class {name}",
            control("colour", f"Colour of {name}", send("colour-class", name, "colour"), colour, bare=True),
            control("line", f"Name of {name}", send("rename-class", name, "to"), name, bare=True),
            control("button", f"Remove {name}", send("remove-class", name), icon="close"),
        )
    yield control("line", "Add a class", send("add-class", "", "class"), "", prompt="Its name, then Enter")


def _controls(desk: Desk) -> Iterator[Control]:
    graph = desk.state.graph
    if len(graph.classes) <= _MOST_CLASSES:
        yield fold(desk, "Classes", _classes(graph))
        unused = [name for column, name in enumerate(graph.classes) if column not in graph.truth]
        if unused and graph.known.any() and len(graph.classes) > 2:
            yield words(f"No node is {' or '.join(unused)}. A class takes a share of each belief until it is removed.")


def _fields(desk: Desk) -> dict[str, Any]:
    return {"editing": {"undo": desk.history.can_undo, "redo": desk.history.can_redo}}


PART = Part(
    {
        "edit": _edit,
        "undo": lambda desk, _: desk.travel(desk.history.undo()),
        "redo": lambda desk, _: desk.travel(desk.history.redo()),
    },
    _controls,
    fields=_fields,
)
