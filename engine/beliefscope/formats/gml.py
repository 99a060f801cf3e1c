"""GML: keys and values, in nested square brackets."""

import html
import re
from collections.abc import Iterator
from typing import Any

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import shorten
from beliefscope.formats.records import Records, spell_all
from beliefscope.formats.table import Table

type Block = dict[str, Any]

_PAIR = re.compile(
    r"""(?:\s++|\#.*+)*+
    (?: (?P<close>\])
      | (?P<key>[^\s\[\]"]++) (?:\s++|\#.*+)*+
        (?: (?P<open>\[) | "(?P<text>[^"]*+)" | (?P<bare>[^\s\[\]"]++) )
      | (?P<stray>\S++)
      | $ )""",
    re.VERBOSE,
)
_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{1,30});")


def read_gml(origin: str, text: str) -> list[Table]:
    nodes, edges = Records(origin, "nodes", "line"), Records(origin, "edges", "line")
    graphs: list[Block] = []
    for kind, line, block in _blocks(origin, text):
        if kind == "graph":
            graphs.append(block)
            if len(graphs) > 1:
                raise InputError(f"{origin}, line {line}: a second graph begins. Keep one graph in a file.")
            continue
        keys = []
        for wanted in ("id",) if kind == "node" else ("source", "target"):
            key = block.pop(wanted, None) or block.pop(wanted.title(), None) or block.pop(wanted.upper(), None)
            if not isinstance(key, str):
                raise InputError(f"{origin}, line {line}: the {kind} needs exactly one {wanted}.")
            keys.append(key)
        (nodes if kind == "node" else edges).add(line, tuple(keys), _cells(block, kind == "node"))
    if not graphs:
        raise InputError(f"{origin} has no 'graph [ ... ]', so it is not GML.")
    directed = any(key.lower() == "directed" and value in ("1", "true") for key, value in graphs[0].items())
    return [edges.table(directed), nodes.table(name="label")]


def _cells(block: Block, is_node: bool) -> dict[str, str]:
    """The plain values, and what a drawing program says of a node's place and label."""
    cells = spell_all({key: value for key, value in block.items() if not isinstance(value, dict)})
    drawing = block.get("graphics")
    if is_node and isinstance(drawing, dict):
        centre = drawing.get("center")
        point = centre if isinstance(centre, dict) else drawing
        cells |= spell_all({axis: point[axis] for axis in "xy" if axis in point})
    return cells


def _blocks(origin: str, text: str) -> Iterator[tuple[str, int, Block]]:
    """Each node, edge and graph as it closes, with the line on which it began."""
    stack: list[tuple[str, int, Block]] = [("", 0, {})]
    line, counted = 1, 0

    def line_at(place: int) -> int:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, place), place
        return line

    for pair in _PAIR.finditer(text):
        kind = pair.lastgroup
        if kind == "bare":
            _store(stack[-1][2], pair["key"], pair["bare"])
        elif kind == "text":
            _store(stack[-1][2], pair["key"], _ENTITY.sub(lambda m: html.unescape(m[0]), pair["text"]))
        elif kind == "open":
            stack.append((pair["key"], line_at(pair.start("key")), {}))
            limits.check(len(stack) - 1, limits.NESTING, "levels of nesting", origin)
        elif kind == "close" and len(stack) > 1:
            key, began, block = stack.pop()
            if (len(stack), key.lower()) in ((1, "graph"), (2, "node"), (2, "edge")):
                yield key.lower(), began, block
            elif len(stack) > 2:
                stack[-1][2][key] = block
        elif kind is not None:
            cause = "has no value, or an unclosed one" if pair[kind][0].isalpha() else "is out of place"
            raise InputError(f"{origin}, line {line_at(pair.start(kind))}: '{shorten(pair[kind])}' {cause}.")
    if len(stack) > 1:
        key, began, _ = stack[-1]
        raise InputError(f"{origin}, line {began}: '{shorten(key)} [' is never closed. The file ends too soon.")


def _store(block: Block, key: str, value: str) -> None:
    """A repeated key makes a list, which networkx marks if it has a single item."""
    if key not in block:
        block[key] = [] if value == "_networkx_list_start" else value
    elif isinstance(block[key], list):
        block[key].append(value)
    else:
        block[key] = [block[key], value]
