"""What one visitor is working on. The playground, the compare page and sweeps share it."""

import secrets
from collections.abc import Mapping
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import streamlit as st

import beliefscope as bs
from beliefscope import edits
from beliefscope.samples.downloads import Progress
from beliefscope_ui.desk import layout
from beliefscope_ui.desk.scene import drawing_for
from beliefscope_ui.hosts.app import heavy

FIRST_SAMPLE = "karate"
_SPAN = 1000.0
_samples: dict[str, bs.Graph] = {}


def placed(graph: bs.Graph) -> bs.Graph:
    """The graph with positions, so that no edit or setting moves a node. Short numbers keep links short."""
    if graph.positions is not None or drawing_for(graph) == "none" or not len(graph):
        return graph
    with heavy.turn(graph):
        positions = layout.positions(graph)
    positions = (positions - positions.min(axis=0)) * _SPAN / (np.ptp(positions, axis=0).max() or 1)
    return graph.replace(positions=positions.round(0 if len(graph) <= 400 else 2))


def sample(name: str, progress: Progress | None = None) -> bs.Graph:
    """A sample, read and laid out once for all visitors."""
    if name not in _samples:
        _samples[name] = placed(bs.sample(name, progress))
    return _samples[name]


class Desk:
    """A graph with its edits, and how it is run."""

    def __init__(self) -> None:
        self.recipes: WeakKeyDictionary[bs.Graph, dict[str, str]] = WeakKeyDictionary()
        """The link fields that make a graph again, for the graphs that have not been edited."""
        self.shares: WeakKeyDictionary[bs.Graph, tuple[float, int]] = WeakKeyDictionary()
        """The share known and its seed, for the graphs that come from that slider."""
        self.compared = ["relational", "loopy-bp"]
        self.complaint = ""
        self.open(sample(FIRST_SAMPLE), {"sample": FIRST_SAMPLE})

    @property
    def graph(self) -> bs.Graph:
        return self.history.graph

    @property
    def recipe(self) -> dict[str, str]:
        return self.recipes.get(self.graph, {})

    def open(
        self,
        graph: bs.Graph,
        recipe: dict[str, str] | None = None,
        *,
        method: str | None = None,
        settings: Mapping[str, Any] | None = None,
        step: int = 0,
    ) -> None:
        """Put another graph on the desk. Undo brings back the one that was there."""
        presets = {name: value for name, value in graph.settings.items() if name != "method"}
        self.method: str = method or graph.settings.get("method", bs.methods.DEFAULT)
        self.settings = dict(presets if settings is None else settings)
        self.step, self.view = step, secrets.token_hex(4)
        graph = placed(graph).replace(settings={}, classes=graph.classes or edits.blank().classes)
        earlier: edits.History | None = vars(self).get("history")
        self.history: edits.History = earlier.push(graph) if earlier else edits.History(graph)
        if recipe:
            self.recipes[graph] = recipe

    def change(self, history: edits.History) -> None:
        if history.graph.title != self.graph.title:
            self.view = secrets.token_hex(4)
        self.history = history
        self.settings = edits.fit_settings(self.graph, self.method, self.settings)

    def edit(self, edit: Any) -> None:
        """Apply what the player reports."""
        try:
            match edit:
                case {"op": "undo"}:
                    self.change(self.history.undo())
                case {"op": "redo"}:
                    self.change(self.history.redo())
                case _:
                    self.change(self.history.push(edits.apply(self.graph, edit)))
        except bs.InputError as error:
            self.complaint = str(error)

    def keep_known(self, share: float, split: int) -> None:
        recipe, share = self.recipe, float(share)
        self.change(self.history.push(self.graph.with_known(share, split)))
        self.shares[self.graph] = share, split
        if recipe:
            self.recipes[self.graph] = recipe | {"known": repr(share), "split": str(split)}


def desk() -> Desk:
    if "desk" not in st.session_state:
        st.session_state["desk"] = Desk()
    found: Desk = st.session_state["desk"]
    return found


def current_graph() -> bs.Graph:
    return desk().graph
