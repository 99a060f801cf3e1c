"""`total` and `product`: the Σ and Π of a rule.

For one node they are plain arithmetic. While a node is being explained they also note their terms (`record`), and in a
block they reduce many nodes' terms at once (`blocks`).
"""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any, Protocol

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.blocks.logs import safe_product


class Reducer(Protocol):
    def total(self, terms: Iterable[Any]) -> Any: ...
    def product(self, factors: Iterable[Any]) -> Any: ...


_reducer: ContextVar[Reducer | None] = ContextVar("reducer", default=None)


def total(terms: Iterable[Any]) -> Any:
    """The sum of some numbers or vectors, or 0 if there are none.

    >>> total(np.array([weight, 1]) for weight in (2, 3)).tolist()
    [5, 2]
    """
    reducer = _reducer.get()
    return reducer.total(terms) if reducer else sum(terms)


def product(factors: Iterable[Any]) -> Any:
    """The product of some numbers or vectors, or 1 if there are none.

    A product of vectors that would be too small or large to hold is rescaled, so that its largest number is 1.

    >>> product([[0.1, 0.9], [0.9, 0.1]] * 1000).round(6).tolist()
    [1.0, 1.0]
    """
    reducer = _reducer.get()
    return reducer.product(factors) if reducer else safe_product(list(factors))


def normalised(values: Any) -> Floats:
    """A vector, scaled to add up to 1."""
    vectors = np.asarray(values)
    totals = sum(vectors.tolist()) if vectors.ndim == 1 else vectors.dot(np.ones((vectors.shape[-1], 1)))
    shares: Floats = vectors / totals
    return shares


def reduced_by(reducer: Reducer | None) -> AbstractContextManager[object]:
    return _reducer.set(reducer)
