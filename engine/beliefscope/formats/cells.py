"""What a column of text holds: numbers, truth values, gaps, repeats."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from beliefscope.core.arrays import Bools, Floats, Ints

type Text = Any
"""A pyarrow array of strings."""

BLANK = ("", "?")
NOT_AVAILABLE = ("na", "n/a", "#n/a", "<na>", "nan", "null", "#nv", "#ref!", "#value!", "#div/0!")
NO_NUMBER = (*BLANK, *NOT_AVAILABLE, "none", "-", ".")
TRUE = ("true", "1", "1.0", "yes", "y", "t", "wahr", "vrai", "verdadero", "vero", "ja", "oui", "sí", "x")
FALSE = ("false", "0", "0.0", "no", "n", "f", "falsch", "faux", "falso", "nein", "non")

_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?$"
_GROUPED = r"^[-+]?[1-9]\d{{0,2}}([{}]\d{{3}})+([{}]\d*)?$"
_SPACES = " '’\u202f"


def texts(values: Iterable[str]) -> Text:
    return pa.array(list(values), pa.string())


def flags(array: Any) -> Bools:
    """A pyarrow array of truth values as a numpy one."""
    return np.asarray(array.to_numpy(zero_copy_only=False), dtype=bool)


def matches(cells: Text, pattern: str) -> Bools:
    return flags(pc.match_substring_regex(cells, pattern))


def blank(cells: Text) -> Bools:
    return flags(pc.equal(cells, ""))


def among(cells: Text, words: Iterable[str]) -> Bools:
    """Which cells hold one of these lower-case words, in any letter case."""
    return flags(pc.is_in(pc.utf8_lower(cells), texts(words)))


def places_in(cells: Text, others: Text) -> Ints:
    """Where each cell first occurs among the others, or -1."""
    return np.array(pc.index_in(cells, others).fill_null(-1))


def encode(cells: Text) -> tuple[Ints, Text]:
    """The distinct values in order of appearance, after each cell's index among them."""
    encoded = pc.dictionary_encode(cells)
    return encoded.indices.to_numpy(), encoded.dictionary


def is_distinct(cells: Text) -> bool:
    return len(pc.unique(cells)) == len(cells)


def without_point(cells: Text) -> Text:
    """Whole numbers without the ".0" that a column of floats gives them."""
    return pc.replace_substring_regex(cells, r"^(-?\d+)[.,]0+$", r"\1")


def numbers(cells: Text, decimal: str | None = None) -> Floats:
    """Each cell's number, or NaN. Thousands may be grouped, and the decimal mark is guessed if not given."""
    if decimal != ",":
        try:
            values = np.array(cells.cast(pa.float64()))
            return np.where(np.isfinite(values), values, np.nan)
        except pa.ArrowInvalid:
            pass
    codes, spelled = encode(cells)
    spelled = pc.replace_substring(pc.utf8_trim_whitespace(spelled), "−", "-")
    mark = decimal or decimal_mark(spelled) or "."
    group = _SPACES + ("," if mark == "." else ".")
    ungrouped = pc.replace_substring_regex(spelled, f"[{group}]", "")
    spelled = pc.if_else(matches(spelled, _GROUPED.format(group, mark)), ungrouped, spelled)
    spelled = pc.replace_substring(spelled, mark, ".")
    values = np.array(pc.if_else(matches(spelled, _NUMBER), spelled, "nan").cast(pa.float64()))
    return np.where(np.isfinite(values), values, np.nan)[codes]


def decimal_mark(cells: Text) -> str | None:
    """The decimal mark that the cells prove, or None if all their commas could also group thousands."""
    commas = matches(cells, r"^[-+]?[\d." + _SPACES + r"]*,[\d,]+([eE][-+]?\d+)?$")
    if not commas.any():
        return "."
    if (commas & ~matches(cells, _GROUPED.format(",", "."))).any() or matches(cells, r"\d\.\d{3},\d").any():
        return ","
    return "." if matches(cells, r"\.\d|,\d{3},").any() else None


def is_number(cell: str) -> bool:
    try:
        return bool(np.isfinite(float(cell.replace(",", "."))))
    except ValueError:
        return False


def shorten(cell: str) -> str:
    """A cell cut to a length that suits a message."""
    return cell if len(cell) <= 60 else cell[:57] + "..."
