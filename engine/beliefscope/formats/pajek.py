"""Pajek: networks (.net), partitions (.clu), vectors (.vec), and projects (.paj) that hold them all."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import is_number, shorten, texts
from beliefscope.formats.choices import Choices
from beliefscope.formats.files import File
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table, counted, node_table

_TOKEN = re.compile(r'"([^"]*)"|(\S+)')
_LINKS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_STYLE = (
    "ic",
    "bc",
    "lc",
    "x_fact",
    "y_fact",
    "s_size",
    "bw",
    "la",
    "lr",
    "lphi",
    "fos",
    "font",
    "phi",
    "r",
    "q",
)
_MISSING = ("9999998", "999999998")


@dataclass
class _Section:
    """A line that starts with a star, and the lines below it."""

    kind: str
    rest: str
    line: int
    lines: list[tuple[int, str]] = field(default_factory=list)


def read_pajek(file: File, text: str, notes: list[str]) -> list[Table]:
    origin = file.name
    limits.check_table(text.count("\n") - limits.NODES, 1, origin)
    holder = _Section({".clu": "partition", ".vec": "vector"}.get(file.suffix, "network"), file.stem, 0)
    vertices: _Section | None = None
    links: list[_Section] = []
    lists: list[tuple[_Section, _Section]] = []
    for section in _sections(origin, text):
        if section.kind in ("network", "partition", "vector", "permutation", "cluster", "hierarchy"):
            holder = section
        elif section.kind == "vertices" and holder.kind in ("partition", "vector"):
            lists.append((holder, section))
        elif section.kind == "vertices" and holder.kind == "network" and vertices is None:
            vertices = section
        elif section.kind == "vertices":
            notes.append(f"Left out the {holder.kind} at line {section.line} of {origin}.")
            holder = _Section("other", "", section.line)
        elif section.kind not in _LINKS:
            raise InputError(f"{origin}, line {section.line}: *{shorten(section.kind)} is not a Pajek section.")
        elif holder.kind == "network":
            links.append(section)
    if vertices is None and (links or not lists):
        raise InputError(f"{origin} has no *Vertices line, so it is not a Pajek network.")
    tables = _network(origin, vertices, links) if vertices else []
    for holder, section in lists:
        if vertices and _count(origin, section) != _count(origin, vertices):
            notes.append(f"Left out the {holder.kind} at line {holder.line} of {origin}, of another network.")
        else:
            tables.append(_values(origin, holder, section))
    return tables


def _sections(origin: str, text: str) -> Iterator[_Section]:
    section = None
    for number, raw in enumerate(io.StringIO(text), 1):
        line = raw.strip()
        if star := line.startswith("*") and re.match(r"\*\s*([A-Za-z]*)\s*(.*)", line):
            if section:
                yield section
            section = _Section(star[1].lower(), star[2], number)
        elif line and not line.startswith(("%", "#")):
            if section is None:
                raise InputError(f"{origin}, line {number}: a Pajek file starts with *Vertices or *Network.")
            section.lines.append((number, line))
    if section:
        yield section


def _tokens(line: str) -> list[str]:
    return [quoted or bare for quoted, bare in _TOKEN.findall(line)] if '"' in line else line.split()


def _count(origin: str, vertices: _Section) -> int:
    declared = re.match(r"[0-9]{1,30}\b", vertices.rest)
    if not declared:
        raise InputError(f"{origin}, line {vertices.line}: *Vertices needs the number of nodes after it.")
    limits.check(int(declared[0]), limits.NODES, "nodes", f"{origin}, line {vertices.line}")
    return int(declared[0])


def _network(origin: str, vertices: _Section, links: list[_Section]) -> list[Table]:
    size = _count(origin, vertices)
    described = {}
    for line, content in vertices.lines:
        number, *rest = _tokens(content)
        if not re.fullmatch(r"[0-9]{1,9}", number) or int(number) > size or int(number) in described:
            raise InputError(f"{origin}, line {line}: '{shorten(number)}' is not a new vertex number from 1 to {size}.")
        described[int(number)] = line, _vertex(rest)
    first = 0 if 0 in described else 1
    ids = [str(number) for number in range(first, max(size + first, max(described, default=0) + 1))]
    nodes = Records(origin, "nodes", "line")
    for node in ids:
        line, cells = described.get(int(node), (vertices.line, {}))
        nodes.add(line, (node,), cells)
    spellings = {cells.get("label", ""): str(number) for number, (_, cells) in described.items()}
    spellings |= {node: node for node in ids}

    edges, directions = Records(origin, "edges", "line"), []
    for section in links:
        pairs, directed = _pairs(origin, section, vertices, ids)
        for line, source, target, weight in pairs:
            ends = spellings.get(source.lstrip("0") or "0"), spellings.get(target.lstrip("0") or "0")
            if ends[0] is None or ends[1] is None:
                stray = shorten(source if ends[0] is None else target)
                raise InputError(f"{origin}, line {line}: '{stray}' is not one of the {size:,} vertices.")
            edges.add(line, (ends[0], ends[1]), {"weight": weight} if weight else {})
            directions.append(directed)
    if edges.has("weight"):
        edges.defaults["weight"] = "1"
    return [edges.with_directions(directions), nodes.table(name="label")]


def _vertex(tokens: list[str]) -> dict[str, str]:
    """A label, coordinates, a shape, and then names and values."""
    cells, rest = {"label": tokens[0]} if tokens else {}, tokens[1:]
    numeric = next((place for place, token in enumerate(rest) if not is_number(token)), len(rest))
    if numeric >= 2:
        cells["x"], cells["y"] = rest[:2]
    rest = [token for token in rest[numeric:] if token not in _SHAPES and not token.startswith("[")]
    return cells | {name: value for name, value in zip(rest[::2], rest[1::2], strict=False) if name not in _STYLE}


def _pairs(
    origin: str, section: _Section, vertices: _Section, ids: list[str]
) -> tuple[Iterator[tuple[int, str, str, str]], bool]:
    """A section's edges as line, source, target and weight, and whether they are directed."""
    if section.kind == "matrix":
        return _matrix(origin, section, vertices, ids)

    def listed() -> Iterator[tuple[int, str, str, str]]:
        for line, content in section.lines:
            source, *rest = _tokens(content)
            if section.kind.endswith("list"):
                yield from ((line, source, target.lstrip("-"), "") for target in rest)
            elif not rest:
                raise InputError(f"{origin}, line {line}: the edge has no target.")
            else:
                # Drawing options come in pairs, and a time is in brackets.
                has_weight = len(rest) > 1 and (is_number(rest[1]) or (len(rest) == 2 and rest[1][:1] != "["))
                yield line, source, rest[0], rest[1] if has_weight else ""

    return listed(), section.kind.startswith("arcs")


def _matrix(
    origin: str, section: _Section, vertices: _Section, ids: list[str]
) -> tuple[Iterator[tuple[int, str, str, str]], bool]:
    """A two-mode network's matrix has a row for each node of the first mode only."""
    first_mode = re.match(r"\d+\s+([0-9]{1,9})\b", vertices.rest)
    split = int(first_mode[1]) if first_mode else 0
    rows, columns = (ids[:split], ids[split:]) if split else (ids, ids)
    limits.check(len(rows) * len(columns), limits.CELLS, "cells", f"{origin}, line {section.line}")
    entries, count = {}, 0
    for line, content in section.lines:
        for cell in content.split():
            if cell.strip("0.") and count < len(rows) * len(columns):
                entries[rows[count // len(columns)], columns[count % len(columns)]] = line, cell
            count += 1
        limits.check(len(entries), limits.EDGES, "edges", origin)
    if count != len(rows) * len(columns):
        raise InputError(
            f"{origin}, line {section.line}: the matrix has {counted(count, 'number')}, "
            f"not {len(rows)} x {len(columns)}."
        )
    symmetric = all(entries.get((b, a), (0, ""))[1] == cell for (a, b), (_, cell) in entries.items())
    weighted = any(not re.fullmatch(r"1(\.0*)?", cell) for _, cell in entries.values())
    pairs = (
        (line, a, b, cell if weighted else "") for (a, b), (line, cell) in entries.items() if a <= b or not symmetric
    )
    return pairs, not (symmetric or split)


def _values(origin: str, holder: _Section, section: _Section) -> Table:
    """A partition, which is the class, or a vector: one value for each node, in order."""
    size = _count(origin, section)
    values = [value for _, content in section.lines for value in content.split()]
    if len(values) != size:
        raise InputError(
            f"{origin}, line {section.line}: the {holder.kind} has {counted(len(values), 'value')} "
            f"for {counted(size, 'node')}."
        )
    name = holder.rest.strip('"') if holder.line else holder.kind
    name = name if name not in ("", "id", "label", "x", "y") else holder.kind
    table = node_table(origin, texts(str(number + 1) for number in range(size)), numbered=True)
    return table.replace(
        columns={**table.columns, name: texts("" if value in _MISSING else value for value in values)},
        given=Choices(id="id", label=name if holder.kind == "partition" else None),
    )
