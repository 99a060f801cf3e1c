"""Cells that hold a whole row of numbers: "0,1,0", "0 1 0" or "[0.5, 2]"."""

import numpy as np
import pyarrow.compute as pc

from beliefscope.core.arrays import Sparse, csr_array
from beliefscope.formats import limits
from beliefscope.formats.cells import blank, flags, matches, numbers, shorten
from beliefscope.formats.table import Table, counted

_NUMBER = r"[-+]?[.\d]+([eE][-+]?\d+)?"
_VECTOR = rf"^{_NUMBER}(\s*[,\s]\s*{_NUMBER})+$|^\[[-+.\deE,\s]+\]$"
_NUMBERS_AT_ONCE = 1_000_000


def holds_vectors(table: Table, column: str) -> bool:
    """Judged by the first cells, which must all be lists of one length."""
    cells = table.text(column)[:20]
    lists = matches(cells, _VECTOR)
    if not lists.any() or not (lists | blank(cells)).all() or not np.isnan(numbers(cells)).any():
        return False
    return len(pc.unique(pc.count_substring_regex(cells.filter(lists), r"[-+.\deE]+"))) == 1


def read_vectors(table: Table, column: str) -> Sparse:
    """A row for each cell. An empty cell is all zeros."""
    cells = pc.utf8_trim(table.text(column), "[], \t")
    filled = np.flatnonzero(~blank(cells))
    width = len(cells[int(filled[0])].as_py().replace(",", " ").split()) if len(filled) else 0
    limits.check(width, limits.FEATURES, "features", table.origin)
    step = _NUMBERS_AT_ONCE // max(width, 1)
    pieces = [(np.zeros(0), filled[:0], filled[:0])]
    for start in range(0, len(filled), step):
        rows = filled[start : start + step]
        lists = pc.ascii_split_whitespace(pc.replace_substring(cells.take(rows), ",", " "))
        lengths = pc.list_value_length(lists).to_numpy()
        for odd in np.flatnonzero(lengths != width)[:1]:
            cause = f"there {'is' if lengths[odd] == 1 else 'are'} {counted(lengths[odd], 'feature')} here"
            raise table.error(int(rows[odd]), f"{cause}, but {width:,} in other rows.")
        spelled = lists.flatten()
        places = np.flatnonzero(flags(pc.not_equal(spelled, "0")))
        values = numbers(spelled.take(places))
        for bad in places[np.isnan(values)][:1]:
            cell = shorten(spelled[int(bad)].as_py())
            raise table.error(int(rows[bad // width]), f"the feature '{cell}' is not a finite number.")
        places = places[values != 0]
        pieces.append((values[values != 0], rows[places // width], places % width))
    values, rows, columns = map(np.concatenate, zip(*pieces, strict=True))
    return csr_array((values, (rows, columns)), shape=(len(table), width))
