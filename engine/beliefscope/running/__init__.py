"""`run`, `iterate` and `solve`: a graph, and a method's name or anyone's rule."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from numbers import Real
from typing import Any

import numpy as np

from beliefscope import methods
from beliefscope.core.arrays import Floats
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.runner import Iteration, Runner
from beliefscope.core.trace import MEMORY
from beliefscope.learning.classifiers.choices import OWN_NODES
from beliefscope.methods import Rule
from beliefscope.methods.comparison import taken_by
from beliefscope.running.trace import Trace
from beliefscope.samples import gallery, sample


def run(
    graph: Graph,
    method: Rule | None = None,
    *,
    memory: int = MEMORY,
    progress: Callable[[Iteration], None] | None = None,
    **options: Any,
) -> Trace:
    """Run a method to its end and record it. `progress` is called with each iteration.

    `method` is a name, or a function of one node. With a function, `message=` may be a second one.

    >>> from beliefscope import sample
    >>> trace = run(sample("lecture"), "relational")
    >>> trace.status, trace.predictions["4"]
    ('converged', 'green')
    >>> run(sample("lecture"), lambda node: sum(u.belief for u in node.neighbours)).predictions["4"]
    'green'
    """
    if not isinstance(memory, Real) or not 0 <= memory < np.inf:
        raise InputError(f"The memory must be a number of bytes, 0 or more, not {memory}.")
    began = time.perf_counter()
    trace = Trace(runner(graph, method, **options), int(memory), progress)
    trace.seconds = time.perf_counter() - began
    return trace


def run_each(graph: Graph, names: Iterable[Rule], settings: Mapping[str, Any]) -> list[Trace]:
    """Run each method with the settings that it takes."""
    return [run(graph, name, **taken_by(name, settings)) for name in names]


def iterate(graph: Graph, method: Rule | None = None, **options: Any) -> Iterator[Iteration]:
    """The start state, then each iteration, computed only when asked for.

    >>> from beliefscope import sample
    >>> run = iterate(sample("lecture"), "relational")
    >>> start, first = next(run), next(run)
    >>> first.beliefs[2].round(2).tolist()
    [0.17, 0.83]
    """
    return iter(runner(graph, method, **options))


def solve(graph: Graph, method: Rule | None = None, **options: Any) -> Floats:
    """The final beliefs, by the fastest way, with no history."""
    found = runner(graph, method, **options)
    limit = found.method.limit() if found.settings.get("max_iterations") is None else None
    return deque(found, maxlen=1)[0].beliefs if limit is None else limit


def runner(graph: Graph, method: Rule | None, message: Callable[..., Any] | None = None, **options: Any) -> Runner:
    """A method set up on a graph. Without one, it is the sample's own, or the default."""
    if not isinstance(graph, Graph):
        raise InputError("A method runs on a Graph. Make one with read, from_networkx or from_arrays.")
    return Runner(
        graph, methods.find(method or graph.settings.get("method", methods.DEFAULT), message), options, _training
    )


def _training(name: str) -> Graph | str:
    """The sample to learn from. A setting can come from a link or a file, so it never starts a download."""
    if name in gallery() and not gallery()[name].downloaded:
        raise InputError(f"The training sample '{name}' is not downloaded yet. Open it once first.")
    return name if name == OWN_NODES else sample(name)
