"""The desk to and from a link. A graph is named by its recipe if it has one, else carried whole if it fits."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import beliefscope as bs
from beliefscope import workspace
from beliefscope.methods.comparison import MOST_COMPARED, options_of, taken_by
from beliefscope.study import Case
from beliefscope_ui.desk import links, recipes
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Message, Part
from beliefscope_ui.desk.recipes import KNOWN, SPLIT
from beliefscope_ui.desk.state import State, new_view

_CURRENT = "current"
"""In place of a graph that no link can hold: the one on the desk, or the workspace that the browser has kept."""
_TOO_BIG = "This graph is too big for a link. Share it as a file: Save, then Workspace."
_LOST = "This link's graph was too big to fit in it. Open its file, or a saved workspace, under Your files."
_MOST_KEPT = 3_000_000
_LIGHT_NODES = 5_000

_packed: WeakKeyDictionary[bs.Graph, str | None] = WeakKeyDictionary()


def _fields(desk: Desk) -> dict[str, Any]:
    state, graph = desk.state, desk.state.graph
    if (run := desk.scratch.get("study run")) and run[0] == replace(state, step=run[0].step):
        return {"link": {"run": run[1].to_text()}, "caption": run[1].describe(), "whole": True}
    objects = bool(state.each) or any(isinstance(value, bs.Graph) for value in state.settings.values())
    if not state.recipe and graph not in _packed:
        _packed[graph] = workspace.to_link(graph)
    link = {"methods": ",".join(desk.methods)} if desk.comparing else {"method": state.method}
    named = state.recipe or {"graph": _packed[graph] or ""}
    if not objects and all(named.values()):
        link = {**named, **link} | links.write_settings(options_of(desk.methods), state.settings, state.presets)
        if not state.recipe and state.split:
            link["split"] = str(state.split)
        if sum(map(len, link.values())) <= workspace.links.LONGEST + 1_000:
            return {"link": link}
    entries = len(graph) + graph.adjacency.nnz + (0 if graph.features is None else graph.features.nnz)
    link = {"graph": _CURRENT} | ({"split": str(state.split)} if state.split else {})
    return {"link": link, "unlinkable": _TOO_BIG, "keep": entries <= _MOST_KEPT}


def _follow(desk: Desk, message: Message) -> None:
    """Set the desk as a page's query says, or leave it as it is. A kept workspace may be attached."""
    given = message.part("query")
    query = {name: given.text(name) for name in given.data}
    if message.has("comparing"):
        desk.comparing = message.flag("comparing")
    if not query.keys() & {"sample", "generate", "graph", "method", "methods", "known", "run"}:
        return
    if query.get("graph") == _CURRENT and desk.untouched and not message.files:
        raise bs.InputError(_LOST)
    try:
        state = _study_run(desk, query["run"]) if "run" in query else _linked(desk, query, message)
        desk.open(replace(state, step=links.STEP.parse(query.get("step")), extras=desk.state.extras))
    except bs.InputError as error:
        raise bs.InputError(links.damaged(error)) from error


def _linked(desk: Desk, query: Mapping[str, str], message: Message) -> State:
    share, split = (option.parse(query.get(option.name)) for option in (KNOWN, SPLIT))
    compared = tuple(dict.fromkeys(query["methods"].split(","))) if "methods" in query else ()
    if len(compared) > MOST_COMPARED:
        raise bs.InputError(f"Up to {MOST_COMPARED} methods can be compared.")
    if recipe := {name: query[name] for name in ("sample", "generate") if name in query}:
        state = recipes.make(recipe, desk.resources)
    elif query.get("graph", _CURRENT) != _CURRENT:
        graph = workspace.from_link(query["graph"])
        state = recipes.opened(
            workspace.Workspace(graph, graph.settings.get("method", bs.methods.DEFAULT)), desk.resources
        )
    elif message.files and desk.untouched:
        state = recipes.opened(workspace.loads(message.files[0].data), desk.resources)
    else:
        state = replace(desk.state, view=new_view())
    method = query.get("method") or state.method
    whole = query.keys() & {"method", "methods"} and not message.files
    settings = links.read_settings(options_of([method, *compared]), query, state.presets if whole else state.settings)
    workspace.check_settings({name: value for name, value in settings.items() if name in query}, method)
    state = replace(state, method=method, compared=compared or state.compared, settings=settings)
    if share is not None:
        return recipes.with_known(state, share, split)
    return replace(state, split=split) if "split" in query else state


def _study_run(desk: Desk, text: str) -> State:
    case = Case.from_text(text)
    desk.resources.report("Training, as the study did…")
    graph, runs = desk.resources.elsewhere(case.setup) if case.n > _LIGHT_NODES else case.setup()
    each = {name: {key: _plain(value) for key, value in own.items()} for name, own in runs.items()}
    settings = _shared(each)
    each = {name: {key: value for key, value in own.items() if key not in settings} for name, own in each.items()}
    saved = workspace.Workspace(graph.replace(title="A run from the experiments"), case.methods[0], settings, each=each)
    state = replace(
        recipes.opened(saved, desk.resources), compared=case.methods[:MOST_COMPARED], extras=desk.state.extras
    )
    desk.scratch["study run"] = state, case
    return state


def _shared(each: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """The settings that are the same for every method that takes them. The controls show these."""
    every = {key: value for own in each.values() for key, value in own.items()}
    return {
        key: value
        for key, value in every.items()
        if all(own.get(key) == value for name, own in each.items() if taken_by(name, {key: value}))
    }


def _plain(value: Any) -> Any:
    """States are compared, and arrays cannot be."""
    return value.tolist() if hasattr(value, "tolist") else value


PART = Part({"link": _follow}, fields=_fields)
