"""Collective classification, one update at a time."""

from beliefscope.build import from_arrays
from beliefscope.errors import InputError
from beliefscope.explanation import Explanation
from beliefscope.exports import to_networkx, to_pyvis
from beliefscope.graph import Graph
from beliefscope.loading import from_networkx, read
from beliefscope.runner import Iteration, iterate, solve
from beliefscope.samples import gallery, sample
from beliefscope.trace import Trace, run

__all__ = [
    "Explanation",
    "Graph",
    "InputError",
    "Iteration",
    "Trace",
    "from_arrays",
    "from_networkx",
    "gallery",
    "iterate",
    "read",
    "run",
    "sample",
    "solve",
    "to_networkx",
    "to_pyvis",
]
