"""Where a presenter's clicker stops in a run for which nobody has chosen stops."""

from collections.abc import Sequence

from beliefscope import Trace

_FEW_NODES = 6


def usual_stops(traces: Sequence[Trace]) -> list[dict[str, int]]:
    """The first few nodes, the first three iterations, the 10th and 100th of a long run, and the end."""
    per, last = len(traces[0].schedule), max(trace.steps for trace in traces)
    nodes = range(1, per if per <= _FEW_NODES else 4)
    later = [per * number for number in (10, 100) if per * number < 0.6 * last]
    steps = {min(step, last) for step in (0, *nodes, per, 2 * per, 3 * per, *later, last)}
    return [{"step": step} for step in sorted(steps)]
