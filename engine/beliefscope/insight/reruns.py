"""A run's method once more, with other nodes known."""

from typing import Any

import numpy as np

from beliefscope.core.graph import Graph
from beliefscope.core.runner import Runner
from beliefscope.core.trace import Trace
from beliefscope.learning.classifiers.choices import OWN_NODES
from beliefscope.methods.parts.learner import Learner


def runner(trace: Trace, graph: Graph, hold_start: bool = False, **changes: Any) -> Runner:
    """The same method and settings on the same nodes and edges. Nodes that a listed schedule lacks go last."""
    settings = {**trace.method.settings, **changes}
    if isinstance(listed := settings.get("schedule"), list):
        unknown = [graph.nodes[row] for row in np.flatnonzero(~graph.known)]
        settings["schedule"] = list(dict.fromkeys([*listed, *unknown]))
    again = Runner(graph.replace(settings={}), type(trace.method), settings)
    if hold_start and isinstance(method := again.method, Learner):
        guess, method.learned = trace.method.guess, False
        method.guess = None if guess is None else np.where(trace.graph.known[:, None], method.prior, guess)
    return again


def rerun(trace: Trace, graph: Graph, **changes: Any) -> Trace:
    """`runner`, run to its end, with no history."""
    return Trace(runner(trace, graph, **changes), memory=0)


def held(trace: Trace) -> dict[str, Any]:
    """The settings that keep what the run learned and chose, such as φ, ψ and its start, whichever nodes are known."""
    method: Any = trace.method
    settings = method.chosen | {"hold_start": True}
    if "potential" in trace.settings:
        settings |= {"potential": method.potential, "agreement": None}
    if "priors" in trace.settings:
        settings |= {"priors": method.prior}
    elif "training" in trace.settings and trace.settings["training"] in (None, OWN_NODES) and method.graph.known.any():
        settings |= {"training": method.graph}
    return dict(settings)


def with_label(graph: Graph, row: int, column: int | None) -> Graph:
    """The graph with one node known to be of this class, or with None unknown."""
    known, truth = graph.known.copy(), graph.truth.copy()
    known[row] = column is not None
    truth[row] = truth[row] if column is None else column
    return graph.replace(known=known, truth=truth)
