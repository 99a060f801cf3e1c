"""What came of the runs: notes, scores, confusion matrices and charts."""

from collections.abc import Iterator, Sequence

import numpy as np

from beliefscope import Trace
from beliefscope.core.explanation import percent
from beliefscope.core.palette import colours
from beliefscope_ui.desk import tables
from beliefscope_ui.desk.controls import Control, chart, notes, row, table, words
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Part
from beliefscope_ui.desk.parts.showing import fold

_MOST_CLASSES = 50


def _comparison(traces: Sequence[Trace]) -> tables.Table:
    head, rows = tables.comparison(traces)
    return head, [[trace.method.title, *cells[1:]] for trace, cells in zip(traces, rows, strict=True)]


def _confusions(traces: Sequence[Trace]) -> Iterator[Control]:
    for trace in traces:
        if trace.accuracy is not None and len(trace.graph.classes) <= _MOST_CLASSES:
            yield table(f"{trace.method.title}: {percent(trace.accuracy)} right", *tables.confusion(trace))


def potential(trace: Trace) -> Iterator[Control]:
    """The ψ that a run used, if it has one."""
    matrix, classes = getattr(trace.method, "potential", None), trace.graph.classes
    if matrix is not None and len(classes) <= _MOST_CLASSES:
        rows = [[name, *(f"{value:.3g}" for value in cells)] for name, cells in zip(classes, matrix, strict=True)]
        yield table("The edge potential ψ", ["Class", *classes], rows)


def _charts(trace: Trace) -> Iterator[Control]:
    """How quickly the run settled, and how many unknown nodes went to each class."""
    graph, count = trace.graph, len(trace.graph.classes)
    changes = np.nan_to_num(trace.changes[1:]).tolist()
    if changes:
        yield chart("Labels changed", "line", changes) if trace.method.hard else chart("Largest change", "log", changes)
    if graph.known.all():
        yield words("Every node is known, so there is nothing to predict.")
    elif count <= _MOST_CLASSES:
        sizes = np.bincount(trace.predicted()[~graph.known] % (count + 1), minlength=count + 1).tolist()
        fills = [*colours(graph.classes, graph.colours), "#999999"]
        yield chart("Predictions", "bars", sizes, names=[*graph.classes, "(undecided)"], colours=fills)


def _details(trace: Trace) -> Iterator[Control]:
    yield row("Results", *_charts(trace), *_confusions([trace]), *potential(trace))


def _controls(desk: Desk) -> Iterator[Control]:
    traces = desk.outcome.traces
    if desk.comparing and traces:
        head, rows = _comparison(traces)
        yield table("At the end", head[:2], [cells[:2] for cells in rows])
    yield notes(dict.fromkeys(note for trace in traces for note in trace.notes))


def _sheets(desk: Desk) -> Iterator[Control]:
    traces = desk.outcome.traces
    if desk.comparing and traces:
        yield table("Results", *_comparison(traces))
        yield row("Confusion matrices", *_confusions(traces))
    elif traces:
        yield fold(desk, "Results and charts", _details(traces[0]), usually=desk.outcome.scene.drawing == "none")


PART = Part(controls=_controls, sheets=_sheets)
