"""A case to and from JSON, for a browser to hold. Unlike a lesson's file, this needs no reader but numpy."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from beliefscope import Graph, InputError, workspace
from beliefscope.core.untrusted import Fields
from beliefscope_ui.course.blocks import Expected
from beliefscope_ui.course.model import Case, Stop
from beliefscope_ui.course.views import VIEWS, printed


def case_to_json(case: Case) -> dict[str, Any]:
    plain = {name: getattr(case, name) for name in ("name", "title", "caption", "controls", "view", "printed", "code")}
    return plain | {"workspace": json.loads(workspace.dumps(case.workspace)), "stops": list(map(asdict, case.stops))}


def case_from_json(data: object) -> Case:
    """Anyone may have written the JSON."""
    case = Fields(data, "A case")
    saved = workspace.loads(json.dumps(case.value("workspace")).encode())
    try:
        return Case(
            case.text("name"),
            case.text("title"),
            saved,
            case.text("caption"),
            case.texts("controls"),
            checked_view(case.part("view").data, saved.graph),
            tuple(_stop(Fields(stop, "A stop"), saved.graph) for stop in case.value("stops")),
            printed(saved.graph, case.value("printed")),
            case.text("code") if case.has("code") else None,
        )
    except (Expected, TypeError) as error:
        raise InputError("A case's stops or printed values are damaged.") from error


def checked_view(view: Mapping[str, Any], graph: Graph) -> dict[str, Any]:
    try:
        return {key: check(graph, view[key]) for key, check in VIEWS.items() if key in view}
    except Expected as wanted:
        raise InputError(f"A view must be {wanted}.") from None


def _stop(stop: Fields, graph: Graph) -> Stop:
    iteration = stop.count("iteration") if stop.has("iteration") else None
    view = checked_view(stop.part("view").data, graph)
    return Stop(stop.count("step"), iteration, stop.text("say"), stop.text("ask"), view)
