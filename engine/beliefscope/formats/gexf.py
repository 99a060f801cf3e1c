"""GEXF, Gephi's format, in any version. Of an attribute that changes over time, the last value is read."""

from beliefscope.formats.markup import Element, elements
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table


def read_gexf(origin: str, text: str) -> list[Table]:
    nodes, edges = Records(origin, "nodes", "line"), Records(origin, "edges", "line")
    titles: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    directions = []
    for element in elements(origin, text, ("attribute", "node", "edge")):
        if element.tag == "attribute":
            owner = "edge" if element.inherited("class") == "edge" else "node"
            key = element.need("id", origin)
            title = titles[owner][key] = element.attributes.get("title") or key
            records = edges if owner == "edge" else nodes
            if default := element.text_of("default"):
                records.defaults[title] = default
        elif element.tag == "node":
            nodes.add(element.line, (element.need("id", origin),), _cells(element, titles["node"]))
        else:
            ends = element.need("source", origin), element.need("target", origin)
            edges.add(element.line, ends, _cells(element, titles["edge"]))
            kind = element.attributes.get("type") or element.inherited("defaultedgetype")
            directions.append(kind.lower() == "directed")
    # Gephi leaves out a weight of 1.
    if edges.has("weight"):
        edges.defaults.setdefault("weight", "1")
    return [edges.with_directions(directions), nodes.table(name="label", y_up=True)]


def _cells(owner: Element, titles: dict[str, str]) -> dict[str, str]:
    cells = {name: value for name, value in owner.attributes.items() if name in ("label", "weight")}
    for part in owner.inside:
        if part.tag == "attvalue":
            key = part.attributes.get("for") or part.attributes.get("id", "")
            cells[titles.get(key, key)] = part.attributes.get("value", "").strip()
        elif part.tag == "position":
            cells["x"], cells["y"] = part.attributes.get("x", ""), part.attributes.get("y", "")
    return cells
