"""A graph as JSON, column by column. Edges and features refer to nodes by their place in `nodes.id`."""

from typing import Any

import numpy as np

from beliefscope.core import limits
from beliefscope.core.arrays import Floats, Ints, Sparse, csr_array, row_of_entry
from beliefscope.core.errors import InputError
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.palette import checked_colour
from beliefscope.core.untrusted import Fields, checked_text


def graph_to_json(graph: Graph) -> dict[str, Any]:
    nodes: dict[str, Any] = {"id": graph.nodes, "class": graph.truth, "known": graph.known}
    if graph.names:
        nodes["name"] = graph.names
    if graph.positions is not None:
        nodes["x"], nodes["y"] = graph.positions.T
    document = {
        "title": graph.title,
        "directed": bool(graph.directed),
        "weighted": bool(graph.weighted),
        "classes": graph.classes,
        "settings": graph.settings,
        "nodes": nodes,
        "edges": dict(zip(("source", "target", "weight"), graph.edges(), strict=True)),
    }
    if graph.colours:
        document["colours"] = graph.colours
    if graph.features is not None:
        features = graph.features.copy()
        features.sum_duplicates()
        document["features"] = {
            "names": graph.feature_names,
            "node": row_of_entry(features),
            "feature": features.indices,
            "value": features.data,
        }
    return document


def graph_from_json(document: Fields) -> Graph:
    """All but the settings."""
    nodes = document.part("nodes")
    ids, classes = _distinct(nodes, "id"), _distinct(document, "classes")
    size, directed = len(ids), document.flag("directed")
    if not size:
        raise nodes.refusal("id", "a list of at least one node")
    limits.check(size, limits.NODES, "nodes", "The workspace")
    limits.check(len(classes), limits.CLASSES, "classes", "The workspace")
    truth, known = nodes.indices("class", size, range(UNKNOWN, len(classes))), nodes.flags("known", size)
    for row in np.flatnonzero(known & (truth == UNKNOWN))[:1]:
        raise InputError(f"In the workspace, node '{ids[row]}' is known but has no class.")
    features, feature_names = _features(document.part("features"), size) if document.has("features") else (None, ())
    placed = nodes.has("x") or nodes.has("y")
    return Graph(
        adjacency=_adjacency(document.part("edges"), size, directed),
        classes=classes,
        truth=truth,
        known=known,
        ids=ids,
        directed=directed,
        weighted=document.flag("weighted"),
        features=features,
        feature_names=feature_names,
        names=nodes.texts("name", size) if nodes.has("name") else None,
        positions=np.column_stack([nodes.numbers(axis, size) for axis in "xy"]) if placed else None,
        colours=_colours(document.part("colours")) if document.has("colours") else {},
        title=document.text("title"),
    )


def _colours(colours: Fields) -> dict[str, str]:
    return {checked_text(name, "A class's name"): checked_colour(colours.text(name)) for name in colours.data}


def _adjacency(edges: Fields, size: int, directed: bool) -> Sparse:
    sources = edges.indices("source", None, range(size))
    limits.check(len(sources), limits.EDGES, "edges", "The workspace")
    targets, weights = (
        edges.indices("target", len(sources), range(size)),
        edges.numbers("weight", len(sources)),
    )
    if ((weights <= 0) | (weights > limits.WEIGHT)).any():
        raise edges.refusal("weight", f"a list of numbers above 0, up to {limits.WEIGHT:g}")
    if (sources == targets).any():
        raise InputError("The workspace has an edge from a node to itself.")
    if not directed:
        sources, targets, weights = np.r_[sources, targets], np.r_[targets, sources], np.tile(weights, 2)
    return _matrix(sources, targets, weights, (size, size), "an edge")


def _features(features: Fields, size: int) -> tuple[Sparse, tuple[str, ...]]:
    names, rows = _distinct(features, "names"), features.indices("node", None, range(size))
    limits.check(len(names), limits.FEATURES, "features", "The workspace")
    columns = features.indices("feature", len(rows), range(len(names)))
    values = features.numbers("value", len(rows))
    return _matrix(rows, columns, values, (size, len(names)), "a node's feature"), names


def _matrix(rows: Ints, columns: Ints, values: Floats, shape: tuple[int, int], what: str) -> Sparse:
    matrix: Sparse = csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)
    if matrix.nnz < len(values):
        raise InputError(f"The workspace lists {what} twice.")
    return matrix


def _distinct(fields: Fields, key: str) -> tuple[str, ...]:
    texts = fields.texts(key)
    if len(set(texts)) < len(texts):
        raise fields.refusal(key, "a list without repeats")
    return texts
