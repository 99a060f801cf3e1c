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
    keys = np.array(list(map(float, ids))) if _NUMBERS.fullmatch(text) else _keys(text)
    order = np.argsort(keys, kind="stable")
    if (keys[order[1:]] == keys[order[:-1]]).any():
        order = np.argsort(np.array(ids, dtype=object), kind="stable")
        order = order[np.argsort(keys[order], kind="stable")]
    return order.astype(np.int64)


def _keys(text: str) -> np.ndarray:
    """Bytes that sort naturally: each run of digits loses its leading zeros and starts with its length."""
    lower = unicodedata.normalize("NFKD", text).replace("Σ", "σ").lower()  # or a word's last Σ would become ς
    data = re.sub(r"0(?<![0-9]0)0*(?=[0-9])", "", lower).encode(errors="surrogateescape")
    codes = np.frombuffer(data, dtype=np.uint8)
    is_digit = (codes >= ord("0")) & (codes <= ord("9"))
    starts, stops = np.flatnonzero(np.diff(is_digit, prepend=False)).reshape(-1, 2).T
    marks = np.column_stack([np.full(len(starts), ord("0")), np.minimum(stops - starts, 254)])
    keys = np.insert(codes, np.repeat(starts, 2), marks.ravel()).tobytes().split(b"\xff")[:-1]
    # Keys of one width sort quickest, but one long id would widen them all.
    return np.array(keys, dtype=bytes if max(map(len, keys), default=0) <= 64 else object)
