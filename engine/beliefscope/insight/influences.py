"""Why a node has its class: which known nodes are responsible, and by how much.

In the relational classifier, a known node's share is the chance that a random walk meets it first. In any other
method, its influence is how far the belief in the predicted class falls when it is made unknown.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.explanation import fixed, percent
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.predictions import TIE, decide
from beliefscope.core.sparse import hops
from beliefscope.core.trace import Trace
from beliefscope.insight.reruns import held, rerun, with_label
from beliefscope.insight.walk import Walk, averages
from beliefscope.insight.words import called, listed, opening

NEAREST = 30
"""Known nodes whose influence is measured, by a run for each."""

type Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Why:
    """The known nodes behind one node's belief."""

    measure: str
    """What the values are: share or influence."""
    rows: Ints
    values: Floats
    """One for each of `rows`, the largest in size first."""
    belief: Floats
    """The belief that is explained."""
    sentence: str
    meaning: str
    """What the numbers are."""
    visits: Floats | None = None
    """How often a walk leaves each node, on average."""
    lost: float = 0.0
    """The chance that a walk along a directed graph never meets a known node."""

    @property
    def steps(self) -> float | None:
        """The mean number of steps of a walk."""
        return None if self.visits is None else float(self.visits.sum())


def influence(trace: Trace, node: object) -> dict[str, float]:
    """Each known node's share in this node, or its influence on it, the largest in size first.

    >>> import beliefscope as bs
    >>> shares = influence(bs.run(bs.sample("lecture")), "4")
    >>> {node: round(112 * share) for node, share in shares.items()}
    {'6': 45, '1': 44, '7': 12, '2': 11}
    """
    found = why(trace, node)
    return {trace.graph.nodes[row]: value for row, value in zip(found.rows, found.values.tolist(), strict=True)}


def why(trace: Trace, node: object, progress: Progress | None = None) -> Why:
    """`influence`, with its sentences. `progress` is called with the runs done and the runs in all."""
    row = trace.graph.row(node)
    return shares(Walk(trace), row) if averages(trace) else _influences(trace, row, progress)


def shares(walk: Walk, row: int) -> Why:
    graph, count = walk.graph, len(walk.graph.classes)
    stops, visits = walk.ends(row)
    rows = np.flatnonzero(graph.known & walk.reached[row])
    rows, values = largest_first(rows, stops[rows])
    lost = float(stops[~graph.known].sum())
    belief = np.bincount(graph.labels[rows], values, count) + lost / count
    meaning = "A known node's share is the chance that a random walk from this node meets it before any other."
    if graph.known[row]:
        sentence = f"{_is_known(graph, row)}, so it owes nothing to any other node."
    elif not walk.reached[row]:
        sentence = f"No walk from {called(graph, row)} can meet a known node, so it has no prediction."
    else:
        label = int(decide(belief[None])[0])
        source = "each" if label == UNKNOWN else f"known {graph.classes[label]} nodes"
        sentence = (
            f"{_verdict(graph, row, belief, label)}: at the limit, {percent(belief.max() - lost / count, 0)} "
            f"of its belief comes from {source}. {_largest(graph, rows, values)}"
        )
        if lost > TIE:
            sentence += f" {percent(lost, 0)} of walks never meet a known node, and count alike for every class."
    return Why("share", rows, values, belief, sentence, meaning, visits, lost)


def _influences(trace: Trace, row: int, progress: Progress | None) -> Why:
    graph, belief, label = trace.graph, trace.beliefs()[row], int(trace.predicted()[row])
    column = int(np.argmax(belief > belief.max() - TIE)) if label == UNKNOWN else label
    distance = hops(graph.undirected, np.array([row]))
    joined = np.flatnonzero(graph.known & (distance < (1 if graph.known[row] else np.inf)))
    rows = joined[np.argsort(distance[joined], kind="stable")][:NEAREST]
    settings, falls = held(trace), []
    for done, source in enumerate(rows.tolist(), start=1):
        falls.append(belief[column] - rerun(trace, with_label(graph, source, None), **settings).beliefs()[row, column])
        if progress:
            progress(done, len(rows))
    rows, values = largest_first(rows, np.array(falls))
    chance = f"P({graph.classes[column]})"
    learned = ", and nothing learned anew" if {"priors", "training"} & settings.keys() else ""
    meaning = (
        f"A known node's influence is how far this node's {chance} falls when the method runs again with that node "
        f"unknown{learned}. Influences need not add up."
    )
    if len(joined) > len(rows):
        meaning += f" These are the nearest {len(rows)} of the {len(joined):,} known nodes that have a path to it."
    verdict, now = _verdict(graph, row, belief, label), fixed(belief[column], 2)
    if graph.known[row]:
        sentence = f"{_is_known(graph, row)}. Were it unknown, its {chance} would be {fixed(1 - values[0], 2)}."
    elif not len(rows):
        rests = "it has no prediction" if label == UNKNOWN else f"its class, {graph.classes[label]}, comes from priors"
        sentence = f"No known node has a path to {called(graph, row)}, and {rests}."
    elif abs(values[0]) < 0.005:
        sentence = f"{verdict}, with {chance} = {now}. None of these known nodes alone moves that by 0.005."
    else:
        sentence = (
            f"{verdict}, with {chance} = {now}. {opening(graph, rows[0])} matters most: were it unknown, "
            f"that would {'fall' if values[0] > 0 else 'rise'} to {fixed(belief[column] - values[0], 2)}."
        )
    if trace.status in ("cycling", "capped"):
        sentence += " The run did not converge, so these are the beliefs at which each run stops."
    if trace.status == "sampled":
        meaning += " Each run is a sample, so a small influence may be chance."
    return Why("influence", rows, values, belief, sentence, meaning)


def largest_first(rows: Ints, values: Floats) -> tuple[Ints, Floats]:
    """By size. Values that differ only by rounding keep their rows' order."""
    order = np.argsort(-np.abs(values).round(10), kind="stable")
    return rows[order], values[order]


def _largest(graph: Graph, rows: Ints, values: Floats) -> str:
    first, *level = rows[values > values[0] - TIE].tolist()
    if not level:
        return f"{opening(graph, first)} has the largest share, {percent(values[0], 0)}."
    others = [called(graph, row) for row in level] if len(level) <= 2 else [f"{len(level):,} others"]
    return f"{listed([opening(graph, first), *others])} have the largest share, {percent(values[0], 0)} each."


def _is_known(graph: Graph, row: int) -> str:
    return f"{opening(graph, row)} is known to be {graph.classes[graph.truth[row]]}"


def _verdict(graph: Graph, row: int, belief: Floats, label: int) -> str:
    if label != UNKNOWN:
        return f"{opening(graph, row)} is classed as {graph.classes[label]}"
    second = np.sort(belief)[-2:][0]  # a run that stops a hair off a tie leaves the two a little apart
    tied = [name for name, value in zip(graph.classes, belief, strict=True) if value > second - TIE]
    return f"{opening(graph, row)} is tied between {listed(tied)}"
