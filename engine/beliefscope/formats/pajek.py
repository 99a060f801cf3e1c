"""Pajek: networks (.net), partitions (.clu), vectors (.vec), and projects (.paj) that hold them all."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import is_number, shorten, texts
from beliefscope.formats.choices import Choices
from beliefscope.formats.files import File
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table, counted, node_table, numbered_ids

_TOKEN = re.compile(r'"([^"]*)"|(\S+)')
_LINKS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_STYLE = re.compile(r"[ibl]c|[xy]_fact|s_size|bw|la|lr|l?phi|fos|font|r|q")
_MISSING = ("9999998", "999999998")

type _Edges = Iterator[tuple[int, tuple[str, str], str, bool]]
"""Each edge's line, ends and weight, and whether it is directed."""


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
    if file.suffix in (".clu", ".vec") and "*" not in text:
        text = f"*Vertices {len(re.sub('%.*', '', text).split())}\n{text}"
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


def _sections(origin: str, text: str) -> list[_Section]:
    sections = []
    for number, line in enumerate(map(str.strip, io.StringIO(text)), 1):
        if star := line.startswith("*") and re.match(r"\*\s*([A-Za-z]*)\s*(.*)", line):
            sections.append(_Section(star[1].lower(), star[2], number))
        elif line and not line.startswith(("%", "#")):
            if not sections:
                raise InputError(f"{origin}, line {number}: a Pajek file starts with *Vertices or *Network.")
            sections[-1].lines.append((number, line))
    return sections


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
    if not links and len(described) < size:
        raise InputError(f"{origin} lists {len(described):,} of its {size:,} vertices, and no edges. It is cut off.")
    first = 0 if 0 in described else 1
    ids = [str(number) for number in range(first, max(size + first, max(described, default=0) + 1))]
    nodes = Records(origin, "nodes", "line")
    for node in ids:
        line, cells = described.get(int(node), (vertices.line, {}))
        nodes.add(line, (node,), cells)
    spellings = {cells.get("label", ""): str(number) for number, (_, cells) in described.items()}
    spellings |= {node: node for node in ids}

    edges = Records(origin, "edges", "line")
    for section in links:
        listed = _matrix(origin, section, vertices, ids) if section.kind == "matrix" else _pairs(origin, section)
        for line, pair, weight, directed in listed:
            ends = tuple(spellings.get(end.lstrip("0") or "0", "") for end in pair)
            if not all(ends):
                stray = shorten(pair[ends.index("")])
                raise InputError(f"{origin}, line {line}: '{stray}' is not one of the {size:,} vertices.")
            edges.add(line, ends, {"weight": weight} if weight else {}, directed)
            if weight:
                edges.defaults["weight"] = "1"
    return [edges.table(), nodes.table(name="label")]


def _vertex(tokens: list[str]) -> dict[str, str]:
    """A label, and then in any order coordinates, a shape, and names with their values."""
    cells, rest = {"label": tokens[0]} if tokens else {}, tokens[1:]
    values, words = [], iter(token for token in rest if token not in _SHAPES and not token.startswith("["))
    for word in words:
        if is_number(word):
            values.append(word)
        elif (value := next(words, "")) and not _STYLE.fullmatch(word):
            cells[word] = value
    return cells | (dict(zip("xy", values, strict=False)) if len(values) > 1 else {})


def _pairs(origin: str, section: _Section) -> _Edges:
    directed = section.kind.startswith("arcs")
    for line, content in section.lines:
        source, *rest = _tokens(re.sub(r"^\d+ ?:\s*(?=\S)", "", content))  # 2: names a relation
        if section.kind.endswith("list"):
            yield from ((line, (source, target.lstrip("-")), "", directed) for target in rest)
        elif not rest:
            raise InputError(f"{origin}, line {line}: the edge has no target.")
        else:  # drawing options come in pairs, and a time is in brackets
            has_weight = len(rest) > 1 and (is_number(rest[1]) or (len(rest) == 2 and rest[1][:1] != "["))
            yield line, (source, rest[0]), rest[1] if has_weight else "", directed


def _matrix(origin: str, section: _Section, vertices: _Section, ids: list[str]) -> _Edges:
    """A two-mode network's matrix has a row for each node of the first mode only."""
    first_mode, where = re.match(r"\d+\s+([0-9]{1,9})\b", vertices.rest), f"{origin}, line {section.line}"
    split = int(first_mode[1]) if first_mode else 0
    rows, columns = (ids[:split], ids[split:]) if split else (ids, ids)
    limits.check(len(rows) * len(columns), limits.CELLS, "cells", where)
    cells = [cell for _, content in section.lines for cell in content.split()]
    if len(cells) != len(rows) * len(columns):
        raise InputError(f"{where}: the matrix has {counted(len(cells), 'number')}, not {len(rows)} x {len(columns)}.")
    entries = {pair: cell for pair, cell in zip(product(rows, columns), cells, strict=True) if cell.strip("0.")}
    symmetric = all(entries.get((b, a)) == cell for (a, b), cell in entries.items())
    weighted = any(not re.fullmatch(r"1(\.0*)?", cell) for cell in entries.values())
    for (a, b), cell in entries.items():
        if a <= b or not symmetric:
            yield section.line, (a, b), cell if weighted else "", not (symmetric or split)


def _values(origin: str, holder: _Section, section: _Section) -> Table:
    """A partition, which is the class, or a vector: one value for each node, in order."""
    size = _count(origin, section)
    values = [value for _, content in section.lines for value in content.split()]
    if len(values) != size:
        cause = f"the {holder.kind} has {counted(len(values), 'value')} for {counted(size, 'node')}"
        raise InputError(f"{origin}, line {section.line}: {cause}.")
    name = holder.rest.strip('"') if holder.line else holder.kind
    name = name if name not in ("", "id", "label", "x", "y") else holder.kind
    table = node_table(origin, numbered_ids(size, 1), numbered=True)
    return table.replace(
        columns={**table.columns, name: texts("" if value in _MISSING else value for value in values)},
        given=Choices(id="id", label=name if holder.kind == "partition" else None),
    )
