"""What comes out when the work is carried at two decimals, in each of the ways that people round."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from beliefscope.core.arrays import Floats
from beliefscope.core.explanation import Message, Term
from beliefscope.core.node import Node
from beliefscope.methods.parts.averaging import carried
from beliefscope.running import run
from beliefscope.running.trace import Trace

_DECIMALS = 2
_WAYS = list(product((False, True), repeat=2))
"""Whether the factors are rounded, and whether their products are."""


def averages(trace: Trace, node: int, iterations: int) -> Iterator[float]:
    """A half may be rounded up or down, so the work is also done from the other class's side."""
    graph = trace.graph
    mirrored = graph.replace(truth=np.where(graph.known, 1 - graph.truth, graph.truth))
    for column, each in enumerate((graph, mirrored)):
        yield run(each, "relational", carry=_DECIMALS, max_iterations=iterations).beliefs()[node, column]


def mean_field(trace: Trace, node: int, potential: Floats) -> Iterator[float]:
    def rule(node: Node, way: tuple[bool, ...]) -> Floats:
        return _shares([np.exp(u.w @ u.belief) for u in node.neighbours], *way)

    for way in _WAYS:
        yield run(trace.graph, partial(rule, way=way), potential=potential, max_iterations=1).beliefs()[node, 0]


def products(terms: Sequence[Term], sent: Message | None = None) -> Iterator[float]:
    """The neighbours' factors multiplied, or the message that is made of them."""
    factors = [term.values for term in terms if term.row not in (None, sent and sent.to)]
    printed = carried(np.reshape(factors, (-1, 2)), 3)  # a question gives the messages held with three decimals
    for given, way in product([printed, carried(printed, _DECIMALS)] if sent else [factors], _WAYS):
        result = _shares(given, *way) @ (np.asarray(sent.potential) if sent else np.eye(2))
        yield result[0] / result.sum()


def _shares(factors: ArrayLike, round_factors: bool, round_products: bool) -> Floats:
    table = np.reshape(factors, (-1, 2))
    totals = (_rounded(table) if round_factors else table).prod(axis=0)
    totals = _rounded(totals) if round_products else totals
    shares: Floats = carried(totals / totals.sum(), _DECIMALS)
    return shares


def _rounded(values: Floats) -> Floats:
    """Nobody rounds a factor to 0."""
    rounded = carried(values[..., None], _DECIMALS)[..., 0]
    return np.where(rounded > 0, rounded, values)
