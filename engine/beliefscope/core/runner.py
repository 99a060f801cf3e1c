"""Drives any method: one iteration after another, until the run ends."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from beliefscope import methods
from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.convergence import CycleWatch, largest_change, tie_margins
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.method import State, Update
from beliefscope.core.options import DEFAULT_CAP, resolve
from beliefscope.core.recycling import Recycler
from beliefscope.core.schedule import Schedule

Status = Literal["converged", "cycling", "capped", "solved"]

NEAR_LIMIT = 1e-4
"""A run that stops further than this from its limit ends with the limit itself."""

_ROUNDING = 1e-12  # a cycle that moves less than this is a fixed point


@dataclass(frozen=True)
class Iteration:
    """The state after an iteration. Number 0 is the start. Only the last has a status and predictions."""

    number: int
    state: State
    change: float = 0.0
    """The largest change in a belief, and once those are still in a message; or how many labels changed."""
    status: Status | None = None
    period: int | None = None
    predicted: Ints | None = None
    """Class indices, -1 for no prediction."""

    @property
    def beliefs(self) -> Floats:
        """Read-only, nodes x classes."""
        return self.state["beliefs"]


class Runner:
    """A method and a schedule on a graph. It can advance from any state, which is how a trace rewinds."""

    def __init__(self, graph: Graph, method: str | None, options: dict[str, Any]) -> None:
        if not isinstance(graph, Graph):
            raise InputError("A method runs on a Graph. Make one with read, from_networkx or from_arrays.")
        kind = methods.find(method or graph.settings.get("method", methods.DEFAULT))
        self.graph = graph
        self.settings = resolve(f"The method {kind.name}", kind.options, options, graph.settings)
        if not graph.classes:
            raise InputError("No node has a class. Mark some nodes, or name the column that holds the classes.")
        self.schedule = Schedule(graph, self.settings.get("schedule", "in-order"), self.settings.get("seed", 0))
        self.method = kind(graph.replace(truth=graph.labels), self.settings)
        self._sweep: Update | None = None

    def start(self) -> State:
        return _frozen(self.method.start())

    def advance(self, old: State, number: int, empty_like: Callable[[Any], Any] = np.empty_like) -> State:
        """The state after iteration `number`, from the state before it."""
        sweep = self._sweep or self.method.sweep(self.schedule.order(number), self.schedule.simultaneous)
        self._sweep = None if self.schedule.random else sweep
        rewritten = self.method.rewrites
        new = {key: empty_like(values) if key in rewritten else values.copy("K") for key, values in old.items()}
        sweep(old if self.schedule.simultaneous or rewritten else new, new)
        return _frozen(new)

    def __iter__(self) -> Iterator[Iteration]:
        method, state = self.method, self.start()
        given_cap = self.settings.get("max_iterations")
        cap = DEFAULT_CAP if given_cap is None else given_cap
        still = not method.iterates or not len(self.schedule)
        if still or cap == 0:
            yield Iteration(0, state, 0, "converged" if still else "capped", None, method.predict(state["beliefs"]))
            return
        yield Iteration(0, state)
        watch = CycleWatch(len(self.graph), method.hard)
        watch.period(state)
        change, recycler = np.inf, Recycler()
        for number in range(1, cap + 1):
            old, last_change = state, change
            state = self.advance(old, number, recycler.empty_like)
            change = largest_change(old, state, method.hard, self.settings.get("tolerance", 0))
            converged = change == 0 or (not method.hard and change < self.settings["tolerance"])
            period = None if converged or self.schedule.random else watch.period(state)
            if period and change < _ROUNDING:
                converged, period = True, None
            if converged or period or number == cap:
                status: Status = "converged" if converged else "cycling" if period else "capped"
                last = Iteration(number, state, change, status, period)
                yield from self._ending(last, old["beliefs"], change / last_change, may_solve=given_cap is None)
                return
            del old
            yield Iteration(number, state, change)

    def _ending(self, last: Iteration, before: Floats, rate: float, may_solve: bool) -> Iterator[Iteration]:
        """The last iteration with its predictions, then the solved limit if the run fell short of it."""
        method, beliefs = self.method, last.beliefs
        converged = last.status == "converged"
        settled = last.status != "cycling" and not method.hard and last.change < NEAR_LIMIT
        try:
            limit = method.limit(beliefs) if may_solve or settled else None
        except InputError as error:
            limit = None
            method.notes.append(str(error))
        gap = np.inf if limit is None else float(np.abs(limit - beliefs).max())
        if limit is not None and may_solve and (gap > NEAR_LIMIT or not converged):
            yield Iteration(last.number, last.state, last.change)
            yield Iteration(last.number + 1, _frozen({"beliefs": limit}), gap, "solved", None, method.predict(limit))
            return
        if limit is not None and gap <= NEAR_LIMIT:
            predicted = method.predict(limit)
        elif settled:
            predicted = method.predict(beliefs, tie_margins(before, beliefs, rate))
        else:
            predicted = method.predict(beliefs)
        yield Iteration(last.number, last.state, last.change, last.status, last.period, predicted)


def _frozen(state: State) -> State:
    for values in state.values():
        values.flags.writeable = False
    return state


def iterate(graph: Graph, method: str | None = None, **options: Any) -> Iterator[Iteration]:
    """The start state, then each iteration, computed only when asked for.

    >>> from beliefscope import sample
    >>> run = iterate(sample("lecture"), "relational")
    >>> start, first = next(run), next(run)
    >>> first.beliefs[2].round(2).tolist()
    [0.17, 0.83]
    """
    return iter(Runner(graph, method, options))


def solve(graph: Graph, method: str | None = None, **options: Any) -> Floats:
    """The final beliefs, by the fastest way, with no history."""
    runner = Runner(graph, method, options)
    beliefs = runner.method.limit() if runner.settings.get("max_iterations") is None else None
    if beliefs is None:
        for iteration in runner:
            beliefs = iteration.beliefs
    assert beliefs is not None
    return beliefs
