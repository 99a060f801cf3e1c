"""The edits themselves. They arrive as JSON from a browser, so every field is checked."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from beliefscope.core import limits
from beliefscope.core.arrays import Sparse, csr_array
from beliefscope.core.errors import InputError
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.ordering import natural_order
from beliefscope.core.untrusted import Fields
from beliefscope.edits import classes
from beliefscope.edits.fitting import settings_after
from beliefscope.edits.naming import new_name


def apply(graph: Graph, edit: Mapping[str, Any]) -> Graph:
    """The graph after one edit, with its settings fitted to it.

    >>> apply(blank(), {"op": "edge", "source": "1", "target": "2", "weight": 1})
    <Graph: 2 nodes, 1 edges, 2 classes, 2 known>
    """
    fields = Fields(edit, "The edit")
    name = fields.text("op")
    if name not in _OPERATIONS:
        raise InputError(f"There is no edit '{name[:60]}'. The edits: {', '.join(_OPERATIONS)}.")
    edited = _OPERATIONS[name](graph, fields)
    if edited is graph or not edited.settings:
        return edited
    return edited.replace(settings=settings_after(edit, graph, edited, edited.settings.get("method"), edited.settings))


def blank() -> Graph:
    """Something to build on: one green node, one red node, and no edge."""
    return Graph(
        adjacency=csr_array((2, 2), dtype=np.float64),
        classes=("green", "red"),
        truth=np.array([0, 1]),
        known=np.array([True, True]),
        ids=("1", "2"),
        positions=np.array([[0.0, 0.0], [400.0, 0.0]]),
        title="My graph",
    )


def with_features(graph: Graph, names: Sequence[str], rows: ArrayLike) -> Graph:
    """Replace all the features by a table with a row for each node. An empty cell is 0."""
    if not len(names):
        return graph.replace(features=None, feature_names=())
    limits.check(len(names), limits.FEATURES, "features", "The graph")
    headers = tuple(name if name in graph.feature_names else new_name(name, "feature") for name in names)
    if len(set(headers)) < len(headers):
        raise InputError(f"Two features are named '{max(headers, key=headers.count)}'.")
    wanted = f"The features need a number in each of {len(graph):,} rows and {len(headers):,} columns."
    try:
        table = np.array(rows, dtype=np.float64)
    except TypeError, ValueError, OverflowError:
        raise InputError(wanted) from None
    if table.shape != (len(graph), len(headers)):
        raise InputError(wanted)
    for row, column in np.argwhere(np.isinf(table))[:1]:
        raise InputError(f"The feature '{headers[column]}' of node '{graph.nodes[row]}' is infinite.")
    return graph.replace(features=csr_array(np.nan_to_num(table, copy=False)), feature_names=headers)


def _set_feature(graph: Graph, edit: Fields) -> Graph:
    row, name = graph.row(edit.text("node")), edit.text("feature")
    if graph.features is None or name not in graph.feature_names:
        raise InputError(f"The graph has no feature '{name[:60]}'.")
    features = graph.features.copy()
    features.sum_duplicates()
    return graph.replace(features=_with_entry(features, row, graph.feature_names.index(name), edit.number("value")))


def _name(graph: Graph, edit: Fields) -> Graph:
    """An empty name gives the node its id back."""
    row, names = graph.row(edit.text("node")), list(graph.names or graph.nodes)
    names[row] = new_name(edit.text("name"), "node") if edit.text("name").strip() else graph.nodes[row]
    if names[row] == graph.name(row):
        return graph
    return graph.replace(names=None if tuple(names) == graph.nodes else tuple(names))


def _hide(graph: Graph, edit: Fields) -> Graph:
    known = graph.known.copy()
    known[graph.row(edit.text("node"))] = False
    return graph.replace(known=known)


def _add_node(graph: Graph, edit: Fields) -> Graph:
    """The new node takes the number after the highest. Without positions, the layout will place it."""
    position = [edit.number("x"), edit.number("y")]
    limits.check(len(graph) + 1, limits.NODES, "nodes", "The graph")
    number = max((int(node) for node in graph.nodes if node.isdecimal() and len(node) < 16), default=0) + 1
    while str(number) in graph.nodes:
        number += 1
    row = _natural_place(graph.nodes, str(number))
    adjacency = _with_row(graph.adjacency, row, columns=len(graph) + 1)
    adjacency.indices = adjacency.indices + (adjacency.indices >= row)
    return graph.replace(
        adjacency=adjacency,
        ids=_inserted(graph.nodes, row, str(number)),
        names=graph.names and _inserted(graph.names, row, str(number)),
        truth=np.insert(graph.truth, row, UNKNOWN),
        known=np.insert(graph.known, row, False),
        features=None if graph.features is None else _with_row(graph.features, row, graph.features.shape[1]),
        positions=None if graph.positions is None else np.insert(graph.positions, row, position, axis=0),
    )


def _remove_node(graph: Graph, edit: Fields) -> Graph:
    row = graph.row(edit.text("node"))
    if len(graph) == 1:
        raise InputError("A graph needs at least one node.")
    kept = np.delete(np.arange(len(graph)), row)
    return graph.replace(
        adjacency=graph.adjacency[kept][:, kept],
        ids=graph.nodes[:row] + graph.nodes[row + 1 :],
        names=graph.names and graph.names[:row] + graph.names[row + 1 :],
        truth=graph.truth[kept],
        known=graph.known[kept],
        features=None if graph.features is None else graph.features[kept],
        positions=None if graph.positions is None else graph.positions[kept],
    )


def _set_edge(graph: Graph, edit: Fields) -> Graph:
    """Add an edge, change its weight, or with weight 0 remove it. On a directed graph, one arc."""
    source, target = graph.row(edit.text("source")), graph.row(edit.text("target"))
    weight, old = edit.number("weight"), graph.adjacency[source, target]
    if source == target:
        raise InputError("An edge joins two different nodes.")
    if not 0 <= weight <= limits.WEIGHT:
        raise InputError(f"The weight {weight:g} is {'negative' if weight < 0 else 'too large'}.")
    if weight == old:
        return graph
    if not old:
        limits.check(graph.adjacency.nnz // (1 if graph.directed else 2) + 1, limits.EDGES, "edges", "The graph")
    adjacency = _with_entry(graph.adjacency, source, target, weight)
    if not graph.directed:
        adjacency = _with_entry(adjacency, target, source, weight)
    return graph.replace(adjacency=adjacency, weighted=graph.weighted or weight not in (0, 1))


def _move(graph: Graph, edit: Fields) -> Graph:
    if graph.positions is None:
        raise InputError("The graph has no positions yet, so no node can be moved.")
    positions = graph.positions.copy()
    positions[graph.row(edit.text("node"))] = edit.number("x"), edit.number("y")
    return graph.replace(positions=positions)


_OPERATIONS: dict[str, Callable[[Graph, Fields], Graph]] = {
    "class": classes.assign,
    "hide": _hide,
    "name": _name,
    "feature": _set_feature,
    "add-class": classes.add,
    "rename-class": classes.rename,
    "colour-class": classes.recolour,
    "remove-class": classes.remove,
    "add-node": _add_node,
    "remove-node": _remove_node,
    "edge": _set_edge,
    "move": _move,
}


def _natural_place(names: tuple[str, ...], new: str) -> int:
    """Where a new name goes among names that keep their order."""
    return int(natural_order([*names, new]).argmax())


def _inserted(names: tuple[str, ...], place: int, new: str) -> tuple[str, ...]:
    return (*names[:place], new, *names[place:])


def _with_row(matrix: Sparse, row: int, columns: int) -> Sparse:
    """The matrix with an empty row put in."""
    starts = np.insert(matrix.indptr, row, matrix.indptr[row])
    return csr_array((matrix.data, matrix.indices, starts), shape=(matrix.shape[0] + 1, columns))


def _with_entry(matrix: Sparse, row: int, column: int, value: float) -> Sparse:
    """A copy with one entry set, still sorted and without stored zeros."""
    start, end = matrix.indptr[row : row + 2]
    left, right = start + np.searchsorted(matrix.indices[start:end], [column, column + 1])
    count = int(value != 0)
    data = np.concatenate([matrix.data[:left], [value] * count, matrix.data[right:]])
    indices = np.insert(np.delete(matrix.indices, slice(left, right)), left, [column] * count)
    starts = matrix.indptr.copy()
    starts[row + 1 :] += count - (right - left)
    return csr_array((data, indices, starts), shape=matrix.shape)
