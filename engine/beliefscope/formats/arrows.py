"""Edges typed as arrows or dashes: a -> b, a -- b -- c, a - b: 2, a -> b [weight=2]."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from beliefscope.errors import InputError
from beliefscope.formats.cells import shorten
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table
from beliefscope.formats.words import WEIGHT

_HEADED = re.compile(r"(?<![-–—])<?[-–—]++ ?>|(?<!=)<?=++>|<[-–—]++|[↔→←]")
_ARROW = re.compile(rf"({_HEADED.pattern}|--++|—|(?<=\s)[-–](?=\s))")
_ARROW_CELL = re.compile(rf"([,;\t])\t*+ *+({_HEADED.pattern}) *\1\t*")
"""An arrow in a column of its own."""
_HYPHENATED = re.compile(r"(\w+)[-–](\w+(?: ?[(\[=] ?[\d.]+[)\]]?)?)")
_QUOTED = re.compile(r'"[^"]*"')
_NUMBER = r"[-+.\d][^\s:()\[\]]*"
_WEIGHT_WORD = rf"(?:with )?(?:weight\s*[:= ]|(?:{'|'.join(WEIGHT)})\s*=)"
_WEIGHTS = (
    re.compile(rf"(.*?[^\s>→←↔])(?<![-<\s]-)[\s,]+[(\[]?{_WEIGHT_WORD}\s*({_NUMBER})[)\]]?", re.I),
    re.compile(rf"(.*?\S)\s*[,:\t]\s*({_NUMBER})"),
    re.compile(r"(.*?\S)\s*:\s*([\d.]+ [a-z/]+)"),  # with a unit, which is refused as no number
)
_ATTRIBUTES = re.compile(r"(.*?\S)\s*\[(\s*\w+\s*=.*)\]")
_ATTRIBUTE = re.compile(r'(\w+)\s*=\s*(?:"([^"]*)"|([^,;\s]*))')
_MAY_HAVE_CELLS = re.compile(r"[,:=\t]|weight", re.I)
_NUMBERED = re.compile(r"(.*\S) ?[(\[=] ?(-?\d*\.\d+|-?\d+) ?[)\]]?")
"""b (2), b[2] or b = 2: a name, or a name and a weight."""
_LABELLED = re.compile(r"\s-++[^\s>-]++-[->]|->\||-\[[^\[\]]*\]-")
_SEVERAL = re.compile(r"[,;\t|]|^\{\S* .*\}$")
_REMARK = re.compile(r" ?: | [(\[]")
_LONGEST = 500
"""Longer lines are not searched for a weight."""


@dataclass
class _Chain:
    line: int
    ids: list[str]
    arrows: list[str]
    cells: dict[str, str]


def has_arrow(text: str) -> bool:
    return bool(_ARROW.search(_QUOTED.sub("q", text)))


def are_arrows(sample: list[str]) -> bool:
    """Whether these lines are arrows rather than the rows of a table, such as "Smith - Jones,12"."""
    lines = [_ARROW_CELL.sub(r" \2 ", _QUOTED.sub("q", line)) for line in sample]
    if lines and all(_HEADED.search(re.split(r"[,;\t|]", line)[0]) for line in lines):
        return True
    bare = [_without_cells(line.rstrip(";,"))[0] for line in lines]
    return (
        sum(bool(_ARROW.search(line) or _HYPHENATED.fullmatch(line)) for line in bare) > len(lines) / 2
        and not any(re.search(r"[,;\t|]", line) for line in bare)
        and all(_HEADED.search(line) or not re.search(r"[,\t]\S", line) for line in lines)
    )


def list_marker(sample: list[str]) -> str:
    """A pattern for the bullet or the running number that starts each of these lines, or an empty one."""
    if len(sample) > 1 and all(re.match(rf"{place}[.)] ", line) for place, line in enumerate(sample, 1)):
        return r"\d+[.)] "
    return "[-*•] " if all(re.match("[-*•] [^-<=>]", line) for line in sample) else ""


def read_arrows(origin: str, lines: Iterable[tuple[int, str]], marker: str = "") -> list[Table]:
    """The edges of some numbered lines, which may start with a `list_marker`."""
    edges, directions, start = Records(origin, "edges", "line"), [], re.compile(f"^{marker}")
    chains = (_chain(origin, number, start.sub("", line)) for number, line in lines)
    for chain in _without_remarks(origin, _with_doubtful_weights(origin, chains)):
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
    text = line.partition(" # ")[0].rstrip(";, \t")
    text, cells = _without_cells(re.sub("  +", " ", _ARROW_CELL.sub(r" \2 ", text)))
    parts = [part.strip() for part in _ARROW.split(text)]
    ids, arrows = parts[::2], parts[1::2]
    if not arrows and (pair := _HYPHENATED.fullmatch(text)):
        arrows, ids = ["-"], list(pair.groups())
    if fault := _fault(text, ids, arrows):
        raise InputError(f"{origin}, line {number}: '{shorten(line)}' {fault}")
    if not cells and (spaced := re.fullmatch(r"(\S*[^\s=]) (\d*\.\d+|\d+)", ids[-1])) and " " not in ids[0]:
        ids[-1], cells = spaced[1], {"weight": spaced[2]}
    return _Chain(number, ids, arrows, cells)


def _fault(text: str, ids: list[str], arrows: list[str]) -> str:
    """What keeps the parts of a line from being a chain of nodes, if anything does."""
    if not arrows:
        return "does not join two nodes."
    if "-- -->" in " ".join(arrows) or _LABELLED.search(text):
        return "seems to have a label on its arrow. Put a weight at the end, as in a -> b: 2."
    if any(_SEVERAL.search(name) for name in ids if not _QUOTED.fullmatch(name)):
        return "has several nodes at one end of an arrow. Give each edge a line, or put such a name in double quotes."
    return ""


def _with_doubtful_weights(origin: str, chains: Iterable[_Chain]) -> Iterator[_Chain]:
    """In a -> b (2), the 2 is part of a name if such names also start arrows.

    It is a weight if every line has one, and b also starts another line's arrow. Anything between is refused.
    """
    starts: dict[str, int] = {}
    doubtful, all_weighted = [], True
    for chain in chains:
        starts.update(dict.fromkeys(chain.ids[:-1], chain.line))
        if not chain.cells and len(chain.ids[-1]) < _LONGEST and (found := _NUMBERED.fullmatch(chain.ids[-1])):
            doubtful.append((chain, found))
        else:
            all_weighted &= bool(chain.cells)
            yield chain
    if doubtful and not any(_NUMBERED.fullmatch(name[-_LONGEST:]) for name in starts):
        if not (all_weighted and any(starts.get(found[1], chain.line) != chain.line for chain, found in doubtful)):
            raise InputError(
                f"{origin}, line {doubtful[0][0].line}: in '{shorten(doubtful[0][1][0])}' the number could be a "
                "weight or part of the name. Put a weight after a colon, or the name in double quotes."
            )
        for chain, found in doubtful:
            chain.ids[-1], chain.cells = found[1], {"weight": found[2]}
    yield from (chain for chain, _ in doubtful)


def _without_remarks(origin: str, chains: Iterable[_Chain]) -> Iterator[_Chain]:
    """Refuses a last name that looks like a node and a remark: a -> b: likes, or a -> b 5 km, where b starts an arrow.

    Plain words count as a remark only if they leave no arrow leading to the start of another.
    """
    starts: dict[str, int] = {}
    ends: dict[str, int] = {}
    for chain in chains:
        starts.update(dict.fromkeys(chain.ids[:-1], chain.line))
        ends.setdefault(chain.ids[-1], chain.line)
        yield chain
    last = {name: line for name, line in ends.items() if name not in starts}
    worded = [name for name, line in last.items() if starts.get(name.partition(" ")[0], line) != line]
    doubtful = [name for name in last if f"{name} weight" in starts]
    if len(last) == len(ends) <= 2 * len(worded):
        doubtful += worded
    if not any(map(_REMARK.search, starts)):
        doubtful += [name for name, line in last.items() if starts.get(_REMARK.split(name, 1)[0], line) != line]
    if doubtful:
        raise InputError(
            f"{origin}, line {last[doubtful[0]]}: it is unclear where the name '{shorten(doubtful[0])}' ends. "
            "Put the name in double quotes, and nothing after it but a weight, as in a -> b: 2."
        )
