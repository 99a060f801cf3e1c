"""Guessing which node columns hold the names, the classes and the positions."""

import re
from typing import NamedTuple

import numpy as np

from beliefscope.core.arrays import Bools, Floats
from beliefscope.formats import limits, words
from beliefscope.formats.cells import BLANK, FALSE, NO_NUMBER, TRUE, among, encode, matches, numbers, shorten
from beliefscope.formats.table import Table, counted

FEATURE = "feature:"
BELIEF = "belief:"


class Profile(NamedTuple):
    """What a column's filled cells are like."""

    filled: int
    distinct: int
    numeric: float
    """The share of them that are numbers."""
    whole: bool

    @property
    def repeats(self) -> bool:
        """Whether the values fall into groups, as classes do and names do not."""
        return 2 <= self.distinct <= min(0.75 * self.filled, limits.CLASSES)


def profile(table: Table, column: str) -> Profile:
    codes, values = encode(table.text(column))
    parsed = numbers(values)
    numeric = ~np.isnan(parsed)
    counts = np.bincount(codes, minlength=len(values)) * ~among(values, NO_NUMBER if numeric.any() else BLANK)
    filled = int(counts.sum())
    share = counts[numeric].sum() / max(filled, 1)
    return Profile(filled, int((counts > 0).sum()), share, share == 1 and not (parsed[numeric] % 1).any())


def known_column(table: Table) -> str:
    column = words.first_named(table.columns, ["known"])
    return column if column and among(table.text(column), (*TRUE, *FALSE, "")).mean() > 0.5 else ""


def read_known(table: Table, label: str, notes: list[str]) -> Bools:
    """The nodes that the column `known` lets a method see: all, if there is none."""
    column = known_column(table)
    if not column or column == label:
        return np.ones(len(table), dtype=bool)
    cells = table.text(column)
    if (bad := ~among(cells, (*TRUE, *FALSE, ""))).any():
        cell = shorten(cells[int(bad.argmax())].as_py())
        raise table.error(bad, f"'{cell}' in the column '{column}' is neither true nor false.")
    notes.append(f"The column '{column}' says which classes are known. The others serve for scoring only.")
    return among(cells, TRUE)


def position_columns(table: Table) -> tuple[str, ...]:
    for pair in ("x", "y"), ("posx", "posy"), ("xpos", "ypos"), ("positionx", "positiony"):
        columns = tuple(words.first_named(table.columns, [word]) for word in pair)
        if all(columns) and not any(column in table.blocks for column in columns):
            return columns
    return ()


def open_columns(table: Table, *taken: str) -> list[str]:
    """The columns that have no fixed meaning."""
    fixed = {*taken, *position_columns(table), known_column(table), *table.blocks}
    if table.headed and next(iter(table.columns)) == "column 1":
        fixed.add("column 1")
    unfixed = (column for column in table.columns if column not in fixed and column.lower() != "prediction")
    return [column for column in unfixed if not column.lower().startswith((FEATURE, BELIEF))]


def is_bookkeeping(table: Table, column: str) -> bool:
    """Whether a column is about drawing, numbering or measuring the graph rather than about its nodes."""
    if words.mentions(column, words.COLOUR):
        return bool(matches(table.text(column), r"^(#|rgb|\d+,)").any())
    single_letters = words.plain(column) in ("r", "g", "b")
    if single_letters:
        return {"r", "g", "b"} <= set(map(words.plain, table.columns))
    if words.mentions(column, words.DRAWING):
        return bool(position_columns(table))
    is_numbered = re.fullmatch(r"[a-z]\d+", words.plain(column))
    return not is_numbered and words.mentions(column, words.BOOKKEEPING)


def guess_label(table: Table, columns: list[str]) -> str:
    """The class column: by its name if the contents agree, else by the contents alone."""
    if sure := words.first_named(columns, words.SURE_CLASS):
        return sure
    if len(columns) > 200:
        columns = [c for c in columns if c in (columns[0], columns[-1]) or words.mentions(c, words.CLASS)]
    profiles = {column: profile(table, column) for column in columns}
    ranks = ((_rank(table, column, seen, profiles), column) for column, seen in profiles.items())
    ranked = [(rank, place if table.headed else -place, column) for place, (rank, column) in enumerate(ranks) if rank]
    return min(ranked)[2] if ranked else ""


def _rank(table: Table, column: str, seen: Profile, others: dict[str, Profile]) -> tuple[int, int] | None:
    """How much a column looks like the class: lower is likelier, and None is not at all."""
    name = words.plain(column)
    if not seen.filled or seen.distinct > limits.CLASSES or (seen.numeric == 1 and not seen.whole):
        return None
    # A few marked nodes among many blanks may each have a class of their own.
    few = seen.distinct <= 10 and (seen.filled <= 0.6 * len(table) or len(table) <= 4)
    if name == "label":
        if seen.repeats and seen.distinct <= seen.filled / 2:
            return 0, words.CLASS.index(name)
        is_name = table.given.name == column or (seen.distinct == len(table))
        return (3, 0) if not is_name and (seen.repeats or few) else None
    if name in words.CLASS:
        is_vague = name not in words.LIKELY_CLASS
        fits = seen.repeats or few or (not is_vague and seen.distinct < len(table))
        tier = 3 if seen.distinct == 1 else int(is_vague)
        return (tier, words.CLASS.index(name)) if fits else None
    if name in words.NAME or matches(table.text(column)[:20], r"^[^,]*(,[^,]*){4}").any():
        return None
    if seen.repeats and words.mentions(column, [w for w in words.CLASS if w not in ("label", "value", "y")]):
        return 1, len(words.CLASS)
    if is_bookkeeping(table, column):
        return None
    if seen.numeric < 0.5:
        fits = (seen.repeats and seen.distinct <= 100) or (
            few and sum(other.numeric < 0.5 for other in others.values()) == 1 and seen.distinct < len(table)
        )
        return (2, seen.distinct) if fits else None
    rivals = [c for c, other in others.items() if other.whole and other.repeats and not _is_measure(table, c)]
    stands_out = not table.headed or (len(rivals) <= 1 and not _is_measure(table, column))
    return (4, 0) if stands_out and seen.whole and (seen.repeats or few) else None


def _is_measure(table: Table, column: str) -> bool:
    return words.mentions(column, words.MEASURE) or is_bookkeeping(table, column)


def guess_name(table: Table, columns: list[str]) -> str:
    """The column of display names."""
    named = [column for column in columns if words.plain(column) in words.NAME]
    named = [column for column in named if table.holds_text(column)]
    if table.given.name in named:
        return table.given.name or ""
    if named or table.headed:
        return words.first_named(named, words.NAME)
    profiles = {column: profile(table, column) for column in columns[:3]}
    return next((c for c, seen in profiles.items() if seen.numeric < 0.5 and seen.distinct == len(table)), "")


def read_positions(table: Table, decimal: str | None, notes: list[str]) -> Floats | None:
    """x and y for each row, if every node has them."""
    columns = position_columns(table)
    if not columns:
        return None
    positions = table.numbers(columns, decimal)
    lacking = int(np.isnan(positions).any(axis=1).sum())
    if 0 < lacking < len(table):
        notes.append(f"The positions were not used, as they are missing for {counted(lacking, 'node')}.")
    if lacking or (len(table) > 1 and (positions == positions[0]).all()):
        return None
    return positions * (1, -1) + 0.0 if table.y_up else positions
