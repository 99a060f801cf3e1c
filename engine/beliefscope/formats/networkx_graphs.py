"""Tables from a networkx graph, which is only looked at."""

from typing import Any

from beliefscope.core.errors import InputError
from beliefscope.formats.records import Records, spell_all
from beliefscope.formats.table import Tables

_ORIGIN = "the networkx graph"


def networkx_tables(graph: Any) -> Tables:
    if not hasattr(graph, "is_directed") or not hasattr(graph, "nodes"):
        raise InputError(f"A networkx graph is needed, not a {type(graph).__name__}.")
    nodes, edges = Records(_ORIGIN, "nodes", "node"), Records(_ORIGIN, "edges", "edge")
    ids = {node: str(node) for node in graph}
    owners: dict[str, object] = {}
    for place, (node, attributes) in enumerate(graph.nodes(data=True), 1):
        if (owner := owners.setdefault(ids[node], node)) is not node:
            raise InputError(f"Ids are text, so the nodes {owner!r} and {node!r} would be one. Rename either.")
        nodes.add(place, (ids[node],), spell_all(attributes))
    for place, (source, target, attributes) in enumerate(graph.edges(data=True), 1):
        edges.add(place, (ids[source], ids[target]), spell_all(attributes))
    return Tables((edges.table(graph.is_directed()), nodes.table()), title=str(graph.name))
