"""The controls for options that hold a number for each class, or for each pair of classes.

A message names an `entry` (a node, or an edge's two nodes), unless the option is one matrix. Its value is true to
give that entry numbers of its own, false to take them away, or [row, column, number] to change one.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from beliefscope import Graph, InputError
from beliefscope.core.options import Option
from beliefscope.core.untrusted import Fields
from beliefscope_ui.desk.controls import Control, choice, control, table

KINDS = ("matrix", "edge-matrices", "node-vectors")

_MOST_CLASSES = 8
_MOST_LISTED = 5_000
_MOST_SHOWN = 30

type _Entries = dict[tuple[str, ...], Any]


def controls(option: Option, value: Any, send: dict[str, Any], graph: Graph) -> Iterator[Control]:
    entries = _entries(option, value, graph)
    if entries is None or len(graph.classes) > _MOST_CLASSES or len(entries) > _MOST_SHOWN:
        if value is not None:
            yield control("button", f"Unset: {option.label}", send | {"clear": True})
        return
    if option.kind == "matrix":
        yield control("switch", option.label, send, bool(entries), help=option.help)
    elif free := {each: _name(each, graph) for each in _candidates(option, graph) if not _find(each, entries)}:
        prompt = "Choose a node" if option.kind == "node-vectors" else "Choose an edge"
        yield choice(option.label, send | {"adding": True}, None, free, prompt=prompt, help=option.help)
    for entry, numbers in entries.items():
        own, name = send | {"entry": entry}, _name(entry, graph)
        if entry:
            yield control("switch", f"{option.label}: {name}", own, True)
        rows = zip([name], [numbers], strict=True) if len(entry) == 1 else zip(graph.classes, numbers, strict=True)
        yield table("", ["", *graph.classes], [[label, *row] for label, row in rows], own)


def changed(option: Option, old: Any, message: Fields, graph: Graph) -> Any:
    """The option's value after a message from its controls."""
    if message.has("clear"):
        return None
    entries = _entries(option, option.parse(old), graph) or {}
    adding, count = message.has("adding"), len(graph.classes)
    entry = message.texts("value") if adding else message.texts("entry") if message.has("entry") else ()
    if len(entry) != {"matrix": 0, "node-vectors": 1, "edge-matrices": 2}[option.kind]:
        raise InputError(f"The option {option.name} has no such entry.")
    for node in entry:
        graph.row(node)
    entry, vector = _find(entry, entries) or entry, len(entry) == 1
    match adding or message.value("value"):
        case True:
            entries[entry] = [1 / count] * count if vector else np.where(np.eye(count), 0.8, 0.2).tolist()
        case False:
            entries.pop(entry, None)
        case [int(row), int(column), int() | float() as number] if entry in entries and {row, column} <= {
            *range(count)
        }:
            if not 0 <= number < 1e300:
                raise InputError(f"{option.label} must hold numbers that are 0 or more.")
            numbers = np.array(entries[entry], dtype=float)
            numbers[column if vector else ([row, column], [column, row])] = number  # a potential is symmetric
            entries[entry] = numbers.tolist()
        case _:
            raise InputError(f"The option {option.name} has no such cell.")
    if option.kind == "node-vectors":
        return {node: numbers for (node,), numbers in entries.items()} or None
    return entries.get(()) if option.kind == "matrix" else [[*edge, own] for edge, own in entries.items()] or None


def _entries(option: Option, value: Any, graph: Graph) -> _Entries | None:
    """None for a value that the controls cannot show, such as a malformed one from a link."""
    count = len(graph.classes)
    entries: _Entries
    try:
        if value is None:
            return {}
        if option.kind == "matrix":
            entries = {(): value}
        elif option.kind == "edge-matrices":
            entries = {(str(one), str(other)): matrix for one, other, matrix in value}
        elif isinstance(value, Mapping):
            entries = {(str(node),): vector for node, vector in value.items()}
        else:
            return None
        for entry, numbers in entries.items():
            _name(entry, graph)
            shaped = np.array(numbers, dtype=float)
            if shaped.shape != ((count,) if len(entry) == 1 else (count, count)) or not np.isfinite(shaped).all():
                return None
    except InputError, TypeError, ValueError, OverflowError:
        return None
    return entries


def _candidates(option: Option, graph: Graph) -> list[tuple[str, ...]]:
    if option.kind == "node-vectors":
        rows = np.flatnonzero(~graph.known)[:, None]
    else:
        rows = np.column_stack(graph.edges()[:2])
    return [] if len(rows) > _MOST_LISTED else [tuple(graph.nodes[row] for row in each) for each in rows.tolist()]


def _find(entry: tuple[str, ...], entries: _Entries) -> tuple[str, ...] | None:
    return next((each for each in (entry, entry[::-1]) if each in entries), None)


def _name(entry: tuple[str, ...], graph: Graph) -> str:
    return " – ".join(graph.name(graph.row(node)) for node in entry)
