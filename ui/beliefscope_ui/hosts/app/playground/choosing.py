"""Choosing the graph: from the gallery, a file, the generator or nothing; and how much of it is known."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

import beliefscope as bs
from beliefscope import edits
from beliefscope.study import PARAMETERS
from beliefscope_ui.desk.sources import DEFAULT_KNOWN
from beliefscope_ui.hosts.app import navigation, session, widgets
from beliefscope_ui.hosts.app.controls import control
from beliefscope_ui.hosts.app.playground import importing, recipes
from beliefscope_ui.hosts.app.session import Desk
from beliefscope_ui.hosts.app.widgets import showing

_GALLERY, _FILES, _GENERATE = "Gallery", "Your files", "Generate"
_FIRST_GENERATED = "60~0.3~0.9~0.3~2~0"


def arrive(query: dict[str, str] | None = None) -> Desk:
    """The visitor's desk, after following the link that they came by."""
    fresh = "desk" not in st.session_state
    desk = session.desk()
    if (query := navigation.arrival() if query is None else query) is not None:
        with st.spinner("Opening the graph…"):
            recipes.from_link(desk, query, fresh)
        if fresh:
            desk.history = edits.History(desk.graph)
        st.session_state["source"] = (
            _GENERATE if "generate" in desk.recipe else st.session_state.get("source", _GALLERY)
        )
    return desk


def graph_controls(desk: Desk) -> None:
    def switch(source: str) -> None:
        st.session_state["source"] = source
        if source == _GENERATE and "generate" not in desk.recipe:
            _later(partial(_generate, desk, _FIRST_GENERATED))

    if wanted := st.session_state.pop("wanted graph", None):
        try:
            with st.spinner("Opening the graph…"):
                wanted()
        except bs.InputError as error:
            desk.complaint = str(error)
    source = st.session_state.get("source", _GALLERY)
    st.segmented_control(
        "Graph", (_GALLERY, _FILES, _GENERATE), required=True, label_visibility="collapsed", width="stretch",
        **showing("source switch", source, switch),
    )  # fmt: skip
    {_GALLERY: _gallery, _FILES: importing.controls, _GENERATE: _generator}[source](desk)
    _known(desk)


def _later(opening: Callable[[], None]) -> None:
    """Slow work waits until the page is being drawn, where it can show progress."""
    st.session_state["wanted graph"] = opening


def _gallery(desk: Desk) -> None:
    gallery, current = bs.gallery(), desk.recipe.get("sample")

    def choose(name: str | None) -> None:
        if name:
            _later(lambda: desk.open(recipes.make({"sample": name}), {"sample": name}))

    st.selectbox(
        "Sample", gallery, 0 if current else None, lambda n: gallery[n].title + " (download)" * gallery[n].remote,
        placeholder="Choose a sample", help=gallery[current].credit if current else None,
        **showing("sample", current, choose),
    )  # fmt: skip
    if current:
        st.caption(gallery[current].teaches)
    st.button("Start from blank", size="small", on_click=lambda: desk.open(edits.blank()))


def _generator(desk: Desk) -> None:
    values = recipes.generator_values(desk.recipe.get("generate", _FIRST_GENERATED))

    def change(name: str, value: Any) -> None:
        changed = values if value is None else values | {name: value}
        _later(partial(_generate, desk, "~".join(map(str, changed.values()))))

    for option in PARAMETERS:
        control(option, values[option.name], partial(change, option.name), "generator")


def _generate(desk: Desk, text: str) -> None:
    """The method, its settings and the share known stay as they were while the sliders move."""
    again, recipe = "generate" in desk.recipe, {"generate": text}
    known = desk.shares.get(desk.graph) if again else None
    graph = recipes.make(recipe)
    settings = edits.fit_settings(graph, desk.method, desk.settings) if again else {}
    desk.open(graph, recipe, method=desk.method, settings=settings)
    desk.keep_known(*(known or (DEFAULT_KNOWN, 0)))


def _known(desk: Desk) -> None:
    graph = desk.graph
    classed = int(np.count_nonzero(graph.truth >= 0))
    if not classed:
        if "priors" not in desk.settings:
            widgets.remark("No node has a class yet. Click a node in the picture to give it one.")
        return
    share, split = desk.shares.get(graph, (round(graph.known.sum() / classed, 2), 0))
    with st.container(horizontal=True, wrap=False):
        slid = showing("known", float(share), lambda value: desk.keep_known(value, split))
        st.slider(recipes.KNOWN.label, 0.0, 1.0, step=0.01, format="percent", help=recipes.KNOWN.help, **slid)
        reseeded = showing("split", split, lambda value: desk.keep_known(share, value))
        st.number_input(recipes.SPLIT.label, 0, int(recipes.SPLIT.high), width=72, **reseeded)
    if classed < len(graph):
        st.caption(f"That share is of the {classed:,} of {len(graph):,} nodes that have a class.")
