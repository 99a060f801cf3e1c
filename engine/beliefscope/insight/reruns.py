"""A run's method once more, with other nodes known."""

from typing import Any

import numpy as np

from beliefscope.core.graph import Graph
from beliefscope.core.runner import Runner
from beliefscope.core.trace import Trace
from beliefscope.learning.classifiers.choices import OWN_NODES


def runner(trace: Trace, graph: Graph, **changes: Any) -> Runner:
    """The same method and settings on the same nodes and edges. Nodes that a listed schedule lacks go last."""
    settings = {**trace.settings, **changes}
    if isinstance(listed := settings.get("schedule"), list):
        unknown = [graph.nodes[row] for row in np.flatnonzero(~graph.known)]
        settings["schedule"] = list(dict.fromkeys([*listed, *unknown]))
    return Runner(graph.replace(settings={}), type(trace.method), settings)


def rerun(trace: Trace, graph: Graph, **changes: Any) -> Trace:
    """`runner`, run to its end, with no history."""
    return Trace(runner(trace, graph, **changes), memory=0)


def held(trace: Trace) -> dict[str, Any]:
    """The settings that keep what the run learned, φ and ψ or its classifiers, whichever nodes are known."""
    method: Any = trace.method
    if "potential" in trace.settings:
        return {"priors": method.network.phi, "potential": method.potential, "agreement": None}
    if "training" in trace.settings and trace.settings["training"] in (None, OWN_NODES):
        return {"training": method.graph}
    return {}


def with_label(graph: Graph, row: int, column: int | None) -> Graph:
    """The graph with one node known to be of this class, or with None unknown."""
    known, truth = graph.known.copy(), graph.truth.copy()
    known[row] = column is not None
    truth[row] = truth[row] if column is None else column
    return graph.replace(known=known, truth=truth)
