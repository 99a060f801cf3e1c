"""What if: a pinned run, and how the present one differs from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from beliefscope import Graph, InputError, Trace, insight
from beliefscope.core.arrays import Floats, Ints
from beliefscope_ui.desk import running
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Message
from beliefscope_ui.desk.parts.questions.answers import MOST_LISTED

KEY = "baseline"
_APART = "Side by side"
_MOST_MARKED = 5_000


@dataclass(frozen=True, eq=False)
class Baseline:
    """What Undo keeps of a pinned run, which is enough to make it again."""

    graph: Graph
    method: str
    settings: Mapping[str, Any]


def pin(desk: Desk, _: Message) -> None:
    if not desk.outcome.traces:
        raise InputError("There is no run to pin.")
    trace = desk.outcome.scene.traces[0]
    pinned = Baseline(trace.graph, desk.methods[0], trace.settings)
    desk.scratch["pinned run"] = pinned, trace
    desk.change(extras={**desk.state.extras, KEY: pinned})


def unpin(desk: Desk, _: Message) -> None:
    desk.scratch.pop("pinned run", None)
    desk.shown.pop(_APART, None)
    desk.change(extras={**desk.state.extras, KEY: None})


def pinned_run(desk: Desk) -> Trace | None:
    if (pinned := desk.state.extras.get(KEY)) is None:
        return None
    if desk.scratch.get("pinned run", [None])[0] is not pinned:
        runs = running.runs_of([pinned.method], pinned.settings, {})
        with desk.resources.turn(pinned.graph):
            desk.scratch["pinned run"] = pinned, next(iter(running.compute(pinned.graph, runs, 1).traces), None)
    trace: Trace | None = desk.scratch["pinned run"][1]
    return trace


def beside(desk: Desk) -> Trace | None:
    return pinned_run(desk) if _apart(desk) else None


def _apart(desk: Desk) -> bool | None:
    """Whether the baseline has a pane of its own. None if it cannot have one."""
    pinned = desk.state.extras.get(KEY)
    possible = pinned and len(desk.methods) == 1 and pinned.graph.classes == desk.state.graph.classes
    return bool(desk.shown.get(_APART)) if possible else None


def compared(desk: Desk) -> dict[str, Any] | None:
    """The differences, for the scene's header. They are found once for each pair of runs."""
    if (before := pinned_run(desk)) is None:
        return None
    scene = desk.outcome.scene
    if desk.scratch.get("difference", [None])[0] != (before, scene.token):
        column = scene.header["focus"] if len(scene.graph.classes) <= 2 else None
        desk.scratch["difference"] = (before, scene.token), _described(before, scene.traces[0], column)
    described: dict[str, Any] = desk.scratch["difference"][1]
    return described | {"apart": _apart(desk)}


def _described(before: Trace, after: Trace, column: int | None) -> dict[str, Any]:
    found = insight.difference(before, after)
    movers = found.movers(column)
    rows = movers[:MOST_LISTED]
    columns = found.columns(column)[rows]
    return {
        "sentence": found.sentence(column),
        "meaning": found.edits,
        "rows": rows,
        "count": len(movers),
        "columns": columns,
        "before": found.beliefs[rows, columns],
        "after": after.beliefs()[rows, columns],
        "flipped": found.flipped[:_MOST_MARKED],
        "added": found.added[:_MOST_MARKED],
        **_ghosts(before.graph, found.rows, found.removed[:_MOST_MARKED]),
    }


def _ghosts(old: Graph, rows: Ints, removed: Ints) -> dict[str, Any]:
    """The removed nodes with their places, and the removed edges. An end past the last row is a removed node."""
    gone = np.setdiff1d(np.arange(len(old)), rows)
    if old.positions is None or len(gone) > _MOST_MARKED:
        return {"gone": [], "removed": []}
    now = np.empty(len(old), dtype=np.int64)
    now[rows[rows >= 0]], now[gone] = np.flatnonzero(rows >= 0), len(rows) + np.arange(len(gone))
    places: Floats = old.positions[gone]
    return {"gone": list(zip(map(old.name, gone), places.tolist(), strict=True)), "removed": now[removed]}
