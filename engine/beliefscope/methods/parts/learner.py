"""The defaults of a method that learns what a link means, and so could let one class flood the graph."""

from collections.abc import Iterator

from beliefscope.core.arrays import Floats
from beliefscope.core.method import Method
from beliefscope.core.options import DEFAULT_CAP
from beliefscope.learning.flood import cap_before_flood, until_still
from beliefscope.learning.start import GUESS, Start


class Learner(Method):
    """It may start from a first guess, and stops before a flood."""

    learned = False
    """Whether the model is learned. One that the user sets is run as set."""

    def start_from(self, start: Start | None) -> None:
        if start is not None and start.guess is not None:
            self.guess, self.chosen["start"] = start.guess, GUESS
            self.notes.append(start.note)

    def cap(self, trial: Iterator[Floats]) -> int | None:
        return self.before_flood(until_still(trial))

    def before_flood(self, trial: Iterator[Floats], latest: int = DEFAULT_CAP) -> int | None:
        flood = cap_before_flood(self.graph, trial) if self.learned else None
        if flood is None:
            return None
        cap = self.chosen["max_iterations"] = min(flood[0], latest)
        self.notes.append(
            f"The run stops after iteration {cap}, before a flood: {flood[1]}. Set the most iterations to see it."
        )
        return cap
