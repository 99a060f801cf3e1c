"""Keeps settings that name nodes, edges or classes usable after the graph has changed."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from beliefscope import methods
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.options import Option
from beliefscope.methods.comparison import options_of


def fit_settings(graph: Graph, method: str | None, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings, less whatever speaks of nodes, edges or classes that the graph lacks.

    An explicit schedule gains the unknown nodes that it misses, at its end. A value that is malformed
    in some other way is left for the run to refuse.
    """
    options, fitted = declared_options(method), {}
    for name, value in settings.items():
        if value is not None and name in options and options[name].kind in _FITTERS:
            try:
                value = _FITTERS[options[name].kind](graph, options[name].parse(value))
            except InputError, TypeError, ValueError:
                value = settings[name]
            if value is None:
                continue
        fitted[name] = value
    return fitted


def settings_after(
    edit: Mapping[str, Any], before: Graph, after: Graph, method: str | None, settings: Mapping[str, Any]
) -> dict[str, Any]:
    """As `fit_settings`, but what was set for each class follows the classes that stay, under their new names."""
    options, carried = declared_options(method), dict(settings)
    for name in options.keys() & settings.keys():
        with suppress(InputError, TypeError, ValueError, IndexError):
            value = options[name].parse(settings[name])
            if value is not None and edit["op"] == "remove-class":
                kept = [before.column(each) for each in after.classes]
                carried[name] = _of_classes(options[name].kind, value, kept)
            elif edit["op"] == "rename-class" and options[name].kind == "data":
                carried[name] = _renamed(value, edit["class"], after.classes[before.column(edit["class"])])
    return fit_settings(after, method, carried)


def _of_classes(kind: str, value: Any, kept: list[int]) -> Any:
    match kind:
        case "matrix":
            return np.array(value)[np.ix_(kept, kept)].tolist()
        case "edge-matrices":
            return [[one, other, _of_classes("matrix", matrix, kept)] for one, other, matrix in value]
        case "node-vectors" if isinstance(value, Mapping):
            return {node: np.array(row)[kept].tolist() for node, row in value.items()}
        case "node-vectors":
            return np.array(value)[:, kept].tolist()
    return value


def _renamed(weights: Any, old: str, new: str) -> Any:
    """Hand-set weights name a class by itself, and in an input such as I[red]."""
    if not isinstance(weights, Mapping):
        return weights
    return {
        new if key == old else str(key).replace(f"[{old}]", f"[{new}]"): _renamed(value, old, new)
        for key, value in weights.items()
    }


def declared_options(method: str | None) -> dict[str, Option]:
    """Every method's options by name, since a graph's settings outlive a change of method.

    Where two methods declare one name, `method`'s declaration counts.
    """
    return {option.name: option for option in options_of([*methods.available(), method or methods.DEFAULT])}


def _schedule(graph: Graph, schedule: str | list[str]) -> str | list[str] | None:
    if isinstance(schedule, str):
        return schedule
    present = set(graph.nodes)
    listed = [node for node in schedule if node in present]
    unknown = [graph.nodes[row] for row in np.flatnonzero(~graph.known).tolist()]
    return list(dict.fromkeys(listed + unknown)) or None


def _matrix(graph: Graph, matrix: Any) -> Any:
    return matrix if len(matrix) == len(graph.classes) else None


def _edge_matrices(graph: Graph, entries: Any) -> list[Any] | None:
    present = set(graph.nodes)
    return [
        [one, other, matrix]
        for one, other, matrix in entries
        if {str(one), str(other)} <= present
        and graph.undirected[graph.row(one), graph.row(other)]
        and len(matrix) == len(graph.classes)
    ] or None


def _node_vectors(graph: Graph, vectors: Any) -> Any:
    present, count = set(graph.nodes), len(graph.classes)
    if not isinstance(vectors, Mapping):
        return vectors if np.shape(vectors) == (len(graph), count) else None
    return {node: row for node, row in vectors.items() if str(node) in present and len(row) == count} or None


_FITTERS: dict[str, Callable[[Graph, Any], Any]] = {
    "schedule": _schedule,
    "matrix": _matrix,
    "edge-matrices": _edge_matrices,
    "node-vectors": _node_vectors,
}
