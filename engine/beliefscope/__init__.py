"""Collective classification, one update at a time."""

from beliefscope.core.build import from_arrays, from_edge_index
from beliefscope.core.errors import InputError
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import Graph
from beliefscope.core.reductions import product, total
from beliefscope.core.runner import Iteration
from beliefscope.exports import to_networkx, to_pyvis
from beliefscope.practice.checking import check
from beliefscope.running import iterate, run, solve
from beliefscope.running.trace import Trace
from beliefscope.samples import gallery, sample
from beliefscope.samples.loading import from_networkx, read

__all__ = [
    "Explanation",
    "Graph",
    "InputError",
    "Iteration",
    "Trace",
    "check",
    "from_arrays",
    "from_edge_index",
    "from_networkx",
    "gallery",
    "iterate",
    "product",
    "read",
    "run",
    "sample",
    "solve",
    "to_networkx",
    "to_pyvis",
    "total",
]
