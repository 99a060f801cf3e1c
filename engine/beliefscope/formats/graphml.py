"""GraphML, with the labels and positions that yEd keeps in its own elements."""

from beliefscope.core.errors import InputError
from beliefscope.formats.markup import Element, elements
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table


def read_graphml(origin: str, text: str) -> list[Table]:
    nodes, edges = Records(origin, "nodes", "line"), Records(origin, "edges", "line")
    names: dict[str, str] = {}
    directions = []
    for element in elements(origin, text, ("key", "node", "edge", "hyperedge")):
        if element.tag == "key":
            key = element.need("id", origin)
            names[key] = element.attributes.get("attr.name") or key
            default = element.text_of("default")
            for records in (nodes, edges):
                if default and element.attributes.get("for", "all") in ("all", records.role[:-1]):
                    records.defaults[names[key]] = default
        elif element.tag == "node":
            nodes.add(element.line, (element.need("id", origin),), _drawing(element) | _data(element, names))
        elif element.tag == "edge":
            ends = element.need("source", origin), element.need("target", origin)
            edges.add(element.line, ends, _data(element, names))
            own = element.attributes.get("directed", "").lower()
            directions.append(own in ("true", "1") if own else element.inherited("edgedefault").lower() == "directed")
        else:
            raise InputError(f"{origin}, line {element.line}: hyperedges are not read. An edge joins two nodes.")
    return [edges.with_directions(directions), nodes.table(name="label")]


def _data(owner: Element, names: dict[str, str]) -> dict[str, str]:
    cells = {}
    for part in owner.inside:
        if part.tag == "data" and part.parent is owner and (value := part.text):
            key = part.attributes.get("key", "")
            cells[names.get(key, key)] = value
    return cells


def _drawing(node: Element) -> dict[str, str]:
    cells: dict[str, str] = {}
    for part in node.inside:
        if part.tag == "NodeLabel" and part.text:
            cells.setdefault("label", part.text)
        elif part.tag == "Geometry" and "x" not in cells:
            cells["x"], cells["y"] = _middle(part, "x", "width"), _middle(part, "y", "height")
    return cells


def _middle(box: Element, start: str, extent: str) -> str:
    try:
        return str(float(box.attributes.get(start, "")) + float(box.attributes.get(extent, 0)) / 2)
    except ValueError:
        return ""
