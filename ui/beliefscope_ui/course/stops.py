"""Where a presenter's clicker stops in a run."""

from collections.abc import Sequence
from typing import Any

from beliefscope import Trace
from beliefscope_ui.course.model import Stop


def placed_stops(stops: Sequence[Stop], traces: Sequence[Trace]) -> list[dict[str, Any]]:
    """The stops in the order of these runs' steps, as the player takes them."""
    per, last = len(traces[0].schedule), max(trace.steps for trace in traces)
    placed: list[dict[str, Any]] = []
    for stop in stops:
        step = min(stop.step if stop.iteration is None else stop.iteration * per, last)
        if (entry := {"step": step, "say": stop.say, "ask": stop.ask, "view": stop.view}) not in placed:
            placed.append(entry)
    return sorted(placed, key=lambda entry: entry["step"])
