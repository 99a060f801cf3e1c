"""From the class column to each node's truth."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from beliefscope.core.arrays import Bools, Ints
from beliefscope.core.graph import UNKNOWN
from beliefscope.core.ordering import natural_order
from beliefscope.formats import limits
from beliefscope.formats.cells import BLANK, NOT_AVAILABLE, Text, among, flags, numbers, places_in, texts, without_point
from beliefscope.formats.node_columns import BELIEF, known_column, read_known
from beliefscope.formats.table import Table, counted, listed

_WORDS = ["NA", "Na", "na", "Nan", "Null"]
"""Among text these are names: NA is also a region."""
_MINUS_ONE = ["-1", "-1.0", "-1,0"]
_MARKS = (*NOT_AVAILABLE, *_MINUS_ONE, "unknown", "unlabelled", "unlabeled", "none", "-")
"""What may stand for no class."""


class Classes(NamedTuple):
    names: tuple[str, ...]
    truth: Ints
    known: Bools
    na_is_class: bool


def read_classes(table: Table, label: str, na_is_class: bool | None, notes: list[str]) -> Classes:
    if not label:
        return Classes((), np.full(len(table), UNKNOWN), np.zeros(len(table), dtype=bool), bool(na_is_class))
    cells = table.text(label)
    shown = read_known(table, label, notes)
    missing = among(cells, BLANK)
    doubtful = among(cells, _MARKS)
    others = pc.unique(cells.filter(~(missing | doubtful)))
    numeric = not np.isnan(numbers(others)).any()
    # A table that says which classes are known was saved by a program, so its spellings are meant.
    is_saved = label == "class" and bool(known_column(table))
    if doubtful.any():
        values = set(numbers(others).tolist())
        is_scale = numeric and (values <= {0, 1} or min(values) < 0)
        if (
            is_scale
            and 0 in values <= {0, 1}
            and na_is_class is None
            and not is_saved
            and among(cells, _MINUS_ONE).any()
        ):
            raise table.ask(
                f"{table.origin}: -1 in the column '{label}' could mark the nodes without a class, or be a class.",
                {"No class": {"na_is_class": False}, "A class": {"na_is_class": True}},
            )
        signs = _MINUS_ONE * bool(is_scale and values) + ["-"] * bool(among(others, ["+"]).any())
        meant = pc.unique(table.columns[label].filter(doubtful & shown & is_saved)).drop_null().to_pylist()
        absent = doubtful & ~_names_a_class(table, label, doubtful, meant + signs + _WORDS * (not numeric), na_is_class)
        for rows, meaning in (absent, "a missing class"), (doubtful & ~absent, "the name of a class"):
            if rows.any():
                spellings = listed(pc.unique(cells.filter(rows)).to_pylist())
                notes.append(f"Took {spellings} as {meaning}, on {counted(int(rows.sum()), 'node')}.")
        missing |= absent
    if numeric and not is_saved:
        cells = without_point(cells)
    elif table.unit == "row" and not is_saved:
        cells = _in_one_case(cells, missing, notes)
    found = pc.unique(cells.filter(~missing))
    limits.check(len(found), limits.CLASSES, f"classes in the column '{label}'", table.origin)
    names = _with_empty_classes(table, label, found.to_pylist())
    names = [names[index] for index in natural_order(names)]
    truth = np.where(missing, UNKNOWN, places_in(cells, texts(names))).astype(np.int64)
    kept = bool((doubtful & ~missing).any()) if na_is_class is None else na_is_class
    return Classes(tuple(names), truth, (truth != UNKNOWN) & shown, kept)


def _names_a_class(table: Table, label: str, doubtful: Bools, words: list[str], choice: bool | None) -> Bools:
    """Which of the doubtful cells name a class. An NA that R left unquoted matches none of the words."""
    is_word = flags(pc.is_in(table.columns[label], texts(words)))
    if choice is None or (choice and is_word.any()):
        return is_word
    return doubtful & choice


def _in_one_case(cells: Text, missing: Bools, notes: list[str]) -> Text:
    """Red and red take the commoner spelling. Short codes such as Aa and aa stay apart."""
    counts = pc.value_counts(cells.filter(~missing))
    if len(counts) > 10 * limits.CLASSES:
        return cells
    spellings = counts.field("values").take(np.argsort(-np.asarray(counts.field("counts")), kind="stable"))
    folded = pc.if_else(pc.greater(pc.utf8_length(spellings), 2), pc.utf8_lower(spellings), spellings)
    usual = spellings.take(places_in(folded, folded))
    if rare := spellings.filter(pc.not_equal(usual, spellings)).to_pylist():
        notes.append(f"Merged {listed(rare)} into the class of that name in another letter case.")
    return pc.coalesce(usual.take(pc.index_in(cells, spellings)), cells)


def _with_empty_classes(table: Table, label: str, found: list[str]) -> list[str]:
    """Saved results have a column of beliefs for each class, even for one that no node has."""
    scored = [column.removeprefix(BELIEF) for column in table.columns if column.startswith(BELIEF)]
    return scored if label == "class" and set(found) < set(scored) and len(scored) <= limits.CLASSES else found
