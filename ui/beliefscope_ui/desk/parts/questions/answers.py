"""Answers that depend on the run alone. The player loads each as a chunk, when it is asked for."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from beliefscope import InputError, Trace, insight
from beliefscope.core.arrays import Floats, row_of_entry
from beliefscope.core.explanation import fixed
from beliefscope.core.options import SCHEDULE
from beliefscope.insight import energies, settling, walkers
from beliefscope.insight.influences import NEAREST
from beliefscope.insight.ranking import MOST_RERUNS
from beliefscope.insight.walk import Walk, averages
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.scene.chunks import name_parts
from beliefscope_ui.desk.scene.packing import pack

MOST_LISTED = 200
MOST_IN_MATRIX = 12
_MOST_AVERAGED = 10_000
_MOST_WORK = 400_000_000  # numbers passed along edges, which take about 15 s
_OVERHEAD = 10_000  # what an iteration costs besides, in the same unit
_MOST_FLOWS = 300
_LONGEST_WALK = 300
_MOST_RECORDED = 40


def chunk(desk: Desk, name: str) -> bytes:
    with desk.resources.turn(desk.state.graph):
        return answer(desk.outcome.scene, name)


def answer(scene: Scene, name: str) -> bytes:
    """`RUN/why/ROW`, `RUN/walkers/ROW`, `RUN/next` or `RUN/settle`. One that cannot be had says why."""
    try:
        match name_parts(name):
            case [int(run), *question] if run < len(scene.traces):
                return _answer(scene.traces[run], question)
    except InputError as error:
        return pack({"problem": str(error)})
    raise InputError("The scene has no such run.")


def opening(desk: Desk, header: Mapping[str, Any]) -> dict[str, bytes]:
    """The answer with which a lesson's case opens, so that it comes with the first picture."""
    view, scene = header.get("opening") or {}, desk.outcome.scene
    question, node = view.get("question"), view.get("follow")
    if not header["sought"] or len(scene.graph) > _MOST_RECORDED:
        return {}
    if question == "why" and node in scene.graph.nodes:
        question = f"why/{scene.graph.row(node)}"
    elif question not in ("next", "settle"):
        return {}
    return {f"answer/0/{question}": answer(scene, f"0/{question}")}


def recorded(scene: Scene) -> Iterator[str]:
    """The answers that a page without Python carries."""
    for run, trace in enumerate(scene.traces):
        yield from (f"{run}/next", f"{run}/settle")
        for row in range(len(trace.graph) if len(trace.graph) <= _MOST_RECORDED else 0):
            yield from (f"{run}/why/{row}", *[f"{run}/walkers/{row}"] * averages(trace))


def affordable(trace: Trace, runs: int) -> bool:
    """Whether a visitor may wait for this many runs like this one."""
    graph = trace.graph
    if averages(trace):
        return len(graph) <= _MOST_AVERAGED
    work = (graph.undirected.nnz + len(graph)) * len(graph.classes) + _OVERHEAD
    return runs * (trace.iterations + 1) * work <= _MOST_WORK


def ranking_runs(trace: Trace) -> int:
    return min(int(np.count_nonzero(~trace.graph.known)) * len(trace.graph.classes), MOST_RERUNS)


def _afford(trace: Trace, runs: int) -> None:
    if not affordable(trace, runs):
        raise InputError(
            f"This takes {runs} more runs, which is too long to wait for here. Ask the command beliefscope why."
        )


def _answer(trace: Trace, question: list[str | int]) -> bytes:
    graph = trace.graph
    match question:
        case ["why", int(row)] if row < len(graph):
            if not averages(trace):
                _afford(trace, min(int(graph.known.sum()), NEAREST))
            return _why(trace, row)
        case ["walkers", int(row)] if row < len(graph) and averages(trace):
            paths = walkers.release(Walk(trace), row)
            return pack({}, {"rows": paths.rows.astype(np.uint32), "starts": paths.starts.astype(np.uint32)})
        case ["next"]:
            if not averages(trace):
                _afford(trace, ranking_runs(trace))
            ranking = insight.rank(trace)
            return pack(_words(ranking) | _listed(ranking.rows, ranking.gains))
        case ["settle"]:
            _afford(trace, len(SCHEDULE.choices))
            found, descent = settling.settling(trace), energies.descent(trace)
            courses = [vars(course) for course in found.courses]
            return pack(
                _words(found) | {"courses": courses, "descent": descent and vars(descent), "matrix": _matrix(trace)}
            )
    raise InputError("There is no such question.")


def _words(found: insight.Why | insight.Ranking | settling.Settling) -> dict[str, Any]:
    return {"sentence": found.sentence, "meaning": found.meaning}


def _listed(rows: Any, values: Floats) -> dict[str, Any]:
    return {"rows": rows[:MOST_LISTED], "values": values[:MOST_LISTED], "count": len(rows)}


def _why(trace: Trace, row: int) -> bytes:
    found = insight.why(trace, trace.graph.nodes[row])
    felt = np.abs(found.values) > 1e-12 if found.measure == "share" else slice(None)
    fields = _words(found) | _listed(found.rows[felt], found.values[felt])
    fields |= {"measure": found.measure, "belief": found.belief, "lost": found.lost, "steps": found.steps}
    if found.visits is not None and found.steps:
        flows = Walk(trace).flows(found.visits)
        strongest = np.argsort(-flows.data)[: min(_MOST_FLOWS, np.count_nonzero(flows.data > 1e-3))]
        ends = row_of_entry(flows)[strongest].tolist(), flows.indices[strongest].tolist()
        fields["flows"] = list(zip(*ends, flows.data[strongest].tolist(), strict=True))
        fields["walkable"] = found.steps <= _LONGEST_WALK
    return pack(fields)


def _matrix(trace: Trace) -> list[list[str]] | None:
    """The weights of each node's average, as they are printed. A node that reads nothing keeps its belief."""
    if not averages(trace) or len(trace.graph) > MOST_IN_MATRIX:
        return None
    weights = Walk(trace).steps.toarray()
    kept = trace.graph.known | ~weights.any(axis=1)
    weights[kept] = np.eye(len(weights))[kept]
    return [[_fraction(weight) for weight in row] for row in weights.tolist()]


def _fraction(weight: float) -> str:
    near = Fraction(weight).limit_denominator(12)
    return str(near) if abs(near - weight) < 1e-12 else fixed(weight, 2).removeprefix("0")
