"""The two XML formats: GraphML, with yEd's labels and positions, and Gephi's GEXF in any version."""

import contextlib
import io
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table


def read_graphml(origin: str, text: str) -> list[Table]:
    nodes, edges = Records(origin, "nodes", "line"), Records(origin, "edges", "line")
    names: dict[str, str] = {}
    for tag, element, keys in _elements(origin, text, "key", "node", "edge", "hyperedge"):
        parts = ((part.get("key", ""), (part.text or "").strip()) for part in element.iterchildren("{*}data"))
        cells = {names.get(key, key): value for key, value in parts if value}
        if tag == "key":
            name = names[keys[0]] = element.get("attr.name") or keys[0]
            for records in (nodes, edges):
                if element.get("for", "all") in ("all", records.role[:-1]):
                    records.defaults |= _default(element, name)
        elif tag == "node":
            nodes.add(element.sourceline, keys, _drawing(element) | cells)
        elif tag == "edge":
            way = element.get("directed") or _inherited(element, "edgedefault")
            edges.add(element.sourceline, keys, cells, way.lower() in ("true", "1", "directed"))
        else:
            raise InputError(f"{origin}, line {element.sourceline}: hyperedges are not read. An edge joins two nodes.")
    return [edges.table(), nodes.table(name="label")]


def _drawing(node: Any) -> dict[str, str]:
    labels = [text for label in node.iter("{*}NodeLabel") if (text := (label.text or "").strip())]
    cells = {"label": labels[0]} if labels else {}
    for box in list(node.iter("{*}Geometry"))[:1]:
        cells |= {"x": str(box.xpath("@x + sum(@width) div 2")), "y": str(box.xpath("@y + sum(@height) div 2"))}
    return cells


def read_gexf(origin: str, text: str) -> list[Table]:
    """Of an attribute that changes over time, the last value is read."""
    found = {"node": Records(origin, "nodes", "line"), "edge": Records(origin, "edges", "line")}
    titles: dict[tuple[str, str], str] = {}
    for tag, element, keys in _elements(origin, text, "attribute", "node", "edge"):
        if tag == "attribute":
            owner = "edge" if _inherited(element, "class") == "edge" else "node"
            titles[owner, keys[0]] = element.get("title") or keys[0]
            found[owner].defaults |= _default(element, titles[owner, keys[0]])
            continue
        cells = {name: value for name, value in element.items() if name in ("label", "weight")}
        for part in element.iter("{*}attvalue"):
            key = part.get("for") or part.get("id", "")
            cells[titles.get((tag, key), key)] = part.get("value", "").strip()
        for part in element.iter("{*}position", "viz:position"):
            cells |= {axis: part.get(axis, "") for axis in "xy"}
        if tag == "edge" and "weight" in cells:  # Gephi leaves out a weight of 1
            found[tag].defaults.setdefault("weight", "1")
        way = element.get("type") or _inherited(element, "defaultedgetype")
        found[tag].add(element.sourceline, keys, cells, way.lower() == "directed")
    return [found["edge"].table(), found["node"].table(name="label", y_up=True)]


def _default(declaration: Any, name: str) -> dict[str, str]:
    return {name: text} if (text := declaration.findtext("{*}default", "").strip()) else {}


def _inherited(element: Any, attribute: str) -> str:
    return next(filter(None, (outer.get(attribute) for outer in element.iterancestors())), "")


def _elements(origin: str, text: str, *tags: str) -> Iterator[tuple[str, Any, tuple[str, ...]]]:
    """Each element with one of these tags as it closes, and its id or its two ends. No other file is opened."""
    if re.search("<!(ENTITY|ATTLIST)", text):
        raise InputError(f"{origin}: XML entities and other declarations are not read.")
    limits.check(text.count("<"), limits.CELLS, "elements", origin)
    head = re.sub(r"<\?xml\s.*?\?>|<!DOCTYPE[^\[>]*>", lambda m: "\n" * m[0].count("\n"), text[:2000], flags=re.S)
    data = io.BytesIO((head + text[2000:]).encode())
    # Recovering lets a prefix that was never declared pass. Any other fault is raised from the log.
    parser = etree.iterparse(data, tag=[f"{{*}}{tag}" for tag in tags], recover=True, resolve_entities=False)
    with contextlib.suppress(etree.XMLSyntaxError):
        for _, element in parser:
            tag = element.tag.rpartition("}")[2]
            keys = {name: element.get(name) for name in (("source", "target") if tag == "edge" else ("id",))}
            if tag != "hyperedge" and (lacking := [name for name, key in keys.items() if not key]):
                raise InputError(f"{origin}, line {element.sourceline}: the {tag} has no {lacking[0]}.")
            yield tag, element, tuple(keys.values())
            element.clear()
            while element.getprevious() is not None and element.getparent() is not None:
                del element.getparent()[0]
    for fault in parser.error_log.filter_domains(etree.ErrorDomains.PARSER).filter_from_errors():
        cause = "the file ends too soon" if "Premature end" in fault.message else fault.message.partition(", use")[0]
        raise InputError(f"{origin}, line {fault.line}: the XML is broken ({cause.strip():.100}).")
