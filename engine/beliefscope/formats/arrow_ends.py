"""What only the whole file can settle about a typed arrow: "b 2" or "Room 2", a name or a remark, edge or heading."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from beliefscope.core.errors import InputError
from beliefscope.formats.cells import shorten
from beliefscope.formats.words import named_ends

LONGEST = 500
"""Longer text is not searched for a weight."""

_PLAIN_NUMBER = re.compile(r"\d*\.\d+|\d+")
_BRACKETED = re.compile(r"(.*\S) ?[(\[=] ?(-?\d*\.\d+|-?\d+) ?[)\]]?")
_COLON = re.compile(r"(.*\S):([-+.\d][^\s:()\[\]]*)")
_SPACED = re.compile(rf"(.*\S) ({_PLAIN_NUMBER.pattern})")
"""b (2), b:2 and b 2: a name, or a name and a weight."""
_REMARK = re.compile(r" ?: | [(\[]")


@dataclass(slots=True)
class Chain:
    """One line: nodes with arrows between them."""

    line: int
    ids: list[str]
    arrows: list[str]
    cells: dict[str, str]
    quoted: bool
    """Whether the last name was in quotes, which settles where it ends."""


def settled(origin: str, chains: Iterator[Chain]) -> Iterator[Chain]:
    weighed = with_doubtful_weights(origin, without_chained_weights(origin, without_heading(chains)))
    return without_remarks(origin, weighed)


def without_heading(chains: Iterator[Chain]) -> Iterator[Chain]:
    """Leaves out a first line such as source -> target, unless it is alone or another line names either."""
    first = next(chains, None)
    if first is None:
        return
    names = [_REMARK.split(name, 1)[0] for name in first.ids]
    if first.cells or first.quoted or len(names) > 2 or not named_ends(names):
        yield first
        yield from chains
        return
    either = re.compile(rf"({'|'.join(map(re.escape, names))})\b")
    alone, named = True, False
    for chain in chains:
        alone, named = False, named or any(map(either.match, chain.ids))
        yield chain
    if alone or named:
        yield first


def without_chained_weights(origin: str, chains: Iterable[Chain]) -> Iterator[Chain]:
    """Refuses a file whose every line is like a -> b - 2, where the third node is more likely a weight."""
    first, alike = None, True
    for chain in chains:
        first, alike = first or chain, alike and _ends_in_stray_number(chain)
        yield chain
    if first and alike:
        raise InputError(
            f"{origin}, line {first.line}: the last number could be a weight or a third node. "
            "Put a weight after a colon and a space, or the node in double quotes."
        )


def _ends_in_stray_number(chain: Chain) -> bool:
    """Whether the last of three nodes is a number, and unlike the others or joined in another way."""
    if len(chain.ids) != 3 or chain.cells or chain.quoted:
        return False
    *others, last = map(_PLAIN_NUMBER.fullmatch, chain.ids)
    switches_to_dash = chain.arrows[1] == "-" and chain.arrows[0] != "-"
    return bool(last) and (not any(others) or switches_to_dash)


def with_doubtful_weights(origin: str, chains: Iterable[Chain]) -> Iterator[Chain]:
    """Reads the numbers of each form all as weights, or all as parts of names."""
    starts: dict[str, int] = {}
    doubtful: dict[re.Pattern[str], list[tuple[Chain, re.Match[str]]]] = defaultdict(list)
    all_weighted = True
    for chain in chains:
        starts.update(dict.fromkeys(chain.ids[:-1], chain.line))
        if not chain.cells and not chain.quoted and (found := _numbered(chain.ids[-1])):
            doubtful[found.re].append((chain, found))
        else:
            all_weighted &= bool(chain.cells)
            yield chain
    for lines in doubtful.values():
        weights = _are_weights(lines, starts, all_weighted)
        if weights is None:
            raise InputError(
                f"{origin}, line {lines[0][0].line}: in '{shorten(lines[0][1][0])}' the number could be a weight or "
                "part of the name. Put a weight after a colon and a space, or the name in double quotes."
            )
        for chain, found in lines:
            if weights:
                chain.ids[-1], chain.cells = found[1], {"weight": found[2]}
            yield chain


def _numbered(name: str) -> re.Match[str] | None:
    if name.isalnum() or len(name) >= LONGEST:
        return None
    return _BRACKETED.fullmatch(name) or _COLON.fullmatch(name) or _SPACED.fullmatch(name)


def _are_weights(lines: list[tuple[Chain, re.Match[str]]], starts: dict[str, int], all_weighted: bool) -> bool | None:
    """The surest signs come first. None if there is no sign."""
    form, names = lines[0][1].re, {found[1] for _, found in lines}
    if any(found[0] in starts for _, found in lines):
        return False
    starts_elsewhere = any(starts.get(found[1], chain.line) != chain.line for chain, found in lines)
    if starts_elsewhere and (all_weighted or form is _COLON):
        return True
    if any(form.fullmatch(name[-LONGEST:]) for name in starts):
        return False
    if form is not _BRACKETED and all(len(name) == 1 or name.isdigit() for name in names):
        return True
    edges = {(chain.ids[-2], found[1]) for chain, found in lines}
    if 2 * len(edges) <= len({(chain.ids[-2], found[0]) for chain, found in lines}):  # each would have several weights
        return False
    if form is _COLON and len(names) >= min(len(lines), 2):
        return True
    if form is _SPACED and not starts_elsewhere and not all_weighted and any(" " in name for name in starts):
        return False
    return None


def without_remarks(origin: str, chains: Iterable[Chain]) -> Iterator[Chain]:
    """Refuses a last name that looks like another line's first node and a remark: a -> b: likes, or a -> b 5 km.

    Plain words count as a remark only if they leave no arrow leading to the start of another.
    """
    starts: set[str] = set()
    ends: dict[str, Chain] = {}
    for chain in chains:
        starts.update(chain.ids[:-1])
        ends.setdefault(chain.ids[-1], chain)
        yield chain
    last = {name: chain for name, chain in ends.items() if name not in starts and not chain.quoted}

    def opens_with(name: str, *heads: str) -> bool:
        return any(head in starts and head not in last[name].ids for head in heads)

    doubtful = [name for name in last if f"{name} weight" in starts]
    doubtful += [name for name in last if name.endswith(".") and (name[:-1] in starts or name[:-1] in ends)]
    worded = [name for name in last if opens_with(name, name.partition(" ")[0], name.rpartition(" ")[0])]
    if len(last) == len(ends) <= 2 * len(worded):
        doubtful += worded
    if not any(map(_REMARK.search, starts)):
        doubtful += [name for name in last if opens_with(name, _REMARK.split(name, 1)[0])]
    if doubtful:
        raise InputError(
            f"{origin}, line {last[doubtful[0]].line}: it is unclear where the name '{shorten(doubtful[0])}' ends. "
            "Put the name in double quotes, and nothing after it but a weight, as in a -> b: 2."
        )
