"""Multinomial logistic regression with a normal prior on every weight.

    loss = - sum_v log softmax(bias + x_v · W)[y_v] + sum_ij (W_ij / spread_i)^2 / 2

The bias has a prior too, so a class with one example, or none, still gets a finite score.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.learning.classifiers.linear import Linear, Table
from beliefscope.learning.classifiers.minimise import minimise
from beliefscope.learning.classifiers.scaling import scaled, squared

_BIAS_SPREAD = 2.0
_TOLERANCE = 1e-4


class Vote(NamedTuple):
    """An input with a number for each class, and one weight for them all."""

    values: Floats
    """Examples x classes."""
    expected: float
    spread: float
    """The weight's prior is normal, with the mean `expected` and this standard deviation."""


def fit_logistic(
    inputs: Table, labels: Ints, count: int, spread: Floats, votes: Sequence[Vote] = ()
) -> tuple[Linear, Floats]:
    """A classifier of `inputs` among `count` classes, and the weight of each vote to add to its scores.

    The search measures each weight in units of its spread, on centred inputs. Its arrays are classes x
    examples, the quick way round for sums over a few classes.
    """
    size, width = inputs.shape
    table = scaled(inputs, spread)
    transposed, mean = table.T, table.sum(axis=0) / max(size, 1)
    truth = (np.arange(count)[:, None] == labels).astype(float)
    vote_spread = np.array([vote.spread for vote in votes])
    vote_start = np.array([vote.expected / vote.spread for vote in votes])
    ballots = np.array([vote.spread * vote.values.T for vote in votes]).reshape(len(votes), count * size)

    def pack(weights: Floats, bias: Floats, shares: Floats) -> Floats:
        return np.concatenate([weights.ravel(), bias, shares])

    def unpack(point: Floats) -> tuple[Floats, Floats, Floats]:
        weights, rest = point[: width * count].reshape(width, count), point[width * count :]
        return weights, _BIAS_SPREAD * rest[:count] - mean @ weights, vote_start + rest[count:]

    def loss(point: Floats) -> tuple[float, Floats]:
        weights, bias, shares = unpack(point)
        scores = (shares @ ballots).reshape(count, size) + bias[:, None]
        scores += np.asarray(table @ weights).T
        scores -= scores.max(axis=0)
        odds = np.exp(scores)
        total = odds.sum(axis=0)
        error = odds / total - truth
        excess = error.sum(axis=1)
        slopes = transposed @ error.T - mean[:, None] @ excess[None]
        value = np.log(total).sum() - np.vdot(scores, truth) + point @ point / 2
        return value, point + pack(slopes, _BIAS_SPREAD * excess, ballots @ error.ravel())

    variation = np.maximum(squared(table).sum(axis=0) - size * mean**2, 0)
    bend = pack(np.repeat(variation, count), np.full(count, size * _BIAS_SPREAD**2), (ballots**2).sum(axis=1))
    weights, bias, shares = unpack(minimise(loss, 1 + bend / (2 * count), _TOLERANCE))
    return Linear(weights * spread[:, None], bias), shares * vote_spread
