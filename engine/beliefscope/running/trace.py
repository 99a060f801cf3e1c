"""The trace that users get: a recorded run that can also be asked why."""

from functools import cached_property

from beliefscope import insight
from beliefscope.core import trace


class Trace(trace.Trace):
    """Every iteration of one run. Make one with `run`."""

    def influence(self, node: object) -> dict[str, float]:
        """What each known node contributes to this node's class, by id, the largest in size first."""
        return insight.influence(self, node)

    def next_to_label(self) -> list[tuple[str, float]]:
        """The unknown nodes' ids, each with the gain from learning its class, the best first."""
        return insight.next_to_label(self)

    @cached_property
    def rate(self) -> float | None:
        """What an iteration multiplies the error by, or None if the run does not settle in that way."""
        return insight.rate(self)
