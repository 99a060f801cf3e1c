"""GraphML, which Gephi, Cytoscape, igraph and networkx all open."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from numpy.typing import NDArray

from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.trace import Trace
from beliefscope.exports.columns import feature_headers, graph_of, position_columns, result_columns

MOST_ZEROS = 1_000_000
"""Nodes x features, up to which every zero is written."""

_TYPES = {"O": "string", "b": "boolean", "f": "double"}
_SPECIAL = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')
_ENTITIES = {
    "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;",
}  # fmt: skip


def graphml(source: Trace | Graph) -> bytes:
    """The graph with its classes, positions and features; from a run, its beliefs and predictions too."""
    return "\n".join(_lines(source)).encode("ascii", "xmlcharrefreplace")


def _lines(source: Trace | Graph) -> Iterator[str]:
    graph = graph_of(source)
    columns = result_columns(source) | position_columns(graph)
    ids = [_escaped(node) for node in columns.pop("id")]
    if "name" in columns:
        columns["label"] = columns["name"]  # Gephi prints this one
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    keys = [name if name.isalpha() else f"c{place}" for place, name in enumerate(columns)]
    for key, (name, values) in zip(keys, columns.items(), strict=True):
        yield _key(key, "node", name, _TYPES[values.dtype.kind])
    for place, name in enumerate(feature_headers(graph)):
        yield _key(f"f{place}", "node", name, "double", "<default>0</default>")
    if graph.weighted:
        yield _key("weight", "edge", "weight", "double")
    yield f'<graph edgedefault="{"directed" if graph.directed else "undirected"}">'
    cells = [_cells(key, values) for key, values in zip(keys, columns.values(), strict=True)]
    for node, *data in zip(ids, *cells, _feature_cells(graph), strict=True):
        yield f'<node id="{node}">{"".join(data)}</node>'
    for start, end, weight in zip(*(part.tolist() for part in graph.edges()), strict=True):
        rest = f'><data key="weight">{weight}</data></edge>' if graph.weighted else "/>"
        yield f'<edge source="{ids[start]}" target="{ids[end]}"{rest}'
    yield "</graph>\n</graphml>\n"


def _key(key: str, owner: str, name: str, kind: str, default: str = "") -> str:
    return f'<key id="{key}" for="{owner}" attr.name="{_escaped(name)}" attr.type="{kind}">{default}</key>'


def _cells(key: str, values: NDArray[Any]) -> list[str]:
    def written(value: str | bool | float) -> str:
        return _escaped(value) if isinstance(value, str) else str(value).lower()

    return ["" if value is None else f'<data key="{key}">{written(value)}</data>' for value in values.tolist()]


def _feature_cells(graph: Graph) -> list[str]:
    """networkx ignores a key's default, so zeros are written, but of a vast table only in the first node."""
    if graph.features is None:
        return [""] * len(graph)
    if len(graph) * len(graph.feature_names) <= MOST_ZEROS:
        return [_written(enumerate(row)) for row in graph.features.toarray().tolist()]
    pairs = list(zip(graph.features.indices.tolist(), graph.features.data.tolist(), strict=True))
    rows = [pairs[start:end] for start, end in pairwise(graph.features.indptr.tolist())]
    rows[0] = list(enumerate(graph.features[:1].toarray()[0].tolist()))
    return list(map(_written, rows))


def _written(features: Iterable[tuple[int, float]]) -> str:
    return "".join(f'<data key="f{column}">{value or 0}</data>' for column, value in features)


def _escaped(text: str) -> str:
    try:
        return _SPECIAL.sub(lambda found: _ENTITIES[found[0]], text)
    except KeyError:
        raise InputError(
            f"GraphML cannot hold the control character in {text[:60]!r}. CSV and the workspace file can."
        ) from None
