"""Drives any method: one iteration after another, until the run ends."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, count
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.blocks.sweep import Sweep
from beliefscope.core.convergence import NEAR_LIMIT, Watch
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.method import Method, Status
from beliefscope.core.node import update
from beliefscope.core.options import DEFAULT_CAP, resolve
from beliefscope.core.schedule import Schedule, ranks
from beliefscope.core.state import Moment, State

_PAST_THE_CAP = 20
_BYTES_AHEAD = 2**25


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

    def __init__(
        self, graph: Graph, kind: type[Method], options: Mapping[str, Any], opened: Callable[[str], Any] = str
    ) -> None:
        """`opened` gives the method the graph that an option names. The run's own settings keep the name."""
        self.graph = graph
        settings = resolve(f"The method {kind.name}", kind.options, options, graph.settings)
        if not graph.classes:
            raise InputError("No node has a class. Mark some nodes, or name the column that holds the classes.")
        self.schedule = Schedule(graph, settings.get("schedule", kind.schedule), settings.get("seed", 0), kind.clamped)
        graphs = [option.name for option in kind.options if option.kind == "graph"]
        named = {name: opened(settings[name]) for name in graphs if isinstance(settings[name], str)}
        self.method = kind(graph.replace(truth=graph.labels), settings | named)
        self.settings = settings
        self._sweeps: dict[tuple[int, int], Sweep] = {}  # the latest, by its order's iteration and its phase
        self._lengths = [phase.length for phase in self.method.phases[:-1]]
        self._rank: Ints | None = None
        self._unsolvable = False
        self._marks: dict[int, int] = {}
        self._ahead: dict[int, State] = {}
        if kind.in_blocks and self.method.message:  # the first blocks decide where the start's messages lie
            self._sweeps[1, 0] = Sweep(self.method, self.schedule.order(1), Moment(1, {}, {}, self.rank(1)))

    def start(self) -> State:
        return _frozen(self.method.start())

    def rank(self, number: int) -> Ints | None:
        """Each node's place in the order of an iteration, if they take turns."""
        if self.schedule.simultaneous:
            return None
        if self._rank is None or self.schedule.random:
            self._rank = ranks(self.schedule.order(number), len(self.graph))
        return self._rank

    def phase(self, number: int) -> int:
        """The phase that an iteration belongs to. The run notes how long each took to come to rest."""
        return sum(end < number for end in accumulate(np.inf if length is None else length for length in self._lengths))

    def advance(self, old: State, number: int) -> State:
        """The state after iteration `number`, from the state before it."""
        phase = self.phase(number)
        moment = Moment(number, old, self.method.next_state(old), self.rank(number), phase)
        if self.method.in_blocks:
            key = number if self.schedule.random else 1, phase
            sweep = self._sweeps.get(key) or Sweep(self.method, self.schedule.order(number), moment)
            self._sweeps = {key: sweep}
            sweep(moment)
        else:
            self._node_by_node(moment)
        self.method.complete(moment)
        return _frozen(moment.after)

    def _node_by_node(self, moment: Moment) -> None:
        """Such a rule may be any Python at all, so a replay is checked against the first time."""
        with np.errstate(all="ignore"):  # what it gives is checked, which says more than numpy's warnings
            for row in self.schedule.order(moment.iteration).tolist():
                update(self.method, moment, row)
        mark = zlib.crc32(moment.after["beliefs"].data)
        if self._marks.setdefault(moment.iteration, mark) != mark:
            raise InputError(
                f"The rule gave other beliefs when iteration {moment.iteration} was replayed. It must depend only on "
                "its node: draw random numbers from node.random, and keep nothing from one call to the next."
            )

    def __iter__(self) -> Iterator[Iteration]:
        method, state = self.method, self.start()
        given_cap = self.settings.get("max_iterations")
        still = not method.iterates or not len(self.schedule)
        cap = self._default_cap if given_cap is None and not still else given_cap or 0
        if still or cap == 0:
            status = "converged" if still and method.ends_as == "capped" else method.ends_as
            yield Iteration(0, state, 0, status, None, method.conclude(state, method.predict(state["beliefs"])))
            return
        yield Iteration(0, state)
        watch = Watch(method, state, self.settings.get("tolerance", 0), repeats=not self.schedule.random)
        for number in range(1, cap + 1):
            state = self._ahead.pop(number, {}) or self.advance(state, number)
            watch.see(state)
            phase = self.phase(number)
            if phase < len(self._lengths) or method.ends_as != "capped":
                if watch.still and phase < len(self._lengths) and self._lengths[phase] is None:
                    self._lengths[phase] = number - sum(filter(None, self._lengths[:phase]))
                watch.still, watch.period = False, None
            ends = watch.period or number == cap
            wanted = watch.still or (ends and (given_cap is None or watch.settled))
            limit = self._limit(state["beliefs"]) if wanted else None
            converged = watch.still and (limit is not None or watch.stays(self._later(state, number, cap)))
            if converged or ends:
                status = "converged" if converged else "cycling" if watch.period else method.ends_as
                last = Iteration(number, state, watch.change, status, watch.period)
                yield from self._ending(last, watch, limit, may_solve=given_cap is None or number < cap)
                return
            yield Iteration(number, state, watch.change)

    @cached_property
    def _default_cap(self) -> int:
        cap = self.method.cap(self._trial())
        return DEFAULT_CAP * sum(phase.length is None for phase in self.method.phases) if cap is None else cap

    def _trial(self) -> Iterator[Floats]:
        """The run's beliefs, ahead of time. The first states are kept, so as not to compute them twice."""
        state = self.start()
        for number in count(1):
            state = self.advance(state, number)
            if number * sum(values.nbytes for values in state.values()) < _BYTES_AHEAD:
                self._ahead[number] = state
            yield state["beliefs"]

    def _ending(self, last: Iteration, watch: Watch, limit: Floats | None, may_solve: bool) -> Iterator[Iteration]:
        """The last iteration with its predictions, then the solved limit if the run fell short of it."""
        predict = self.method.predict
        if limit is None:
            yield replace(last, predicted=self.method.conclude(last.state, predict(last.beliefs, watch.tie_margins())))
            return
        gap = float(np.abs(limit - last.beliefs).max())
        if may_solve and (gap > NEAR_LIMIT or last.status != "converged"):
            yield Iteration(last.number, last.state, last.change)
            yield Iteration(last.number + 1, _frozen({"beliefs": limit}), gap, "solved", None, predict(limit))
        elif gap > NEAR_LIMIT:
            yield replace(last, status="capped", predicted=predict(last.beliefs, watch.tie_margins()))
        else:
            yield replace(last, predicted=predict(limit))

    def _later(self, state: State, number: int, cap: int) -> Iterator[Floats]:
        """The beliefs that would follow, up to a little past the cap."""
        for later in range(number + 1, cap + _PAST_THE_CAP):
            state = self.advance(state, later)
            yield state["beliefs"]

    def _limit(self, beliefs: Floats) -> Floats | None:
        """The limit, if the method can solve for it. It is tried once."""
        if self._unsolvable:
            return None
        try:
            return self.method.limit(beliefs)
        except InputError as error:
            self._unsolvable = True
            self.method.notes.append(str(error))
            return None


def _frozen(state: State) -> State:
    for values in state.values():
        values.flags.writeable = False
    return state
