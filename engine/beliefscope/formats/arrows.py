"""Edges typed as arrows or dashes: a -> b, a -- b -- c, a - b: 2, a -> b [weight=2]."""

import re
import string
from collections.abc import Iterable

from beliefscope.core.errors import InputError
from beliefscope.formats.arrow_ends import LONGEST, Chain, settled
from beliefscope.formats.cells import shorten
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table
from beliefscope.formats.words import WEIGHT

_HEADED = re.compile(r"(?<![-–—])<?[-–—]++ ?>|(?<!=)<?=++>|<[-–—]++|[↔→←]")
_ARROW = re.compile(rf"({_HEADED.pattern}|--++|—|(?<=\s)[-–](?=\s))")
_ARROW_CELL = re.compile(rf"(?<!\t)([,;\t])\t*+ *+({_HEADED.pattern}) *\1\t*")
"""An arrow in a column of its own."""
_HYPHENATED = re.compile(r"(\w+)[-–](\w+(?: ?[(\[=:] ?[\d.]+[)\]]?)?)")
_QUOTED = re.compile(r'(?<!\w)"[^"]*"')
_COMMENT = re.compile(" # | //")
_UNTIDY = re.compile(r'["#/,;\t]|  ')
_NUMBER = r"[-+.\d][^\s:()\[\]]*"
_WEIGHT_WORD = rf"(?:with )?(?:weight\s*[:= ]|(?:{'|'.join(WEIGHT)})\s*=)"
_WEIGHTS = (
    re.compile(rf"(.*?[^\s>→←↔])(?<![-<\s]-)[\s,]+[(\[]?{_WEIGHT_WORD}\s*({_NUMBER})[)\]]?", re.I),
    re.compile(rf"(.*?\S)(?:\s*[,\t]|\s+:|:(?=\s|\d+,\d))\s*({_NUMBER})"),
    re.compile(rf'(.*")(?::| | ?[(\[=] ?)({_NUMBER}) ?[)\]]?'),
    re.compile(r"(.*?\S)\s*:\s*([\d.]+ [a-z/]+)"),  # with a unit, which is refused as no number
)
_ATTRIBUTES = re.compile(r"(.*?\S)\s*\[(\s*\w+\s*=.*)\]")
_ATTRIBUTE = re.compile(r'(\w+)\s*=\s*(?:"([^"]*)"|([^,;\s]*))')
_MAY_HAVE_CELLS = re.compile(r'[,:=\t"]|weight', re.I)
_LABELLED = re.compile(r"\s-++[^\s>-]++-[->]|->\||-\[[^\[\]]*\]-")
_SEVERAL = re.compile(r"[,;\t|]|^\{\S* .*\}$")
_HIDE = {ord(sign): 0xF0000 + ord(sign) for sign in f"{string.punctuation}{string.digits} \t–—↔→←" if sign != '"'}
_SHOW = {hidden: sign for sign, hidden in _HIDE.items()}
"""Inside quotes, whatever a pattern could match is swapped for a private character until the line is taken apart."""


def has_arrow(text: str) -> bool:
    return bool(_ARROW.search(_QUOTED.sub("q", text)))


def is_arrow(cell: str) -> bool:
    return bool(_ARROW.fullmatch(cell)) or cell in ("-", "–")


def pointing(arrow: str) -> int:
    """1 for an arrow to the right, -1 for one to the left, and 0 for both or neither."""
    return arrow.endswith((">", "→")) - arrow.startswith(("<", "←"))


def are_arrows(sample: list[str]) -> bool:
    """Whether these lines are arrows rather than the rows of a table, such as "Smith - Jones,12"."""
    lines = [_ARROW_CELL.sub(r" \2 ", _QUOTED.sub("q", line)) for line in sample]
    if lines and all(_HEADED.search(re.split(r"[,;\t|]", line)[0]) for line in lines):
        return True
    if lines and all(_HEADED.search(line) and not _SEVERAL.search(line) for line in lines[:2]):
        return True  # no table begins with two such lines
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
    edges, start = Records(origin, "edges", "line"), re.compile(f"^{marker}")
    for chain in settled(origin, (_chain(origin, number, start.sub("", line)) for number, line in lines)):
        for arrow, left, right in zip(chain.arrows, chain.ids, chain.ids[1:], strict=False):
            way = pointing(arrow)
            edges.add(chain.line, (right, left) if way < 0 else (left, right), chain.cells, way != 0)
    return [edges.table()]


def _without_cells(text: str) -> tuple[str, dict[str, str]]:
    """A line without the weight or the attributes at its end, and those."""
    if len(text) < LONGEST and _MAY_HAVE_CELLS.search(text):
        if found := _ATTRIBUTES.fullmatch(text):
            return found[1], {name: quoted or bare for name, quoted, bare in _ATTRIBUTE.findall(found[2])}
        for pattern in _WEIGHTS:
            if found := pattern.fullmatch(text):
                return found[1], {"weight": found[2]}
    return text, {}


def _chain(origin: str, number: int, line: str) -> Chain:
    text, cells = _without_cells(_tidied(line) if _UNTIDY.search(line) else line)
    parts = [part.strip() for part in _ARROW.split(text)]
    ids, arrows = parts[::2], parts[1::2]
    if not arrows and (pair := _HYPHENATED.fullmatch(text)):
        arrows, ids = ["-"], list(pair.groups())
    if fault := _fault(text, ids, arrows):
        raise InputError(f"{origin}, line {number}: '{shorten(line)}' {fault}")
    quoted = ids[-1].endswith('"')
    if '"' in line:
        ids, cells = list(map(_unquoted, ids)), {name: cell.translate(_SHOW) for name, cell in cells.items()}
    return Chain(number, ids, arrows, cells, quoted)


def _tidied(line: str) -> str:
    """With what is quoted hidden, and without a comment, needless spaces or the separators round an arrow."""
    text = _COMMENT.split(_QUOTED.sub(lambda quoted: quoted[0].translate(_HIDE), line), 1)[0].rstrip(";, \t")
    return re.sub("  +", " ", _ARROW_CELL.sub(r" \2 ", text))


def _unquoted(name: str) -> str:
    return (name[1:-1] if _QUOTED.fullmatch(name) else name).translate(_SHOW)


def _fault(text: str, ids: list[str], arrows: list[str]) -> str:
    """What keeps the parts of a line from being a chain of nodes, if anything does."""
    if not arrows:
        return "does not join two nodes."
    if "-- -->" in " ".join(arrows) or _LABELLED.search(text):
        return "seems to have a label on its arrow. Put a weight at the end, as in a -> b: 2."
    if any(_SEVERAL.search(name) for name in ids):
        return "has several nodes at one end of an arrow. Give each edge a line, or put such a name in double quotes."
    return ""
