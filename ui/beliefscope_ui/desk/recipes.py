"""Graphs that a few words name: a sample, or the generator's parameters with ~ between."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import beliefscope as bs
from beliefscope import edits
from beliefscope.core.options import Option
from beliefscope.study import PARAMETERS, generate
from beliefscope.workspace import Workspace
from beliefscope_ui.desk.resources import Resources
from beliefscope_ui.desk.state import State

FIRST = {"sample": "karate"}
"""What a new visitor sees."""

KNOWN = Option(
    "known", "Share known", "float", None, "Of the nodes that have a class. The rest are hidden, and scored."
)
SPLIT = Option("split", "Split seed", "int", 0, "Picks which nodes are known.", high=2**32 - 1)

_LIGHT_NODES = 20_000


def make(recipe: Mapping[str, str], resources: Resources) -> State:
    """The recipe's graph, with its own method and settings."""
    if "sample" in recipe:
        graph = resources.sample(
            recipe["sample"], lambda done, _: resources.report(f"Downloading: {done / 1e6:.1f} MB")
        )
        about = bs.gallery()[recipe["sample"]]
        share, split = about.known, about.seed
    else:
        values = generator_values(recipe["generate"])
        large = values["n"] > _LIGHT_NODES
        graph = resources.elsewhere(generate, *values.values()) if large else generate(**values)
        graph, share, split = graph.replace(title="Generated graph"), None, 0
    state = opened(Workspace(graph, graph.settings.get("method", bs.methods.DEFAULT)), resources)
    return replace(state, recipe=dict(recipe), presets=state.settings, share=share, split=split)


def opened(saved: Workspace, resources: Resources) -> State:
    resources.check(saved.graph)
    resources.report("Laying out the graph…")
    with resources.turn(saved.graph):
        return State.of(saved)


def generator_values(text: str) -> dict[str, Any]:
    texts = text.split("~")
    if len(texts) != len(PARAMETERS):
        raise bs.InputError(f"A generated graph needs {len(PARAMETERS)} numbers, not {len(texts)}.")
    return {option.name: option.parse(value) for option, value in zip(PARAMETERS, texts, strict=True)}


def with_known(state: State, share: float, split: int) -> State:
    """The state with another choice of known nodes."""
    graph = state.graph.with_known(share, split)
    recipe = {**state.recipe, "known": repr(float(share)), "split": str(split)} if state.recipe else {}
    settings = edits.fit_settings(graph, state.method, state.settings)
    return replace(state, graph=graph, settings=settings, recipe=recipe, share=share, split=split)
