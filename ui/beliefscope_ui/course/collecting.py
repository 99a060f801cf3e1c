"""The playground's "Add a stop here": the stops collect into cases, which Save gives as a lesson."""

import hashlib
import json
import textwrap
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import beliefscope as bs
from beliefscope import workspace
from beliefscope.methods.comparison import options_of
from beliefscope.workspace import Workspace
from beliefscope_ui.course.carrying import case_from_json, case_to_json, checked_view
from beliefscope_ui.course.model import Case, Lesson, Passage, Stop
from beliefscope_ui.course.stops import placed_stops
from beliefscope_ui.course.writing import lesson_zip
from beliefscope_ui.desk.controls import Control, control, row, words
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import File, Message, Part
from beliefscope_ui.desk.parts.showing import fold
from beliefscope_ui.desk.state import State

MOST_STOPS = 200
LONGEST_WORDS = 1_000
_CASES, _CHOSEN = "lesson", "chosen stop"
_ABOUT = "Go to a step and add a stop, with something to say or ask. Save then gives the lesson, with its graph."

_digests: WeakKeyDictionary[bs.Graph, bytes] = WeakKeyDictionary()


def collected(desk: Desk) -> tuple[Case, ...]:
    cases: tuple[Case, ...] = desk.state.extras.get(_CASES, ())
    return cases


def draft(desk: Desk) -> Lesson:
    cases = collected(desk)
    return Lesson("lesson", _tidy(cases[0].workspace.graph.title) or "My lesson", tuple(Passage("", c) for c in cases))


def _keep(desk: Desk, cases: Sequence[Case]) -> None:
    if sum(len(case.stops) for case in cases) > MOST_STOPS:
        raise bs.InputError(f"A lesson made here holds up to {MOST_STOPS} stops.")
    kept = [case for case in cases if case.stops]
    numbered = [replace(case, name=f"case-{n}", title=_title(n, case)) for n, case in enumerate(kept, 1)]
    desk.scratch[_CASES] = True
    desk.change(extras={**desk.state.extras, _CASES: tuple(numbered)})


def _title(number: int, case: Case) -> str:
    return f"{number}. " + " and ".join(bs.methods.find(name).title for name in case.methods)


def _add(desk: Desk, message: Message) -> None:
    """A stop joins the last case, unless the graph, a method or a setting has changed since."""
    if not desk.outcome.traces:
        raise bs.InputError("A stop needs a method that runs.")
    now, cases = replace(desk.workspace(), step=0), list(collected(desk))
    workspace.dumps(now)  # what cannot be saved is refused now, before any words are typed
    view = {key: value for key, value in checked_view(_view(message), now.graph).items() if value}
    earlier = cases.pop().stops if cases and _run(cases[-1].workspace) == _run(now) else ()
    step = min(desk.state.step, desk.outcome.steps)
    stops = sorted([*earlier, Stop(step, view=view)], key=lambda stop: stop.step)
    sliders = [
        o.name for o in options_of(desk.methods) if o.kind == "float" and o.name in now.settings and not o.advanced
    ]
    _keep(desk, [*cases, Case("", "", now, controls=tuple(sliders), stops=tuple(stops))])
    desk.scratch[_CHOSEN] = len(cases), sum(stop.step <= step for stop in earlier)


def _view(message: Message) -> Mapping[str, Any]:
    return message.part("at").part("view").data if message.has("at") and message.part("at").has("view") else {}


def _run(saved: Workspace) -> tuple[Any, ...]:
    """All that decides a run. Dragging a node does not."""
    if (graph := saved.graph) not in _digests:
        _digests[graph] = hashlib.sha256(workspace.dumps(Workspace(graph.replace(positions=None)))).digest()
    return _digests[graph], saved.compared or saved.method, saved.settings, saved.each


def _named(desk: Desk, message: Message) -> tuple[int, int]:
    cases, case, stop = collected(desk), message.count("case"), message.count("stop")
    if case >= len(cases) or stop >= len(cases[case].stops):
        raise bs.InputError("There is no such stop.")
    return case, stop


def _swap(desk: Desk, at: int, number: int, *new: Stop) -> None:
    cases = list(collected(desk))
    cases[at] = replace(cases[at], stops=(*cases[at].stops[:number], *new, *cases[at].stops[number + 1 :]))
    _keep(desk, cases)


def _remove(desk: Desk, message: Message) -> None:
    _swap(desk, *_named(desk, message))
    desk.scratch.pop(_CHOSEN, None)


def _word(desk: Desk, message: Message) -> None:
    (at, number), text = _named(desk, message), _tidy(message.text("value"))
    if len(text) > LONGEST_WORDS:
        raise bs.InputError(f"A stop says up to {LONGEST_WORDS:,} characters.")
    stop = collected(desk)[at].stops[number]
    _swap(desk, at, number, replace(stop, ask=text) if message.flag("ask") else replace(stop, say=text))


def _tidy(text: str) -> str:
    return " ".join("".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in text).split())


def _visit(desk: Desk, message: Message) -> None:
    at, number = desk.scratch[_CHOSEN] = _named(desk, message)
    case = collected(desk)[at]
    same = _run(case.workspace) == _run(desk.workspace())
    desk.open(
        replace(
            desk.state if same else State.of(case.workspace), step=case.stops[number].step, extras=desk.state.extras
        )
    )


def _restore(desk: Desk, message: Message) -> None:
    """Take back the stops that the browser has kept. That is not a change to undo."""
    desk.scratch[_CASES], history = True, desk.history
    try:
        cases = [case_from_json(case) for file in message.files for case in json.loads(file.data)]
    except (ValueError, TypeError, RecursionError) as error:
        raise bs.InputError("The stops that this browser kept cannot be read.") from error
    _keep(desk, cases)
    desk.history = replace(history, present=desk.state)


def _panel(desk: Desk) -> Iterator[Control]:
    """The button, the words of the stop that was last added or visited, and the list."""
    cases, chosen = collected(desk), desk.scratch.get(_CHOSEN)
    yield control("button", "Add a stop here", {"do": "add-stop"}, help=_ABOUT)
    listed: list[Control] = []
    for at, case in enumerate(cases):
        listed.append(words(case.title))
        for number, stop in enumerate(case.stops):
            which, name = {"case": at, "stop": number}, f"step {stop.step}"
            if (at, number) == chosen:
                yield control("line", "Ask", {"do": "word-stop", "ask": True, **which}, stop.ask, prompt=f"At {name}")
                yield control("line", "Say", {"do": "word-stop", "ask": False, **which}, stop.say, prompt=f"At {name}")
            go = control("button", name.capitalize(), {"do": "visit-stop", **which})
            remove = control("button", f"Remove the stop at {name}", {"do": "remove-stop", **which}, icon="close")
            listed.append(
                row(
                    f"The stop at {name}",
                    go,
                    words(textwrap.shorten(stop.ask or stop.say, 40, placeholder="…")),
                    remove,
                )
            )
    yield from listed
    if cases:
        yield words("Save now gives the lesson, with its graph.")
        yield control("button", "Remove all stops", {"do": "remove-stops"})


def _controls(desk: Desk) -> list[Control]:
    return [fold(desk, "Make a lesson", _panel(desk), usually=True)]


def _fields(desk: Desk) -> dict[str, Any]:
    """`draft` changes with the stops, so that the browser keeps them. None asks for those that it has kept.

    The present run's stops go to the player, to be rehearsed.
    """
    if not (cases := collected(desk)):
        return {"draft": 0 if _CASES in desk.scratch else None}
    now = _run(desk.workspace())
    stops = [stop for case in cases if _run(case.workspace) == now for stop in case.stops]
    return {"draft": id(cases)} | ({"stops": placed_stops(stops, desk.outcome.scene.traces)} if stops else {})


PART = Part(
    {
        "add-stop": _add,
        "word-stop": _word,
        "visit-stop": _visit,
        "remove-stop": _remove,
        "remove-stops": lambda desk, _: _keep(desk, ()),
        "restore-stops": _restore,
    },
    _controls,
    fields=_fields,
    files={
        "lesson.zip": File(
            "Lesson, to edit (ZIP)",
            lambda desk, _: lesson_zip(draft(desk).title, collected(desk)),
            lambda desk: bool(collected(desk)),
        )
    },
    chunks={"draft": lambda desk, _: json.dumps(list(map(case_to_json, collected(desk)))).encode()},
)
