"""What every export says about nodes and edges, under the names that the readers recognise."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.trace import Trace

type Columns = dict[str, NDArray[Any]]
"""A table, column by column. Text has the dtype object, and None stands for an empty cell."""

MOST_FEATURE_CELLS = 20_000_000
"""Nodes x features, for the exports that write zeros too."""


def graph_of(source: Trace | Graph) -> Graph:
    return source.graph if isinstance(source, Trace) else source


def text(values: tuple[str | None, ...]) -> NDArray[np.object_]:
    return np.array(values, dtype=object)


def result_columns(source: Trace | Graph) -> Columns:
    """Each node's id, name, true class and whether it is known; from a run, its prediction and beliefs."""
    graph = graph_of(source)
    columns: Columns = {"id": text(graph.nodes)}
    if graph.names:
        columns["name"] = text(graph.names)
    columns |= {"class": _class_names(graph, graph.truth), "known": graph.known}
    if isinstance(source, Trace):
        columns["prediction"] = _class_names(graph, source.predicted())
        columns |= belief_columns(graph, source.beliefs())
    return columns


def belief_columns(graph: Graph, beliefs: Floats) -> Columns:
    return {f"belief:{name}": beliefs[:, column] for column, name in enumerate(graph.classes)}


def position_columns(graph: Graph) -> Columns:
    return {} if graph.positions is None else {"x": graph.positions[:, 0], "y": graph.positions[:, 1]}


def feature_headers(graph: Graph) -> list[str]:
    return [f"feature:{name}" for name in graph.feature_names]


def node_columns(source: Trace | Graph) -> Columns:
    """All that there is to say about each node."""
    graph = graph_of(source)
    columns = result_columns(source) | position_columns(graph)
    if graph.features is not None:
        if len(graph) * len(graph.feature_names) > MOST_FEATURE_CELLS:
            raise InputError(
                f"{len(graph):,} nodes with {len(graph.feature_names):,} features overflow a table: the "
                f"limit is {MOST_FEATURE_CELLS:,} cells. GraphML and the workspace file leave the zeros out."
            )
        columns |= dict(zip(feature_headers(graph), graph.features.toarray(order="F").T, strict=True))
    return columns


def _class_names(graph: Graph, indices: Ints) -> NDArray[np.object_]:
    """`UNKNOWN` is -1, which picks the None at the end."""
    return text((*graph.classes, None))[indices]
