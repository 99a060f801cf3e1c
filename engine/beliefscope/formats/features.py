"""From node columns to the feature matrix: numbers as they are, and categories one-hot."""

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csc_array, hstack

from beliefscope.core.arrays import Floats, Ints, Sparse
from beliefscope.core.graph import UNKNOWN
from beliefscope.core.ordering import natural_order
from beliefscope.formats import limits, words
from beliefscope.formats.cells import BLANK, NO_NUMBER, among, encode, numbers, places_in, shorten
from beliefscope.formats.node_columns import FEATURE, is_bookkeeping, profile
from beliefscope.formats.quantities import column_numbers
from beliefscope.formats.table import Table, counted, distinct_names, listed
from beliefscope.formats.vectors import holds_vectors, read_vectors

_MOST_CATEGORIES = 100
"""A column of text with more values than this is not guessed to be a feature."""


def is_declared(table: Table, column: str) -> bool:
    return column in table.blocks or column.lower().startswith(FEATURE)


def guess_features(table: Table, columns: list[str]) -> list[str]:
    """The declared features, and those of the open columns that describe the nodes."""
    usable = {column for column in columns if _describes(table, column)}
    return [column for column in table.columns if column in usable or is_declared(table, column)]


def _describes(table: Table, column: str) -> bool:
    if is_bookkeeping(table, column) or words.plain(column) in words.NAME:
        return False
    if holds_vectors(table, column):
        return True
    seen = profile(table, column)
    if seen.numeric < 1:
        return seen.numeric < 0.8 and seen.repeats and seen.distinct <= _MOST_CATEGORIES
    if seen.whole and seen.distinct == len(table) > 2:
        values = numbers(table.text(column))
        return bool(values.max() - values.min() >= len(table))  # Counting up is numbering the rows.
    return seen.filled > 0


def copies_class(table: Table, column: str, truth: Ints) -> bool:
    """Whether a column is the class under other names, or marks exactly the nodes of one class."""
    if is_declared(table, column):
        return False
    codes, values = encode(table.text(column))
    blank = among(values, NO_NUMBER)
    both = (truth != UNKNOWN) & ~blank[codes]
    if np.count_nonzero(np.bincount(codes[both])) > truth.max() + 1:
        return False
    pairs = np.unique(codes[both].astype(np.int64) * limits.CLASSES + truth[both])
    ours, theirs = np.divmod(pairs, limits.CLASSES)
    classes = len(np.unique(theirs))
    if classes < 2 or ((~blank).sum() > truth.max() + 1 and both.sum() < 2 * classes):
        return False
    # With one known node of each class, any column that tells them apart would pass for a copy.
    if both.sum() <= classes and ((truth != UNKNOWN) == blank[codes]).any():
        return False
    is_indicator = (~blank).sum() == 2 and (np.bincount(ours) == 1).any()
    return len(pairs) == classes and (len(np.unique(ours)) == classes or bool(is_indicator))


def read_features(
    table: Table, columns: list[str], decimal: str | None, notes: list[str]
) -> tuple[Sparse | None, tuple[str, ...]]:
    """The matrix, and a name for each of its columns."""
    blocks, names, gaps = [], [], []
    for column in columns:
        name = column[len(FEATURE) :] if column.lower().startswith(FEATURE) else column
        if column in table.blocks or holds_vectors(table, column):
            block = csc_array(table.blocks[column] if column in table.blocks else read_vectors(table, column))
            stem = "f" if name.lower() in ("feature", "features") else f"{name} "
            names += [f"{stem}{place + 1}" for place in range(block.shape[1])]
        elif (values := _numeric(table, column, decimal)) is not None:
            gaps += [name] if np.isnan(values).any() else []
            rows = np.flatnonzero(np.nan_to_num(values))
            block = csc_array((values[rows], rows, np.array([0, len(rows)])), shape=(len(table), 1))
            names.append(name)
        else:
            block, categories = _one_hot(table, column)
            names += [f"{name}={category}" for category in categories]
        limits.check(len(names), limits.FEATURES, "features", table.origin)
        blocks.append(block)
    if gaps:
        notes.append(f"Took missing numbers as 0 in {listed(gaps)}.")
    if not names:
        return None, ()
    notes.append(f"Made {counted(len(names), 'feature')} from {listed(columns)}.")
    return hstack(blocks, format="csc").tocsr(), tuple(distinct_names(names))


def _numeric(table: Table, column: str, decimal: str | None) -> Floats | None:
    """The column's numbers with NaN for gaps, or None if it holds categories."""
    cells = table.text(column)
    values = column_numbers(table, column, decimal)
    if not np.isnan(values).any():
        return values
    gaps = among(cells, NO_NUMBER)
    if (gaps | among(cells, ("true", "false"))).all():
        return np.where(gaps, np.nan, among(cells, ["true"]))
    stray = np.isnan(values) & ~gaps
    if stray.sum() > 0.2 * (~gaps).sum():
        return None
    if stray.any():
        cell = shorten(cells[int(stray.argmax())].as_py())
        raise table.error(stray, f"'{cell}' in the column '{column}' is not a finite number.")
    return values


def _one_hot(table: Table, column: str) -> tuple[csc_array[np.float64], list[str]]:
    found = pc.unique(table.columns[column]).drop_null()
    found = found.filter(~among(found, BLANK))
    limits.check(len(found), limits.FEATURES, f"categories in the column '{column}'", table.origin)
    found = found.take(natural_order(found.to_pylist()))
    places = places_in(table.columns[column], found)
    rows = np.flatnonzero(places >= 0)
    block = csc_array((np.ones(len(rows)), (rows, places[rows])), shape=(len(table), len(found)))
    return block, found.to_pylist()
