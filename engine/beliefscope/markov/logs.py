"""Products are kept as sums of logarithms, so a hub's thousand factors never underflow."""

import numpy as np

from beliefscope.core.arrays import Floats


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
