"""Choosing the graph: from the gallery, files, the generator or nothing; and how much of it is known."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import beliefscope as bs
from beliefscope import edits
from beliefscope.study import PARAMETERS
from beliefscope.workspace import Workspace
from beliefscope_ui.desk import recipes
from beliefscope_ui.desk.controls import Control, choice, control, for_option, row, words
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Message, Part
from beliefscope_ui.desk.parts import uploading
from beliefscope_ui.desk.recipes import KNOWN, SPLIT
from beliefscope_ui.desk.sources import DEFAULT_KNOWN
from beliefscope_ui.desk.state import State

_FIRST_GENERATED = "60~0.3~0.9~0.3~2~0"


def _open(desk: Desk, state: State) -> None:
    desk.open(replace(state, compared=desk.state.compared, extras=desk.state.extras))


def _sample(desk: Desk, message: Message) -> None:
    _open(desk, recipes.make({"sample": message.text("value")}, desk.resources))


def _blank(desk: Desk, _: Message) -> None:
    _open(desk, State.of(Workspace(edits.blank())))


def _generate(desk: Desk, message: Message) -> None:
    """The method, its settings and the share known stay as they were while the sliders move."""
    old, values = desk.state, recipes.generator_values(_generator_text(desk))
    if message.has("name") and message.has("value"):
        values[message.text("name")] = message.value("value")
    text = "~".join(map(str, values.values()))
    state = recipes.make({"generate": text}, desk.resources)
    again = old.recipe.get("generate")
    state = replace(state, method=old.method, settings=old.settings if again else {})
    known = (old.share, old.split) if again and old.share is not None else (DEFAULT_KNOWN, 0)
    _open(desk, recipes.with_known(state, *known))
    desk.scratch["generator"] = text


def _generator_text(desk: Desk) -> str:
    return desk.state.recipe.get("generate") or str(desk.scratch.get("generator", _FIRST_GENERATED))


def _share(state: State) -> float:
    classed = max(int(np.count_nonzero(state.graph.truth >= 0)), 1)
    return round(float(state.graph.known.sum() / classed), 2) if state.share is None else state.share


def _known(desk: Desk, message: Message) -> None:
    desk.commit(recipes.with_known(desk.state, KNOWN.parse(message.number("value")), desk.state.split))


def _split(desk: Desk, message: Message) -> None:
    desk.commit(recipes.with_known(desk.state, _share(desk.state), SPLIT.parse(message.value("value"))))


def _gallery(desk: Desk) -> Iterator[Control]:
    gallery, current = bs.gallery(), desk.state.recipe.get("sample")
    titles = {name: sample.title + " (download)" * (not sample.downloaded) for name, sample in gallery.items()}
    credit = gallery[current].credit if current else ""
    yield choice("Sample", {"do": "sample"}, current, titles, prompt="Choose a sample", help=credit)
    if current:
        yield words(gallery[current].teaches)
    yield control("button", "Start from blank", {"do": "blank"})


def _generator(desk: Desk) -> Iterator[Control]:
    values = recipes.generator_values(_generator_text(desk))
    if "generate" not in desk.state.recipe:
        yield control("button", "Generate a graph", {"do": "generate"})
    for option in PARAMETERS:
        yield for_option(option, {"do": "generate", "name": option.name}, values[option.name])


_SOURCES = {"Gallery": _gallery, "Your files": uploading.controls, "Generate": _generator}


def _controls(desk: Desk) -> Iterator[Control]:
    state = desk.state
    usual = "Generate" if "generate" in state.recipe else "Gallery"
    source = str(desk.shown["source"]) if desk.shown.get("source") in _SOURCES else usual
    yield choice("Graph", {"do": "show", "name": "source"}, source, {name: name for name in _SOURCES}, "tabs")
    yield from _SOURCES[source](desk)
    classed = np.count_nonzero(state.graph.truth >= 0)
    if classed:
        share = for_option(KNOWN, {"do": "known"}, _share(state)) | {"unset": None, "percent": True}
        yield row("Known nodes", share, for_option(SPLIT, {"do": "split"}, state.split))
        if classed < len(state.graph):
            yield words(f"That share is of the {classed:,} of {len(state.graph):,} nodes that have a class.")
    elif "priors" not in state.settings:
        yield words("No node has a class yet. Click a node in the picture to give it one.", "remark")


PART = Part({"sample": _sample, "blank": _blank, "generate": _generate, "known": _known, "split": _split}, _controls)
