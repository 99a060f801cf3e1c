"""Natural order: 2 before 10, and node2 before node10."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from beliefscope.core.arrays import Ints


def natural_order(ids: Sequence[str]) -> Ints:
    """The indices that sort the ids, as `argsort` gives them.

    Ids that are all numbers go by value. Otherwise runs of digits do, and letter case only breaks ties.

    >>> natural_order(["n10", "N2", "7"]).tolist()
    [2, 1, 0]
    """
    text = ids if isinstance(ids, pa.Array) else pa.array(ids, pa.string())
    if not len(text):
        return np.arange(0)
    if pc.all(pc.match_substring_regex(text, r"^-?[0-9]{1,15}(\.[0-9]+)?$")).as_py():
        key = text.cast(pa.float64())
    else:
        key = _with_digit_counts(pc.utf8_lower(pc.utf8_normalize(text, "NFKD")))
    order = pc.sort_indices(pa.table({"key": key, "id": text}), [("key", "ascending"), ("id", "ascending")])
    return np.asarray(order).astype(np.int64)


def _with_digit_counts(text: Any) -> Any:
    """Bytes that sort naturally: each run of digits loses its leading zeros and starts with its length."""
    if pc.any(pc.match_substring_regex(text, r"(^|\D)0\d")).as_py():
        text = pc.replace_substring_regex(text, r"(^|\D)0+(\d)", r"\1\2")
    # A zero byte ends each id, so that no run of digits reaches into the next.
    ended = pc.binary_join_element_wise(text, "", "\0")
    offsets = np.frombuffer(ended.buffers()[1], dtype=np.int32, count=len(text) + 1)
    data = np.frombuffer(ended.buffers()[2], dtype=np.uint8, count=offsets[-1])
    is_digit = (data >= ord("0")) & (data <= ord("9"))
    starts, stops = np.flatnonzero(np.diff(is_digit, prepend=False)).reshape(-1, 2).T
    marks = np.column_stack([np.full(len(starts), ord("0")), np.minimum(stops - starts, 255)])
    keys = np.insert(data, np.repeat(starts, 2), marks.ravel())
    moved = offsets + 2 * np.searchsorted(starts, offsets)
    return pa.Array.from_buffers(pa.large_binary(), len(text), [None, pa.py_buffer(moved), pa.py_buffer(keys)])
