"""A run, in words."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from beliefscope import Trace
from beliefscope.core.explanation import percent
from beliefscope.core.predictions import Score, score

_MOST_NAMED, _MOST_LETTERS = 12, 80


def titles(traces: Sequence[Trace]) -> list[str]:
    """A name for each run. Runs of one method are told apart by the settings that differ, or else by number."""
    names = [", ".join([trace.method.title, *_differences(trace, traces)]) for trace in traces]
    return [f"{name} ({at + 1})" if names.count(name) > 1 else name for at, name in enumerate(names)]


def _differences(trace: Trace, traces: Sequence[Trace]) -> list[str]:
    twins = [other.settings for other in traces if other.method.title == trace.method.title]
    return [
        f"{option.label.lower()} {value}"
        for option in trace.method.options
        if isinstance(value := trace.settings.get(option.name), str | int | float)
        and any(repr(twin.get(option.name)) != repr(value) for twin in twins)
    ]


def describe(trace: Trace, title: str) -> dict[str, Any]:
    """What the player says about a run as a whole."""
    method = trace.method
    return {
        "title": title,
        "formula": method.formula,
        "source": getattr(method, "source", ""),
        "pseudocode": method.pseudocode,
        "iterations": trace.iterations,
        "unit": method.unit,
        "status": trace.status,
        "outcome": f"{trace.outcome.capitalize()}.",
        "result": result(trace),
        "score": "" if trace.accuracy is None else f"{percent(trace.accuracy, 0)} right",
        "changes": [_phase(trace, number) + _change(trace, number) for number in range(trace.iterations + 1)],
        "opening": _opening_line(trace),
        "closing": _closing_lines(trace),
        "simultaneous": trace.schedule.simultaneous,
    }


def result(trace: Trace) -> str:
    """The unknown nodes by class, if they are few; what else the method found; and the score."""
    graph, predicted = trace.graph, trace.predicted()
    unknown = np.flatnonzero(~graph.known)
    parts = []
    if 0 < len(unknown) <= _MOST_NAMED and sum(map(len, [*map(graph.name, unknown), *graph.classes])) <= _MOST_LETTERS:
        groups = [
            f"{'class ' * name.isdigit()}{name}: {_listed([graph.name(row) for row in rows])}"
            for label, name in [*enumerate(graph.classes), (-1, "undecided")]
            if len(rows := unknown[predicted[unknown] == label])
        ]
        parts.append("; ".join(groups) + ".")
    elif trace.undecided:
        parts.append(f"No prediction for {trace.undecided:,} of the {len(unknown):,} unknown nodes.")
    if trace.gist:
        parts.append(trace.gist)
    if trace.accuracy is not None:
        parts.append(f"Score: {_right(trace.score)}.")
    return " ".join(parts)


def _listed(names: list[str]) -> str:
    """A lone number would pass for a count."""
    return f"node {names[0]}" if len(names) == 1 and names[0].isdigit() else ", ".join(names)


def _right(scored: Score) -> str:
    return f"{scored.correct:,} of {scored.scored:,} right ({percent(scored.correct / scored.scored)})"


def _opening_line(trace: Trace) -> int:
    """The line of pseudocode that gave the unknown nodes their start."""
    order = trace.schedule.order(0)
    return (trace.explain_row(int(order[0]), trace.moment(0)).line or 0) if len(order) else 0


def _closing_lines(trace: Trace) -> dict[int, int]:
    """The line of pseudocode that an iteration ends on, where that is not the last."""
    lines = {phase.title: phase.line for phase in trace.method.phases}
    return {at: line for at in range(1, trace.iterations + 1) if (line := lines[trace.phase(at)]) is not None}


def _phase(trace: Trace, number: int) -> str:
    return f"{trace.phase(number)}. " if number and trace.phase(number) else ""


def _change(trace: Trace, number: int) -> str:
    change = trace.changes[number]
    if not trace.iterations and trace.undecided == len(trace.schedule) > 0:
        return " ".join([trace.method.summary, *trace.notes[-1:]])  # which says why no node has a prediction
    if number == 0:
        start = score(trace.graph, trace.predicted(0))
        return trace.method.summary + (
            f" It starts with {_right(start)}." if start.correct and trace.iterations else ""
        )
    if trace.status == "solved" and number == trace.iterations:
        return "The updates had not yet arrived, so this frame is their limit, solved directly."
    if trace.method.hard:
        return (
            f"{change:,.0f} labels changed." if change > 1 else "One label changed." if change else "No label changed."
        )
    size = re.sub(r"(.+)e(-?)\+?0*(.+)", r"$\1\\times10^{\2\3}$", f"{change:.2g}")
    return f"The largest change in this {trace.method.unit} was {size}." if change else "Nothing changed."
