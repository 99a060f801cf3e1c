"""Products are kept as sums of logarithms, so a hub's thousand factors never underflow."""

import math
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats

PLAIN = 14.0
"""Numbers between exp(-PLAIN) and exp(PLAIN) are shown as they are."""
_SAFE = 1e-200


def log(values: Floats) -> Floats:
    """The logarithm, with log 0 = -inf and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def from_top(logs: Floats) -> Floats:
    """Each row less its largest number, which must be finite."""
    columns = logs.T.copy()  # numpy reduces a few long rows far quicker than many short ones
    columns -= columns.max(axis=0)
    return columns.T


def softmax(logs: Floats) -> Floats:
    """exp of each row, normalised."""
    shares = from_top(logs)
    np.exp(shares, out=shares)
    shares /= shares.sum(axis=1, keepdims=True)
    return shares


def log_normalised(logs: Floats) -> Floats:
    """The logarithm of `softmax`, with nothing lost to underflow."""
    logs = from_top(logs)
    return logs - log_sum(logs, 1)[:, None]


def log_sum(logs: Floats, axis: int | tuple[int, ...]) -> Floats:
    """log of the sum of exp. It is -inf where every term is."""
    top = np.maximum(logs.max(axis=axis, keepdims=True), np.finfo(np.float64).min)
    total: Floats = log(np.exp(logs - top).sum(axis=axis)) + top.squeeze(axis)
    return total


def safe_product(factors: list[Any]) -> Any:
    """The product of some numbers or vectors. One that leaves the safe range is taken again in logarithms."""
    found: Any = math.prod(map(np.asarray, factors))
    if not np.ndim(found) or _SAFE < min(listed := found.ravel().tolist(), default=1) <= max(listed) < 1 / _SAFE:
        return found
    table = np.array(np.broadcast_arrays(*factors), dtype=float)
    if (table < 0).any():
        return found
    return np.exp(readable(np.apply_along_axis(math.fsum, 0, log(table)), None, -math.log(_SAFE)))


def readable(logs: Floats, axis: int | tuple[int, ...] | None = -1, most: float = PLAIN) -> Floats:
    """The logarithms, less their largest where that is beyond `most` either way."""
    top = logs.max(axis=axis, keepdims=True)
    return logs - np.where((np.abs(top) < most) | ~np.isfinite(top), 0, top)
