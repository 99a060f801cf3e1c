"""The defaults of a method that learns what a link means, and so could let one class flood the graph."""

from collections.abc import Iterator

from beliefscope.core.arrays import Floats
from beliefscope.core.method import Method
from beliefscope.learning.flood import cap_before_flood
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
        flood = cap_before_flood(self.graph, trial) if self.learned else None
        if flood is None:
            return None
        self.chosen["max_iterations"], note = flood
        self.notes.append(note)
        return flood[0]
