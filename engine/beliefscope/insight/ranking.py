"""Which node to label next (Zhu, Lafferty and Ghahramani, 2003).

mistakes = the sum over unknown nodes of 1 - the largest belief
gain(v)  = mistakes - sum_c P(v = c) * (the mistakes that are left once v is known to be c)
"""

from dataclasses import dataclass

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.explanation import fixed
from beliefscope.core.trace import Trace
from beliefscope.insight.factors import MOST_FACTORED
from beliefscope.insight.reruns import held, rerun, with_label
from beliefscope.insight.walk import Walk, averages
from beliefscope.insight.words import called

SHORTLIST = 20
"""Nodes that are ranked where ranking all would take too long."""
MOST_RERUNS = 100
"""Up to this many pairs of a node and a class, a method other than averaging ranks every node."""
_BLOCK = 40_000  # pairs of nodes at a time, which then stay in the cache


@dataclass(frozen=True)
class Ranking:
    rows: Ints
    gains: Floats
    """One for each of `rows`, the largest first."""
    mistakes: float
    """How many are expected now."""
    sentence: str
    meaning: str
    """What the numbers are, and which nodes were ranked."""


def next_to_label(trace: Trace) -> list[tuple[str, float]]:
    """Unknown nodes with their gains, the best first.

    >>> import beliefscope as bs
    >>> [(node, round(gain, 2)) for node, gain in next_to_label(bs.run(bs.sample("lecture")))]
    [('4', 0.49), ('3', 0.23), ('5', 0.19), ('8', 0.05), ('9', 0.0)]
    """
    found = rank(trace)
    return [(trace.graph.nodes[row], gain) for row, gain in zip(found.rows, found.gains.tolist(), strict=True)]


def rank(trace: Trace, among: Bools | None = None) -> Ranking:
    """`next_to_label`, with its sentences. `among` marks the nodes that can be labelled."""
    graph = trace.graph
    walk = Walk(trace) if averages(trace) else None
    beliefs = walk.limit if walk else trace.beliefs()
    rows = every = np.flatnonzero(~graph.known if among is None else among & ~graph.known)
    meaning = (
        "Expected mistakes are the sum, over the unknown nodes, of 1 − the largest belief. "
        "A node's gain is how far they fall once it is labelled, averaged over its answers by its own belief."
    )
    if np.count_nonzero(~graph.known) > MOST_FACTORED if walk else len(rows) * len(graph.classes) > MOST_RERUNS:
        most = SHORTLIST if walk else min(SHORTLIST, max(MOST_RERUNS // len(graph.classes), 2))
        rows = np.sort(rows[np.argsort(-_promise(trace, beliefs)[rows], kind="stable")[:most]])
    if len(rows) < len(every):
        meaning += (
            f" A shortlist is ranked: the {len(rows)} of the {len(every):,} nodes whose doubt, "
            "times their weight in their neighbours' averages, is largest."
        )
    now = float(doubt(beliefs).sum())
    gains = now - (_left_by_walk(walk, rows) if walk else _left_by_reruns(trace, rows))
    gains[np.abs(gains) < 1e-12] = 0
    order = np.argsort(-gains.round(9), kind="stable")
    rows, gains = rows[order], gains[order]
    if not len(rows):
        sentence = "No node is left to label."
    elif gains[0] <= 0:
        sentence = f"No label is expected to lower the number of mistakes, {fixed(now, 2)}."
    else:
        sentence = (
            f"Label {called(graph, rows[0])} next: the expected mistakes then fall "
            f"from {fixed(now, 2)} to {fixed(now - gains[0], 2)}."
        )
    return Ranking(rows, gains, now, sentence, meaning)


def doubt(beliefs: Floats) -> Floats:
    """The chance that each node's likeliest class is wrong, by its own belief."""
    return np.asarray(1 - beliefs.max(axis=1))


def _promise(trace: Trace, beliefs: Floats) -> Floats:
    """A quick guess at the gain: a node's doubt, for itself and for its part in each unknown neighbour's average."""
    edges, unknown = trace.graph.undirected, ~trace.graph.known
    totals: Floats = np.asarray(edges.sum(axis=1))
    return doubt(beliefs) * (1 + edges @ (unknown / np.where(totals > 0, totals, 1)))


def _left_by_walk(walk: Walk, rows: Ints) -> Floats:
    """Labelling v as c moves u's belief by h * (1[c] - P(v)), where h is the chance that u's walk meets v."""
    others = np.ascontiguousarray(walk.limit[~walk.graph.known].T)[:, None, :]
    size, left = others.shape[2], np.zeros(len(rows))
    at_once = max(_BLOCK // max(size, 1), 1)
    for first in range(0, len(rows), at_once):
        block = slice(first, first + at_once)
        meets, answers = walk.meetings(rows[block]), walk.limit[rows[block]].T
        moved = others - meets * answers[:, :, None]  # classes x v x u: what u believes by walks that miss v
        best = moved.max(axis=0)
        moved += meets
        left[block] = size - (answers * np.maximum(moved, best, out=moved).sum(axis=2)).sum(axis=0)
    return left


def _left_by_reruns(trace: Trace, rows: Ints) -> Floats:
    settings, beliefs, left = held(trace), trace.beliefs(), np.zeros(len(rows))
    for place, row in enumerate(rows.tolist()):
        for column in np.flatnonzero(beliefs[row] > 1e-9).tolist():
            after = rerun(trace, with_label(trace.graph, row, column), **settings)
            left[place] += beliefs[row, column] * doubt(after.beliefs()).sum()
    return left
