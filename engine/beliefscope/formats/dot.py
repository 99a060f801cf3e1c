"""Graphviz's DOT. A node's cluster is a column, and so may be its class."""

import re
import threading
import warnings
from collections.abc import Mapping
from itertools import accumulate, product
from typing import Any

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.records import Records, spell_all
from beliefscope.formats.table import Table

_DRAWING = r"shape|style|font.*|width|height|penwidth|fixedsize|margin|peripheries|tooltip|URL|arrow.*|lp|len"
_ONE_AT_A_TIME = threading.Lock()
"""pydot has one parser for all threads."""


def read_dot(origin: str, text: str) -> list[Table]:
    with warnings.catch_warnings(action="ignore"):  # pydot calls pyparsing by its old names
        from pydot.dot_parser import GraphParser

    limits.check(len(text), limits.DOT_CHARACTERS, "characters for DOT", origin)
    depths = accumulate(1 if brace == "{" else -1 for brace in re.findall("[{}]", text))
    limits.check(max(depths, default=0), limits.DOT_NESTING, "levels of nesting", origin)
    try:
        with _ONE_AT_A_TIME:
            (graph,) = GraphParser.parser.parse_string(text, parse_all=True)
    except Exception as error:  # pyparsing's, or pydot's on what it cannot hold
        raise InputError(f"{origin} is not one whole graph in DOT ({error!s:.150}).") from error
    found: dict[str, dict[str, Any]] = {}
    nodes, edges = Records(origin, "nodes", "node"), Records(origin, "edges", "edge")

    def visit(part: str | Mapping[str, Any], defaults: dict[str, Any]) -> list[str]:
        """Take in a node or a subgraph, and give the names of its nodes."""
        if isinstance(part, str):
            name = _unquoted(re.sub(r'^("(?:\\.|[^"\\])*"|[^:"<]+):.*', r"\1", part))  # without its port
            found.setdefault(name, dict(defaults["node"]))
            found[name] |= defaults["cluster"]
            return [name]
        if (title := _unquoted(part["name"])).startswith("cluster") and part is not graph.obj_dict:
            defaults = defaults | {"cluster": {"cluster": part["attributes"].get("label", title)}}
        names = []
        statements = [each for kind in ("nodes", "edges", "subgraphs") for same in part[kind].values() for each in same]
        for each in sorted(statements, key=lambda each: each["sequence"]):
            if each["type"] == "edge":
                sources, targets = (visit(end, defaults) for end in each["points"])
                cells = _cells(defaults["edge"] | dict(each["attributes"]))
                way = cells.pop("dir", "forward" if graph.get_type() == "digraph" else "none")
                for ends in product(sources, targets):
                    edges.add(len(edges) + 1, ends[::-1] if way == "back" else ends, cells, way in ("forward", "back"))
                names += sources + targets
            elif each["type"] != "node":
                names += visit(each, defaults)
            elif each["name"] in ("node", "edge", "graph"):
                defaults = defaults | {each["name"]: defaults[each["name"]] | dict(each["attributes"])}
            else:
                names += visit(each["name"], defaults)
                found[names[-1]] |= each["attributes"]
        return list(dict.fromkeys(names))

    visit(graph.obj_dict, {"node": {}, "edge": {}, "graph": {}, "cluster": {}})
    for place, (name, attributes) in enumerate(found.items(), 1):
        nodes.add(place, (name,), _cells(attributes))
    return [edges.table(), nodes.table(name="label", y_up=True)]


def _unquoted(text: str) -> str:
    return text[1:-1].replace('\\"', '"') if text.startswith('"') else text


def _cells(attributes: Mapping[str, Any]) -> dict[str, str]:
    cells = {name: _unquoted(str(value)) for name, value in attributes.items() if not re.fullmatch(_DRAWING, name)}
    place = cells.pop("pos", "").rstrip("!").split(",")
    return spell_all(
        {name: cell for name, cell in cells.items() if cell != r"\N"} | ({"pos": place} if len(place) == 2 else {})
    )
