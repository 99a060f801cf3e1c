"""Natural order: 2 before 10, and node2 before node10."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from beliefscope.core.arrays import Ints

_BETWEEN = "\udcff"
"""Stands between the ids, so that all are worked on at once. It is written as the byte 255, which no text has."""
_NUMBERS = re.compile(rf"(?:-?[0-9]{{1,15}}+(?:\.[0-9]++)?+{_BETWEEN})++")


def natural_order(ids: Sequence[str]) -> Ints:
    """The indices that sort the ids, as `argsort` gives them.

    Ids that are all numbers go by value. Otherwise runs of digits do, and letter case only breaks ties.

    >>> natural_order(["n10", "N2", "7"]).tolist()
    [2, 1, 0]
    """
    text = _BETWEEN.join([*ids, ""])
    keys = np.array([list(map(float, ids))]) if _NUMBERS.fullmatch(text) else _keys(text)
    order = np.lexsort(keys[::-1])
    same = np.flatnonzero((keys[:, order[1:]] == keys[:, order[:-1]]).all(axis=0))
    places = np.union1d(same, same + 1)
    tied = order[places]
    order[places] = tied[np.lexsort([_ranks([ids[index] for index in tied.tolist()]), *keys[::-1, tied]])]
    return order.astype(np.int64)


def _ranks(values: Sequence[str] | Sequence[bytes]) -> Ints:
    return np.unique(np.array(values, dtype=object), return_inverse=True)[1]


def _keys(text: str) -> np.ndarray:
    """Each id as a column of numbers. A run of digits loses its leading zeros and starts with its length."""
    lower = unicodedata.normalize("NFKD", text).replace("Σ", "σ").lower()  # or a word's last Σ would become ς
    data = re.sub(r"0(?<![0-9]0)0*(?=[0-9])", "", lower).encode(errors="surrogateescape")
    codes = np.frombuffer(data, dtype=np.uint8)
    is_digit = (codes >= ord("0")) & (codes <= ord("9"))
    starts, stops = np.flatnonzero(np.diff(is_digit, prepend=False)).reshape(-1, 2).T
    marks = np.column_stack([np.full(len(starts), ord("0")), np.minimum(stops - starts, 254)])
    keys = np.insert(codes, np.repeat(starts, 2), marks.ravel()).tobytes().split(b"\xff")[:-1]
    words = max(map(len, keys), default=0) // 8 + 1
    if words > 8:  # padding to one long id would waste memory
        return _ranks(keys)[None]
    return np.array(keys, dtype=f"S{8 * words}").view(">u8").reshape(-1, words).T.astype(np.uint64)
