"""The desk to and from a link. A graph is named by its recipe if it has one, else carried whole."""

from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import beliefscope as bs
from beliefscope import workspace
from beliefscope.core.options import Option
from beliefscope.methods.comparison import MOST_COMPARED, options_of
from beliefscope.study import PARAMETERS, generate
from beliefscope_ui.desk import links
from beliefscope_ui.hosts.app import heavy, session
from beliefscope_ui.hosts.app.session import Desk

KNOWN = Option(
    "known", "Share known", "float", None, "Of the nodes that have a class. The rest are hidden, and scored."
)
SPLIT = Option("split", "Split seed", "int", 0, "Picks which nodes are known.", high=2**32 - 1)
TOO_BIG = "This graph is too big for a link. Share it as a file: Save, then Workspace."

_CURRENT = "current"
_packed: WeakKeyDictionary[bs.Graph, str | None] = WeakKeyDictionary()


def make(recipe: Mapping[str, str]) -> bs.Graph:
    """The graph of a sample's name, or of the generator's parameters with ~ between."""
    if "sample" in recipe:
        bar = st.empty()
        try:
            return session.sample(recipe["sample"], lambda done, total: _downloading(bar, done, total))
        finally:
            bar.empty()
    values = generator_values(recipe["generate"])
    graph = heavy.elsewhere(generate, *values.values()) if values["n"] > 20_000 else generate(**values)
    return graph.replace(title="Generated graph")


def generator_values(text: str) -> dict[str, Any]:
    texts = text.split("~")
    if len(texts) != len(PARAMETERS):
        raise bs.InputError(f"A generated graph needs {len(PARAMETERS)} numbers, not {len(texts)}.")
    return {option.name: option.parse(value) for option, value in zip(PARAMETERS, texts, strict=True)}


def to_link(desk: Desk, names: Sequence[str]) -> dict[str, Any]:
    """The player's fields for a link to the desk, as run by these methods."""
    if not desk.recipe and desk.graph not in _packed:
        _packed[desk.graph] = workspace.to_link(desk.graph)
    graph = desk.recipe or {"graph": _packed[desk.graph] or _CURRENT}
    presets = _presets(graph)
    method = {"method": desk.method} if names == [desk.method] else {"methods": ",".join(names)}
    link = graph | method | links.write_settings(options_of(names), desk.settings, presets)
    return {"link": link, "unlinkable": TOO_BIG if graph.get("graph") == _CURRENT else ""}


def from_link(desk: Desk, query: Mapping[str, str], fresh: bool) -> None:
    """Set the desk as a link says, or leave it as it is and complain. `fresh`: the visitor has only just come."""
    if not query.keys() & {"sample", "generate", "graph", "method", "methods", "known"}:
        return
    if query.get("graph") == _CURRENT and fresh:
        desk.complaint = (
            "This link's graph was too big to fit in it. Open its file, or a saved workspace, under Your files."
        )
        return
    try:
        _follow(desk, query)
    except bs.InputError as error:
        desk.complaint = links.damaged(error)


def _follow(desk: Desk, query: Mapping[str, str]) -> None:
    recipe = {name: query[name] for name in ("sample", "generate") if name in query}
    step, share, split = (option.parse(query.get(option.name)) for option in (links.STEP, KNOWN, SPLIT))
    compared = list(dict.fromkeys(query["methods"].split(","))) if "methods" in query else []
    if len(compared) > MOST_COMPARED:
        raise bs.InputError(f"Up to {MOST_COMPARED} methods can be compared.")
    if not recipe and query.get("graph", _CURRENT) == _CURRENT:
        graph, recipe = desk.graph, desk.recipe
        presets = {}
    else:
        graph = make(recipe) if recipe else workspace.from_link(query["graph"])
        presets = _presets(recipe)
    method = query.get("method") or graph.settings.get("method", bs.methods.DEFAULT)
    settings = links.read_settings(options_of([method, *compared]), query, presets)
    desk.open(graph, recipe, method=method, settings=settings, step=step)
    desk.compared = compared or desk.compared
    if share is not None:
        desk.keep_known(share, split)


def _presets(recipe: Mapping[str, str]) -> dict[str, object]:
    settings = bs.gallery()[recipe["sample"]].settings if "sample" in recipe else {}
    return {name: value for name, value in settings.items() if name != "method"}


def _downloading(bar: DeltaGenerator, done: int, total: int) -> None:
    bar.progress(min(done / max(total, 1), 1.0), f"Downloading: {done / 1e6:.1f} MB")
