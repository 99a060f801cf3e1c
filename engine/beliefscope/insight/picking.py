"""Ways to pick the next node, where true classes are hidden and each pick reveals one."""

from collections.abc import Iterator

import numpy as np

from beliefscope.core.arrays import Bools
from beliefscope.core.errors import InputError
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.trace import Trace
from beliefscope.insight.ranking import doubt, rank
from beliefscope.insight.reruns import rerun, with_label
from beliefscope.insight.walk import averages

WAYS = {"gain": "By gain", "doubt": "By doubt", "random": "At random"}


def hidden(graph: Graph) -> Bools:
    """The nodes that have a true class to reveal."""
    return np.asarray(~graph.known & (graph.truth != UNKNOWN))


def revealed(graph: Graph, row: int) -> Graph:
    return with_label(graph, row, int(graph.truth[row]))


def picks(trace: Trace, way: str, seed: int = 0) -> Iterator[tuple[str, float]]:
    """Each pick in turn, with the accuracy on the nodes that are still hidden. The last node is never picked."""
    if way not in WAYS:
        raise InputError(f"Nodes are picked by {', '.join(WAYS)}, not by '{way}'.")
    random = np.random.default_rng(seed)
    solved = averages(trace) and trace.settings["max_iterations"] is None and not trace.settings["carry"]
    shortcut = {"tolerance": 0.1} if solved else {}  # a run that stops early ends with its limit
    while len(rows := np.flatnonzero(hidden(trace.graph))) > 1:
        if way == "gain":
            row = rank(trace, hidden(trace.graph)).rows[0]
        elif way == "doubt":
            doubts = doubt(trace.beliefs()[rows])
            row = random.choice(rows[doubts > doubts.max() - 1e-9])
        else:
            row = random.choice(rows)
        trace = rerun(trace, revealed(trace.graph, row), **shortcut)
        assert trace.accuracy is not None
        yield trace.graph.nodes[row], trace.accuracy
