"""JSON: node-link data as d3, networkx, vis.js and sigma write it, and Cytoscape's elements."""

import json
from typing import Any

from beliefscope.core.errors import InputError
from beliefscope.formats import limits, words
from beliefscope.formats.files import UnsupportedError
from beliefscope.formats.records import Records, spell, spell_all
from beliefscope.formats.table import Table, counted

_WRAPPERS = ("data", "attributes", "metadata", "properties")


def read_json(origin: str, text: str, notes: list[str]) -> list[Table]:
    top, node_items, edge_items = _parts(origin, _decoded(origin, text))
    nodes, ids, aliases = _nodes(origin, node_items)
    if edge_items is None:
        return [nodes.table()]
    links = [_link(origin, place, item) for place, item in enumerate(edge_items, 1)]
    by_position = _by_position([end for link in links for end in link[:2]], ids)
    if by_position:
        notes.append(f"The edges of {origin} refer to nodes by their position in the list, counted from 0.")
    edges = Records(origin, "edges", "edge")
    for place, (source, target, attributes) in enumerate(links, 1):
        if by_position and not 0 <= min(source, target) <= max(source, target) < len(ids):
            cause = f"it joins the positions {source} and {target}, but the list has {counted(len(ids), 'node')}"
            raise InputError(f"{origin}, edge {place}: {cause}.")
        ends = (ids[source], ids[target]) if by_position else (spell(source), spell(target))
        ends = aliases.get(ends[0], ends[0]), aliases.get(ends[1], ends[1])
        edges.add(place, ends, spell_all(attributes))
    options = _get(top, "options")
    says = _get(top, "directed", _get(options, "type") == "directed" or None)
    directed = None if says is None else str(says).lower() in ("true", "1")
    return [edges.table(directed), *([nodes.table()] if ids else [])]


def _decoded(origin: str, text: str) -> Any:
    """The document, once its size is known to be within the limits."""
    limits.check(text.count("{") + text.count("["), 3 * limits.NODES + 2 * limits.EDGES, "objects", origin)
    limits.check(text.count(","), limits.CELLS, "values", origin)
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"{origin}, line {error.lineno}: the JSON is broken ({error.msg}).") from error
    except ValueError as error:
        raise InputError(f"{origin} holds a number with too many digits.") from error


def _get(item: Any, key: str, default: Any = None) -> Any:
    """A member of an object, in any letter case."""
    members = item if isinstance(item, dict) else {}
    return members[key] if key in members else next((members[n] for n in members if n.strip().lower() == key), default)


def _parts(origin: str, document: Any) -> tuple[dict[str, Any], list[Any], list[Any] | None]:
    """The object that describes the graph, its nodes and its edges."""
    top = document if isinstance(document, dict) else {}
    if str(top.get("format")).startswith("beliefscope"):
        raise InputError(f"{origin} is a saved workspace. Open it on its own, as a workspace.")
    holder = _get(document, "elements", document)
    if isinstance(holder, list):
        is_edge = [isinstance(item, list) or bool(words.named_ends(list(_flat(item)))) for item in holder]
        nodes = [item for item, edge in zip(holder, is_edge, strict=True) if not edge]
        if holder and all(isinstance(item, dict) and _get(item, "nodes") is None for item in nodes):
            return top, nodes, [item for item, edge in zip(holder, is_edge, strict=True) if edge] or None
        inner = holder[0] if len(holder) == 1 else None
    else:
        nodes = _get(holder, "nodes", _get(holder, "vertices"))
        edges = _get(holder, "edges", _get(holder, "links"))
        if edges is None and isinstance(_get(holder, "adjacency"), list) and isinstance(nodes, list):
            edges = _adjacency_links(origin, nodes, _get(holder, "adjacency"), bool(_get(top, "directed")))
        if nodes is not None or edges is not None:
            return top, _items(origin, "nodes", nodes), _items(origin, "edges", edges)
        if top and not words.mentions(origin, ["features"]) and _lists_neighbours(top):
            return {}, list(top), [[node, str(other)] for node, others in top.items() for other in others]
        inner = _get(holder, "graph") or _get(holder, "graphs") or _get(holder, "data")
    if not inner:
        raise UnsupportedError(f"{origin} is JSON, but it has no 'nodes' and 'edges' (or 'links').")
    return _parts(origin, inner)


def _lists_neighbours(top: dict[str, Any]) -> bool:
    """{"a": ["b", "c"], "b": ["a"]}"""
    if not all(isinstance(others, list) for others in top.values()):
        return False
    neighbours = [other for others in top.values() for other in others]
    return all(isinstance(other, str | int) for other in neighbours) and any(str(o) in top for o in neighbours)


def _items(origin: str, what: str, value: Any) -> list[Any]:
    """A list, from a list or from an object whose keys are the ids."""
    if isinstance(value, dict):
        value = [{"id": key} | (item if isinstance(item, dict) else {"value": item}) for key, item in value.items()]
    if not isinstance(value, list | None):
        raise InputError(f"{origin}: '{what}' must be a list.")
    limits.check(len(value or ()), limits.NODES if what == "nodes" else limits.EDGES, what, origin)
    return value or []


def _adjacency_links(origin: str, nodes: list[Any], rows: list[Any], directed: bool) -> list[Any]:
    """networkx's adjacency data lists each node's neighbours, and so an undirected edge twice."""
    if len(rows) != len(nodes) or not all(isinstance(row, list) for row in rows):
        raise InputError(f"{origin}: 'adjacency' must hold one list of neighbours for each node.")
    links = []
    for node, row in zip(nodes, rows, strict=True):
        for neighbour in map(_flat, row):
            source, target = spell(_get(node, "id")), spell(neighbour.pop("id", None))
            if directed or source <= target:
                links.append(neighbour | {"source": source, "target": target})
    return links


def _flat(item: Any) -> dict[str, Any]:
    """An object's members, together with those of the `data` or `attributes` within it."""
    if not isinstance(item, dict):
        return {}
    flat = dict(item)
    for wrapper in _WRAPPERS:
        if isinstance(flat.get(wrapper), dict):
            if wrapper == "data" and flat.get("group") in ("nodes", "edges"):
                del flat["group"]
            flat |= flat.pop(wrapper)
    return flat


def _nodes(origin: str, items: list[Any]) -> tuple[Records, list[str], dict[str, str]]:
    """The nodes and their ids: an id member, else names that all differ, else the positions."""
    flat = [_flat(item) if isinstance(item, dict) else {"id": item} for item in items]
    members = dict.fromkeys(name for item in flat for name in item)
    key = words.first_named(members, words.ID)
    if not key:
        key = words.first_named(members, words.NAME)
        names = {spell(item.get(key)) for item in flat} - {""}
        key = key if len(names) == len(flat) else ""
    ids = [spell(item.pop(key, None)) if key else str(place) for place, item in enumerate(flat)]
    nodes = Records(origin, "nodes", "node")
    aliases = {}
    for place, (node, item) in enumerate(zip(ids, flat, strict=True), 1):
        if isinstance(item.get("value"), list) and node.startswith("("):  # networkx writes a tuple in two ways
            aliases[spell(item.pop("value"))] = node
        nodes.add(place, (node,), spell_all(item))
    return nodes, ids, aliases


def _link(origin: str, place: int, item: Any) -> tuple[Any, Any, dict[str, Any]]:
    if isinstance(item, list) and len(item) in (2, 3):
        more = {} if len(item) == 2 else item[2] if isinstance(item[2], dict) else {"weight": item[2]}
        return item[0], item[1], more
    flat = _flat(item)
    ends = ("source", "target") if "source" in flat and "target" in flat else words.named_ends(list(flat))
    if not ends:
        raise InputError(f"{origin}, edge {place}: it needs a source and a target.")
    # After a simulation, d3 has put the nodes themselves in place of their ids.
    source, target = (_get(end, "id", _get(end, "index", end)) for end in map(flat.pop, ends))
    return source, target, flat


def _by_position(ends: list[Any], ids: list[str]) -> bool:
    """Whether whole numbers in the edges are positions in the list of nodes rather than ids."""
    if not ids or not ends or any(type(end) is not int for end in ends):
        return False
    used, known = set(ends), set(ids)
    matched = sum(str(end) in known for end in used)
    in_range = min(used) >= 0 and max(used) < len(ids)
    return matched < len(used) and (in_range or not any(node.isdigit() for node in known))
