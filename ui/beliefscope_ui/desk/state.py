"""All that a visitor can undo."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from beliefscope import Graph, edits, methods
from beliefscope.workspace import Workspace
from beliefscope_ui.desk import layout
from beliefscope_ui.desk.scene import drawing_for

if TYPE_CHECKING:
    from beliefscope_ui.desk.uploads import Upload

_SPAN = 1000.0


def new_view() -> str:
    return secrets.token_hex(4)


@dataclass(frozen=True)
class Case:
    """How a lesson shows a run: with its own words, and only some of the controls."""

    controls: tuple[str, ...] = ()
    """The options that the reader may change."""
    title: str = ""
    caption: str = ""
    printed: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    """A source's values, by iteration and node. They are shown while no setting is changed."""
    link: Mapping[str, str] = field(default_factory=dict)
    """The query that opens the case."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """JSON for the scene's header."""


@dataclass(frozen=True)
class State:
    """A graph, how it is run, and where the player stands. Nothing in it is ever changed in place."""

    graph: Graph
    method: str = methods.DEFAULT
    compared: tuple[str, ...] = ("relational", "loopy-bp")
    settings: Mapping[str, Any] = field(default_factory=dict)
    each: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By method, the settings that are for that method alone."""
    presets: Mapping[str, Any] = field(default_factory=dict)
    """The settings that a link leaves out, because the recipe or the case brings them."""
    step: int = 0
    view: str = field(default_factory=new_view)
    """The player keeps its zoom and selection while this stays the same."""
    recipe: Mapping[str, str] = field(default_factory=dict)
    """The link fields that make the graph again. An edited graph has none."""
    share: float | None = None
    """The share known, if that is how the known nodes were picked."""
    split: int = 0
    """The seed that picks them."""
    upload: Upload | None = None
    """The files that the graph came from."""
    case: Case | None = None
    extras: Mapping[str, Any] = field(default_factory=dict)
    """Whatever a part keeps, under a name of its own."""

    @classmethod
    def of(cls, saved: Workspace, case: Case | None = None) -> State:
        """A workspace, ready for the desk. A graph's own settings become the desk's, so that they can be unset."""
        settings = {
            name: value for name, value in {**saved.graph.settings, **saved.settings}.items() if value is not None
        }
        settings.pop("method", None)
        return cls(
            ready(saved.graph),
            saved.method,
            saved.compared or (() if case else cls.compared),
            settings,
            saved.each,
            presets=settings if case else {},
            step=saved.step,
            view=f"case {sorted(case.link.items())}" if case else new_view(),
            case=case,
        )

    def sizes(self) -> dict[int, int]:
        """For the history, which keeps fewer states where they are large."""
        return {id(file): len(file.data) for file in self.upload.files} if self.upload else {}


def ready(graph: Graph) -> Graph:
    """The graph with positions and classes, and without settings of its own."""
    if graph.settings or not graph.classes:
        graph = graph.replace(settings={}, classes=graph.classes or edits.blank().classes)
    return placed(graph)


def placed(graph: Graph) -> Graph:
    """The graph with positions, so that no edit or setting moves a node. Short numbers keep links short."""
    if graph.positions is not None or drawing_for(graph) == "none" or not len(graph):
        return graph
    positions = layout.positions(graph)
    positions = (positions - positions.min(axis=0)) * _SPAN / (np.ptp(positions, axis=0).max() or 1)
    return graph.replace(positions=positions.round(0 if len(graph) <= 400 else 2))
