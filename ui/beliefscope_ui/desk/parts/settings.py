"""The method, and a control for each option that it declares."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

import beliefscope as bs
from beliefscope import workspace
from beliefscope.core.options import Option
from beliefscope.learning.classifiers.choices import HAND_SET
from beliefscope.methods.comparison import MOST_COMPARED, options_of
from beliefscope_ui.desk import potentials
from beliefscope_ui.desk.controls import Control, choice, control, for_option, words
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Message, Part
from beliefscope_ui.desk.parts.showing import fold

_LISTED = "my own order"
_MOST_LISTED = 200


def _method(desk: Desk, message: Message) -> None:
    desk.change(method=bs.methods.find(message.text("value")).name)


def _compare(desk: Desk, message: Message) -> None:
    """Those already compared keep their panes. One too many pushes out the oldest."""
    old, names = desk.state.compared, [bs.methods.find(name).name for name in message.texts("value")]
    if not names:
        raise bs.InputError("Keep at least one method.")
    desk.change(compared=tuple(dict.fromkeys([*(name for name in old if name in names), *names]))[-MOST_COMPARED:])


def _set(desk: Desk, message: Message) -> None:
    state, name = desk.state, message.text("name")
    option = next((option for option in _options(desk) if option.name == name), None)
    if option is None:
        raise bs.InputError(f"There is no setting '{name[:60]}' here.")
    value = _value(option, message, state.settings.get(name), state.graph)
    workspace.check_settings({name: value}, state.method)
    gone = {name, *(option.rivals if value is not None else ())}
    settings = {key: old for key, old in state.settings.items() if key not in gone}
    each = {method: {key: old for key, old in own.items() if key not in gone} for method, own in state.each.items()}
    desk.change(settings=settings if value is None else settings | {name: value}, each=each)


def _value(option: Option, message: Message, old: Any, graph: bs.Graph) -> Any:
    value = message.value("value")
    if option.kind in potentials.KINDS:
        return potentials.changed(option, old, message, graph)
    if option.kind == "schedule" and value == _LISTED:
        return [graph.nodes[row] for row in np.flatnonzero(~graph.known)[::-1]]
    if option.kind == "schedule" and message.has("typed"):
        lines, ids = [line.strip() for line in message.text("value").splitlines()], set(graph.nodes)
        nodes = [node.strip() for line in lines for node in ([line] if line in ids else line.split(","))]
        return list(filter(None, nodes)) or None
    return None if value is None or str(value).strip() == "" else option.parse(value)


def _options(desk: Desk) -> list[Option]:
    options, case = options_of(desk.methods), desk.state.case
    if case is None:
        return options
    chosen = [replace(option, advanced=False) for option in options if option.name in case.controls]
    # An agreement of 0 or 1 can make the evidence impossible, which is for the playground.
    return [replace(option, low=0.01, high=0.99) if option.name == "agreement" else option for option in chosen]


def _applies(option: Option, desk: Desk) -> bool:
    """Whether the option can change this graph's run. One that is set is always shown, so that it can be unset."""
    state = desk.state
    # A method that summarises its neighbours gives the summary to a classifier, with features or without.
    classifies = state.graph.features is not None or any(each.name == "summary" for each in options_of(desk.methods))
    applies = {"classifier": classifies, "weights": classifies, "direction": state.graph.directed}
    return applies.get(option.name, True) or state.settings.get(option.name, option.default) != option.default


def _for(option: Option, desk: Desk) -> Iterator[Control]:
    state, send = desk.state, {"do": "set", "name": option.name}
    value = option.parse(state.settings.get(option.name))
    if option.kind in potentials.KINDS:
        yield from potentials.controls(option, value, send, state.graph)
    elif option.kind == "schedule":
        listed = not isinstance(value, str)
        orderable = listed or 1 < int(np.count_nonzero(~state.graph.known)) <= _MOST_LISTED
        choices = {each: each for each in (*option.choices, *[_LISTED] * orderable)}
        yield choice(option.label, send, _LISTED if listed else value, choices, help=option.help)
        if listed:
            about = "One to a line, or with commas between."
            text = ("\n" if any("," in node for node in value) else ", ").join(value)
            yield control("text", "The unknown nodes, first to last", send | {"typed": True}, text, help=about)
    elif option.kind == "graph":
        value = "the graph in the workspace" if isinstance(value, bs.Graph) else value
        samples = [name for name, sample in bs.gallery().items() if not sample.remote]
        yield for_option(replace(option, kind="choice", choices=(*samples, *filter(None, [value]))), send, value)
    elif option.kind == "data":
        text = "" if value is None else json.dumps(value, ensure_ascii=False)
        yield control("text", option.label, send, text, help=option.help)
    else:
        usable = [each for each in option.choices if each != HAND_SET or "weights" in state.settings or each == value]
        yield for_option(replace(option, choices=tuple(usable)), send, value)


def _controls(desk: Desk) -> Iterator[Control]:
    known = bs.methods.available()
    titles = {name: method.title for name, method in known.items()}
    about: dict[str, Any] = {"groups": [m.group for m in known.values()], "hints": [m.when for m in known.values()]}
    if desk.state.case is None and desk.comparing:
        yield choice(f"Methods (up to {MOST_COMPARED})", {"do": "compare"}, desk.methods, titles, "ticks", **about)
    elif desk.state.case is None:
        yield choice("Method", {"do": "method"}, desk.state.method, titles, **about)
        if when := known[desk.state.method].when:
            yield words(when)
    options = [option for option in _options(desk) if _applies(option, desk)]
    yield from (each for option in options if not option.advanced for each in _for(option, desk))
    if advanced := [option for option in options if option.advanced]:
        yield fold(desk, "More settings", (each for option in advanced for each in _for(option, desk)))


PART = Part({"method": _method, "compare": _compare, "set": _set}, _controls)
