"""A recorded run, with random access to any iteration or step."""

import threading
from collections.abc import Callable
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.errors import InputError
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import UNKNOWN
from beliefscope.core.history import Checkpoints, Trail
from beliefscope.core.method import Findings, Status
from beliefscope.core.predictions import ById, Score, score
from beliefscope.core.runner import Iteration, Runner
from beliefscope.core.state import Moment, State

if TYPE_CHECKING:
    import pandas as pd

MEMORY = 256 * 2**20
"""The bytes of history that a trace keeps by default. What does not fit is recomputed when asked for."""
MOST_HISTORY_BELIEFS = 10_000_000
"""Frames x nodes x classes in a table: about 200 MB of CSV."""


class Trace:
    """Every iteration of one run. Make one with `run`."""

    def __init__(
        self, runner: Runner, memory: int = MEMORY, progress: Callable[[Iteration], None] | None = None
    ) -> None:
        self.graph = runner.graph
        self.method = runner.method
        self.settings = runner.settings
        self.schedule = runner.schedule
        self.changes: list[float] = []
        """`Iteration.change` for each iteration, from 0."""
        self.seconds = 0.0
        """The time that `run` took, training included."""
        self._runner = runner
        self._trail = Trail(memory // 4)
        self._recent: Moment | None = None
        self._lock = threading.RLock()
        for iteration in runner:
            if iteration.number == 0:
                if len(iteration.state) > 1:
                    self._beliefs, self._states = Checkpoints(memory // 2), Checkpoints(memory // 4)
                else:
                    self._beliefs = self._states = Checkpoints(memory * 3 // 4)
            self._beliefs.add(iteration.number, {"beliefs": iteration.beliefs})
            if self._states is not self._beliefs:
                self._states.add(iteration.number, iteration.state)
            self.changes.append(iteration.change)
            if progress:
                progress(iteration)
        assert iteration.status is not None
        assert iteration.predicted is not None
        self.iterations = iteration.number
        """How many iterations ran. A solved frame counts as one."""
        self.status: Status = iteration.status
        self.period = iteration.period
        self._final, self._predicted = iteration.beliefs, iteration.predicted

    def __repr__(self) -> str:
        return f"<Trace: {self.method.name}, {self.outcome}>"

    def _repr_html_(self) -> str:
        from beliefscope.core.display import trace_html

        return trace_html(self)

    @property
    def outcome(self) -> str:
        """Why the run ended, in words."""
        count = self.iterations - (self.status == "solved")
        after = f"after {count} {self.method.unit}{'' if count == 1 else 's'}"
        return {
            "converged": f"converged {after}" if count else "no iteration needed",
            "cycling": f"cycling with period {self.period} {after}",
            "capped": f"stopped at the cap {after}",
            "sampled": f"sampled for {count} iteration{'s' * (count != 1)}",
            "finished": f"finished {after}",
            "solved": f"limit solved directly {after}",
        }[self.status]

    @cached_property
    def notes(self) -> list[str]:
        """What the method wants the user to know."""
        why = self.method.undecided_notes(self._predicted, self.status == "capped") if self.undecided else []
        return self.method.notes + self._findings.notes + why

    @cached_property
    def _findings(self) -> Findings:
        return self.method.findings(self)

    @property
    def findings(self) -> dict[str, Any]:
        """What the method found beside its beliefs, such as their error or a labelling's score."""
        return self._findings.values

    @property
    def gist(self) -> str:
        """The findings in one short sentence, or nothing."""
        return self._findings.gist

    def phase(self, iteration: int | None = None) -> str:
        """The title of the phase that an iteration belongs to, if the method has phases."""
        return self.method.phases[self._runner.phase(self._checked(iteration))].title

    @property
    def steps(self) -> int:
        """How many single-node updates ran. A solved frame counts as one."""
        solved = self.status == "solved"
        return (self.iterations - solved) * len(self.schedule) + solved

    @property
    def kept(self) -> list[int]:
        """The iterations whose beliefs are in memory."""
        return sorted({*self._beliefs.states, self.iterations})

    def beliefs(self, iteration: int | None = None) -> Floats:
        """Read-only, nodes x classes: after an iteration (0 is the start), or at the end."""
        number = self._checked(iteration)
        if number == self.iterations:
            return self._final
        with self._lock:
            state = self._beliefs.states.get(number) or self._at_hand().get(number)
            return (state or self.moment(number).after)["beliefs"]

    def beliefs_at_step(self, step: int) -> Floats:
        """The beliefs after this many single-node updates."""
        if not isinstance(step, Integral) or not 0 <= step <= self.steps:
            raise InputError(f"The run has steps 0 to {self.steps}, not {step}.")
        if step == self.steps:
            return self._final
        whole, part = divmod(step, len(self.schedule))
        if not part:
            return self.beliefs(whole)
        after, done = self.beliefs(whole + 1), self.schedule.order(whole + 1)[:part]
        beliefs = self.beliefs(whole).copy()
        beliefs[done] = after[done]
        return beliefs

    def predicted(self, iteration: int | None = None) -> Ints:
        """Each node's predicted class index, or -1 for a tie or no evidence."""
        number = self._checked(iteration)
        return self._predicted if number == self.iterations else self.method.predict(self.beliefs(number))

    @cached_property
    def predictions(self) -> ById[str | None]:
        """Each node's final class, or None."""
        names = (*self.graph.classes, None)
        return ById(zip(self.graph.nodes, map(names.__getitem__, self._predicted.tolist()), strict=True))

    @property
    def undecided(self) -> int:
        """How many nodes end with no prediction."""
        return int(np.count_nonzero(self._predicted == UNKNOWN))

    @cached_property
    def score(self) -> Score:
        return score(self.graph, self._predicted)

    @property
    def accuracy(self) -> float | None:
        """The share of hidden true classes that were predicted, or None if there are none."""
        return self.score.accuracy

    def explain(self, node: object, iteration: int | None = None) -> Explanation:
        """The arithmetic behind a node's belief after an iteration, by default the last."""
        return self.explain_row(self.graph.row(node), self.moment(iteration))

    def explain_row(self, row: int, moment: Moment) -> Explanation:
        """`explain`, for callers that ask about many nodes of one iteration."""
        graph = self.graph
        if not (graph.known[row] and self.method.clamped):
            return self.method.explain(row, moment)
        sentence = f"Node {graph.name(row)} is known to be {graph.classes[graph.truth[row]]}, so it never changes."
        return Explanation(sentence, "given", graph.classes, moment.after["beliefs"][row].tolist())

    def moment(self, iteration: int | None = None) -> Moment:
        """The states on either side of an iteration, recomputed from a checkpoint if need be."""
        number = self._checked(iteration)
        if self.status == "solved" and number == self.iterations:
            return Moment(number, {"beliefs": self._final}, {"beliefs": self._final}, None, solved=True)
        with self._lock:
            if self._recent is None or self._recent.iteration != number:
                after = self._at_hand().get(number)
                before = self._state(max(number - 1, 0))
                after = after or (self._runner.advance(before, number) if number else before)
                rank = self._runner.rank(number) if number else None
                self._recent = Moment(number, before, after, rank, self._runner.phase(number))
            return self._recent

    def frames(self) -> range:
        """Every iteration's number, for a table of the whole history. One that would be too large is refused."""
        count = (self.iterations + 1) * self._final.size
        if count > MOST_HISTORY_BELIEFS:
            raise InputError(
                f"This history holds {count:,} beliefs, and the limit for a table is {MOST_HISTORY_BELIEFS:,}. "
                "Take the predictions instead, or run fewer iterations."
            )
        return range(self.iterations + 1)

    def to_pandas(self) -> pd.DataFrame:
        """The history: a row for each iteration and node, and a column for each class."""
        import pandas as pd

        numbers = self.frames()
        index = pd.MultiIndex.from_product([numbers, self.graph.nodes], names=["iteration", "node"])
        beliefs = np.concatenate([self.beliefs(number) for number in numbers])
        return pd.DataFrame(beliefs, index=index, columns=list(self.graph.classes))

    def _at_hand(self) -> dict[int, State]:
        """The full states that are in memory."""
        states = self._states.states | self._trail.states
        if self._recent:
            states[max(self._recent.iteration - 1, 0)] = self._recent.before
            states[self._recent.iteration] = self._recent.after
        return states

    def _state(self, number: int) -> State:
        """A full state, from the nearest earlier one at hand. It drops the recent moment to save memory."""
        at = max((kept for kept in self._at_hand() if kept <= number), default=0)
        state, self._recent = self._at_hand().get(at), None
        state = state or self._runner.start()
        for later in range(at + 1, number + 1):
            state = self._runner.advance(state, later)
            self._trail.add(later, state, number)
        return state

    def _checked(self, iteration: int | None) -> int:
        if iteration is None:
            return self.iterations
        if not isinstance(iteration, Integral) or not 0 <= iteration <= self.iterations:
            raise InputError(f"The run has iterations 0 to {self.iterations}, not {iteration}.")
        return int(iteration)
