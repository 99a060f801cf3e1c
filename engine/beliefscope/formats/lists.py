"""Edges written line by line, but not as a table: arrows, networkx's lists and SIF."""

import io
import re
from collections.abc import Iterator
from itertools import islice

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.arrows import are_arrows, has_arrow, list_marker, read_arrows
from beliefscope.formats.cells import shorten
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table

_ATTRIBUTE = re.compile(r"'(\w+)': (?:'([^']*)'|([^,}]*))")
_NUMPY = re.compile(r"\bnp\.\w+\(([^()]*)\)")
_OPENING = r"\s*+(\w+ *= *)?(\w*Edge\w*View\()?[\[{]?\s*+"
"""What Python prints, or a program has, before a list of pairs."""
_TUPLE = re.compile(r"\(([^()]*)\)")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(io.StringIO(text), 1):
        if line.strip() and not re.match(r"\s*#(\s|$)", line):
            yield number, line.strip()


def read_typed_edges(origin: str, text: str) -> list[Table] | None:
    """Edges as people type or Python prints them, or None if the text is not like that."""
    top = text[:5000].rpartition("\n")[0] if len(text) > 5000 else text
    sample = [line for _, line in _lines(top)][:50]
    if len(sample) > 1 and all(
        re.fullmatch(r"\(\w+, \w+\)[ ,\t]\(\w+, \w+\)([ ,\t][{\d].*)?", line) for line in sample
    ):
        raise InputError(
            f"{origin}: '{shorten(sample[0])}' could be two edges, or one between nodes that are pairs. "
            "Give each edge a line of its own, and each node a plain name."
        )
    if re.match(_OPENING + r"""\(\s*('[^']*'|"[^"]*"|\w+)\s*,""", _NUMPY.sub(r"\1", text[:200])):
        return _tuples(origin, _NUMPY.sub(r"\1", text))
    if sample and all(re.fullmatch(r"[^{]+[ ,\t]\{('.*)?\}", line) for line in sample):
        return _with_dictionaries(origin, _NUMPY.sub(r"\1", text))
    if len(sample) > 1 and all(re.fullmatch(r"\w+:( +\w+,?)*", line) for line in sample):
        separator = "\t" if "," in "".join(sample) else " "
        return read_neighbours(origin, re.sub("[:,]", separator, text), has_relation=False)
    lone = sample[0] if len(sample) == 1 and top == text else ""
    if re.fullmatch(r"(\w+-\w+[,; ]+){2,}\w+-\w+|\d+-\d+[,; ]+\d+-\d+", lone):
        return read_arrows(origin, _lines(re.sub(r"[,; ]+", "\n", lone)))
    if all(map(has_arrow, re.split("[,;]", lone.rstrip(",;")))):
        return read_arrows(origin, _lines(re.sub("[,;]", "\n", lone)))
    return read_arrows(origin, _lines(text), list_marker(sample)) if are_arrows(sample) else None


def unbracketed(text: str) -> str | None:
    """Rows of numbers in square brackets, as Python or numpy prints them, as lines of text."""
    if not re.fullmatch(r"[-+.\deE,\s\[\]]+", text) or text.count("[") != text.count("]"):
        return None
    return " ".join(text.replace(",", " ").replace("[", " ").split()).replace("]", "\n")


def _tuples(origin: str, text: str) -> list[Table]:
    """[(1, 2), (2, 3, 0.5)]"""
    edges, text = Records(origin, "edges", "edge"), re.sub(_OPENING, "", text, count=1)
    for place, found in enumerate(_TUPLE.finditer(text), 1):
        ends, brace, attributes = found[1].partition("{")
        items = ["".join(item) for item in re.findall(r"""'([^']*)'|"([^"]*)"|([^,\s][^,]*)""", ends)]
        if len(items) not in (2, 3):
            raise InputError(f"{origin}, edge {place}: ({shorten(found[1])}) is not a pair of nodes.")
        cells = _attributes(attributes) if brace else dict(zip(["weight"], items[2:], strict=False))
        edges.add(place, (items[0].strip(), items[1].strip()), cells)
    if stray := _TUPLE.sub("", text).strip("[]{}(), \t\n"):
        raise InputError(f"{origin}: '{shorten(stray)}' is not a pair of nodes in round brackets.")
    return [edges.table()]


def _attributes(dictionary: str) -> dict[str, str]:
    return {name: text or bare for name, text, bare in _ATTRIBUTE.findall(dictionary)}


def _with_dictionaries(origin: str, text: str) -> list[Table]:
    """a b {'weight': 2}, as networkx's `write_edgelist` has it."""
    edges = Records(origin, "edges", "line")
    for number, line in _lines(text):
        ends, _, attributes = line.partition("{")
        ids = ends[:-1].split(ends[-1]) if ends[-1:] in (",", "\t") else ends.split()
        if len(ids) != 2 or not attributes.endswith("}"):
            raise InputError(f"{origin}, line {number}: two ids without spaces are needed, and then {{...}}.")
        edges.add(number, (ids[0], ids[1]), _attributes(attributes) if len(attributes) > 1 else {})
    return [edges.table()]


def read_neighbours(origin: str, text: str, has_relation: bool) -> list[Table]:
    """A node and then its neighbours: an adjacency list, or SIF, which names a relation in between."""
    nodes, edges = Records(origin, "nodes", "line"), Records(origin, "edges", "line")
    rows = [line for _, line in islice(_lines(text), 100) if not line.startswith("#")]
    has_commas = any("," in line for line in rows) and all("," in line or " " not in line for line in rows)
    separator, seen = "\t" if "\t" in text else "," if has_commas and not has_relation else None, set()
    for number, line in _lines(text):
        if line.startswith("#") and number == 1:
            continue
        if line.endswith("}") and " {" in line:
            raise InputError(f"{origin}, line {number}: multi-line adjacency lists are not read.")
        limits.check(len(edges) + line.count(separator or " ") - has_relation, limits.EDGES, "edges", origin)
        source, *targets = [*filter(None, map(str.strip, line.split(separator)))] or [""]
        if has_relation and len(targets) == 1:
            raise InputError(f"{origin}, line {number}: the relation '{shorten(targets[0])}' has no target.")
        targets = targets[has_relation:]
        for node in (source, *targets):
            if node not in seen:
                seen.add(node)
                nodes.add(number, (node,), {})
        for target in targets:
            edges.add(number, (source, target), {})
    return [edges.table(), nodes.table()]
