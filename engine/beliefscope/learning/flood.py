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

_MOST_ITERATIONS = 30
_STILL = 0.01
_KEPT = 0.8  # of the most information so far


def cap_before_flood(graph: Graph, trial: Iterator[Floats]) -> tuple[int, str] | None:
    """The iteration whose labels say most, and a note, if a flood follows. `trial` yields from iteration 1 on."""
    chance = (len(graph.classes) - 1) ** 2 / max(graph.edge_count, 1)
    most, peak, kept, last = -1.0, 0, graph.labels, np.zeros(1)
    for number, beliefs in enumerate(islice(trial, _MOST_ITERATIONS), start=1):
        labels = decide(beliefs)
        information = _information(graph, labels)
        if information < _KEPT * most - chance:
            before, after = (np.bincount(one + 1, minlength=len(graph.classes) + 1)[1:] for one in (kept, labels))
            grown = np.argmax(after - before)
            return peak, (
                f"The run stops after iteration {peak}, before a flood: by iteration {number}, class "
                f"{graph.classes[grown]} would grow from {percent(before[grown] / len(graph), 0)} to "
                f"{percent(after[grown] / len(graph), 0)} of the nodes. Set the most iterations to see it."
            )
        if information > most:
            most, peak, kept = information, number, labels
        if np.abs(beliefs - last).max() < _STILL:
            break
        last = beliefs
    return None


def _information(graph: Graph, labels: Ints) -> float:
    shown = np.eye(len(graph.classes) + 1, len(graph.classes))[labels]
    pairs = shown.T @ (graph.undirected @ shown)
    pairs /= pairs.sum() or 1
    met, by_chance = pairs > 0, np.outer(pairs.sum(axis=0), pairs.sum(axis=0))
    return float(pairs[met] @ np.log(pairs[met] / by_chance[met]))
