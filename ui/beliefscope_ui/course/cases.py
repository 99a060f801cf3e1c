"""From a `case` or `exercise` block to a case. People keep lesson files, so a key never changes its meaning."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import beliefscope as bs
from beliefscope.edits import fit_settings
from beliefscope.methods.comparison import MOST_COMPARED, options_of
from beliefscope.workspace import Workspace
from beliefscope_ui.course import sources
from beliefscope_ui.course.blocks import Block, Expected, among, count, one_or_more, table, text, words
from beliefscope_ui.course.model import END, Case, Stop
from beliefscope_ui.course.views import FIXED, VIEWS, printed, read_view

KINDS = ("case", "exercise")
_KEYS = (
    "name",
    "title",
    "caption",
    *sources.KEYS,
    "method",
    "settings",
    "controls",
    "step",
    "stops",
    "printed",
    *VIEWS,
)
_STOP_KEYS = ("step", "iteration", "say", "ask", *(key for key in VIEWS if key not in FIXED))
_STARTER = "def rule(node):\n    ...\n"


def read_case(block: Block, kind: str, earlier: Sequence[Case]) -> Case:
    block.allow((*_KEYS, "code") if kind == "exercise" else _KEYS, "An exercise" if kind == "exercise" else "A case")
    opened = _with_run(block, sources.read_graph(block))
    with block.at("method"):
        if kind == "exercise" and opened.compared:
            raise bs.InputError("An exercise has one method, whose rule the student is to write.")
    with block.at("baseline"):
        if (pinned := block.get("baseline", text, "")) and pinned not in {case.name for case in earlier}:
            raise bs.InputError(f"The baseline is '{pinned}', but no earlier case has that name.")
    title = block.get("title", words, "") or f"{kind.capitalize()} {len(earlier) + 1}"
    options = [option.name for option in options_of(opened.compared or [opened.method])]
    return Case(
        name=_name(block, title, {case.name for case in earlier}),
        title=title,
        workspace=opened,
        caption=block.get("caption", words, ""),
        controls=block.get("controls", lambda names: tuple(_option(name, options) for name in one_or_more(names)), ()),
        view=read_view(block, opened.graph),
        stops=tuple(_stop(stop, opened.graph) for stop in block.parts("stops", block.get("stops", _stop_tables, []))),
        printed=block.get("printed", partial(printed, opened.graph), {}),
        code=block.get("code", text, _STARTER) if kind == "exercise" else None,
        origin=f"{block.path}, line {block.line()}",
    )


def slug(title: str) -> str:
    """A name for an address.

    >>> slug("Who's the fraudster?")
    'whos-the-fraudster'
    """
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", title.lower())))


def _name(block: Block, title: str, taken: set[str]) -> str:
    if name := block.get("name", text, ""):
        with block.at("name"):
            if name in taken:
                raise bs.InputError(f"An earlier case is also named '{name}'.")
        return name
    name = slug(title) or "case"
    return next(free for free in (name, *(f"{name}-{n + 2}" for n in range(len(taken)))) if free not in taken)


def _with_run(block: Block, opened: Workspace) -> Workspace:
    """The source's methods, settings and step, changed as the block says."""
    names = block.get("method", _methods, opened.compared or (opened.method,))
    options = {option.name: option for option in options_of(names)}
    settings = fit_settings(opened.graph, names[0], {k: v for k, v in opened.settings.items() if k in options})
    given: dict[str, Any] = block.get("settings", _json_table, {})
    for name, value in given.items():
        with block.at("settings", name):
            option = options[_option(name, list(options))]
            settings = {key: kept for key, kept in settings.items() if key not in option.rivals or key in given}
            settings[name] = None if value == "" else option.parse(value)
    return replace(
        opened,
        method=names[0],
        compared=names if len(names) > 1 else (),
        settings={name: value for name, value in settings.items() if value is not None},
        step=block.get("step", _step, opened.step),
    )


def _methods(value: Any) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(bs.methods.find(name).name for name in one_or_more(value)))
    if not 0 < len(names) <= MOST_COMPARED:
        raise Expected(f"one method, or a list of up to {MOST_COMPARED}")
    return names


def _option(name: str, options: Sequence[str]) -> str:
    return among(name, options, "This case's method has no option")


def _json_table(value: Any) -> dict[str, Any]:
    try:
        json.dumps(table(value), allow_nan=False)
    except TypeError, ValueError:
        raise Expected("made of text and finite numbers") from None
    return table(value)


def _step(value: Any) -> int:
    try:
        return END if value == "end" else count(value)
    except Expected:
        raise Expected('a whole number, 0 or more, or "end"') from None


def _stop_tables(value: Any) -> list[dict[str, Any]]:
    if not isinstance(value, list):
        raise Expected("a list of steps such as [0, 1, 5], or tables that are each headed [[stops]]")
    return [each if isinstance(each, dict) else {"step": each} for each in value]


def _stop(block: Block, graph: bs.Graph) -> Stop:
    block.allow(_STOP_KEYS, "A stop", "A case's own keys go above its first [[stops]].")
    with block.at():
        if ("step" in block) == ("iteration" in block):
            raise bs.InputError("A stop needs either a step or an iteration.")
    iteration = block.get("iteration", count, 0) if "iteration" in block else None
    say, ask = block.get("say", words, ""), block.get("ask", words, "")
    return Stop(block.get("step", _step, 0), iteration, say, ask, read_view(block, graph))
