"""Stops a run before one class floods the graph.

Neighbours agree best of all when every node has the same label, so a run can drift there. A node's label then says
nothing of its neighbour's. That is measured without any true class, as the mutual information of an edge's two ends.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.explanation import percent
from beliefscope.core.graph import Graph
from beliefscope.core.predictions import decide

_MOST_ITERATIONS, _STILL = 30, 0.01
_FEWEST_UNKNOWN = 20  # with fewer, one class may well have them all
_KEPT = 0.8  # of the most information so far


def cap_before_flood(graph: Graph, trial: Iterator[Floats]) -> tuple[int, str] | None:
    """The iteration whose labels say most, and what would follow, if that is a flood. `trial` starts at iteration 1."""
    if np.count_nonzero(~graph.known) < _FEWEST_UNKNOWN:
        return None
    chance = (len(graph.classes) - 1) ** 2 / max(graph.edge_count, 1)
    most, peak, kept = -1.0, 0, graph.labels
    for number, labels in enumerate(map(decide, trial), start=1):
        information = _information(graph, labels)
        if information > most:
            most, peak, kept = information, number, labels
        elif information < _KEPT * most - chance:
            before, after = (np.bincount(one + 1, minlength=len(graph.classes) + 1)[1:] for one in (kept, labels))
            grown = np.argmax(after - before)
            shares = " to ".join(percent(sizes[grown] / len(graph), 0) for sizes in (before, after))
            return peak, f"by iteration {number}, class {graph.classes[grown]} would grow from {shares} of the nodes"
    return None


def until_still(trial: Iterator[Floats]) -> Iterator[Floats]:
    """As much of a trial as shows where it is heading."""
    last = np.zeros(1)
    for beliefs in islice(trial, _MOST_ITERATIONS):
        yield beliefs
        if np.abs(beliefs - last).max() < _STILL:
            return
        last = beliefs


def _information(graph: Graph, labels: Ints) -> float:
    shown = np.eye(len(graph.classes) + 1, len(graph.classes))[labels]
    pairs = shown.T @ (graph.undirected @ shown)
    pairs /= pairs.sum() or 1
    met, by_chance = pairs > 0, np.outer(pairs.sum(axis=0), pairs.sum(axis=0))
    return float(pairs[met] @ np.log(pairs[met] / by_chance[met]))
