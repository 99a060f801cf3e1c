"""Edges typed as arrows or dashes: a -> b, a -- b -- c, a - b: 2, a -> b [weight=2]."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from beliefscope.errors import InputError
from beliefscope.formats.cells import shorten
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table
from beliefscope.formats.words import WEIGHT

_HEADED = r"(?<!-)<?-++>|(?<!=)<?=++>|<-++|[↔→←]"
_ARROW = re.compile(rf"({_HEADED}|--++|—|(?<=\s)[-–](?=\s))")
_HYPHENATED = re.compile(r"(\w+)[-–](\w+)")
_NUMBER = r"[-+.\d][^\s:()\[\]]*"
_WEIGHTS = (
    re.compile(rf"(.*?\S)[\s,]+[(\[]?(?:weight\s*[:= ]|(?:{'|'.join(WEIGHT)})\s*=)\s*({_NUMBER})[)\]]?", re.I),
    re.compile(rf"(.*?\S)\s*[,:=\t]\s*({_NUMBER})"),
)
_ATTRIBUTES = re.compile(r"(.*?\S)\s*\[(\s*\w+\s*=.*)\]")
_ATTRIBUTE = re.compile(r'(\w+)\s*=\s*(?:"([^"]*)"|([^,;\s]*))')
_BRACKETED = re.compile(r"(.*\S) ?[(\[](\d*\.\d+|\d+)[)\]]")
_MAY_HAVE_CELLS = re.compile(r"[,:=\t]|weight", re.I)
_LABELLED = re.compile(r"^\|| -\S+$|-\[[^\[]*\]$")
_SEVERAL = re.compile(r"[,;]|^\{\S* .*\}$")
_LONGEST = 500
"""Longer lines are not searched for a weight."""


@dataclass
class _Chain:
    line: int
    ids: list[str]
    arrows: list[str]
    cells: dict[str, str]


def are_arrows(sample: list[str]) -> bool:
    """Whether these lines are arrows rather than the rows of a table, such as "Smith - Jones,12"."""
    if sample and all(re.search(_HEADED, re.split(r"[,;\t|]", line)[0]) for line in sample):
        return True
    joined = [line for line in sample if _ARROW.search(line) or _HYPHENATED.fullmatch(line)]
    return (
        len(joined) > len(sample) / 2
        and not any(re.search(r"[,;\t|]", _without_cells(line.rstrip(";,"))[0]) for line in sample)
        and all(re.search(_HEADED, line) or not re.search(r"[,\t]\S", line) for line in sample)
    )


def read_arrows(origin: str, lines: Iterable[tuple[int, str]]) -> list[Table]:
    """The edges of some numbered lines."""
    edges, directions = Records(origin, "edges", "line"), []
    for chain in _with_bracketed_weights(origin, (_chain(origin, *line) for line in lines)):
        ids = [name.strip('"') for name in chain.ids]
        for arrow, left, right in zip(chain.arrows, ids, ids[1:], strict=False):
            back, forth = arrow[0] in "<←", arrow[-1] in ">→"
            edges.add(chain.line, (right, left) if back and not forth else (left, right), chain.cells)
            directions.append(back != forth)
    return [edges.with_directions(directions)]


def _without_cells(text: str) -> tuple[str, dict[str, str]]:
    """A line without the weight or the attributes at its end, and those."""
    if len(text) < _LONGEST and _MAY_HAVE_CELLS.search(text):
        if found := _ATTRIBUTES.fullmatch(text):
            return found[1], {name: quoted or bare for name, quoted, bare in _ATTRIBUTE.findall(found[2])}
        for pattern in _WEIGHTS:
            if found := pattern.fullmatch(text):
                return found[1], {"weight": found[2]}
    return text, {}


def _chain(origin: str, number: int, line: str) -> _Chain:
    text, cells = _without_cells(" ".join(line.partition(" # ")[0].rstrip(";, ").split()))
    parts = [part.strip() for part in _ARROW.split(text)]
    ids, arrows = parts[::2], parts[1::2]
    if not arrows and (pair := _HYPHENATED.fullmatch(text)):
        arrows, ids = ["-"], list(pair.groups())
    if fault := _fault(ids, arrows):
        raise InputError(f"{origin}, line {number}: '{shorten(line)}' {fault}")
    if not cells and (spaced := re.fullmatch(r"(\S+) (\d*\.\d+|\d+)", ids[-1])) and " " not in ids[0]:
        ids[-1], cells = spaced[1], {"weight": spaced[2]}
    return _Chain(number, ids, arrows, cells)


def _fault(ids: list[str], arrows: list[str]) -> str:
    """What keeps the parts of a line from being a chain of nodes, if anything does."""
    if not arrows:
        return "does not join two nodes."
    bare = [name for name in ids if not (name.startswith('"') and name.endswith('"'))]
    if "-- -->" in " ".join(arrows) or any(map(_LABELLED.search, bare)):
        return "seems to have a label on its arrow. Put a weight at the end, as in a -> b: 2."
    if any(map(_SEVERAL.search, bare)):
        return "has several nodes at one end of an arrow. Give each edge a line, or put such a name in double quotes."
    return ""


def _with_bracketed_weights(origin: str, chains: Iterable[_Chain]) -> Iterator[_Chain]:
    """In a -> b (2), the 2 is part of a name if such names also start arrows, and a weight if b stands alone too."""
    starts: set[str] = set()
    ends: set[str] = set()
    doubtful = []
    for chain in chains:
        starts.update(chain.ids[:-1])
        ends.add(chain.ids[-1])
        if not chain.cells and (found := _BRACKETED.fullmatch(chain.ids[-1])):
            doubtful.append((chain, found))
        else:
            yield chain
    if doubtful and not any(map(_BRACKETED.fullmatch, starts)):
        if not any(found[1] in starts or found[1] in ends for _, found in doubtful):
            raise InputError(
                f"{origin}, line {doubtful[0][0].line}: in '{shorten(doubtful[0][1][0])}' the number could be a "
                "weight or part of the name. Put a weight after a colon, or the name in double quotes."
            )
        for chain, found in doubtful:
            chain.ids[-1], chain.cells = found[1], {"weight": found[2]}
    yield from (chain for chain, _ in doubtful)
