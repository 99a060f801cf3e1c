"""One visitor's desks, in the browser's Python. player/python/worker.js brings each call here."""

import json
import sys
import traceback
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from beliefscope import Graph, InputError, workspace
from beliefscope_ui.course import collecting
from beliefscope_ui.course.carrying import case_from_json
from beliefscope_ui.course.model import Lesson, Passage
from beliefscope_ui.course.part import lesson_desk
from beliefscope_ui.desk import parts, recipes
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Attached, File, Part
from beliefscope_ui.desk.resources import Resources
from beliefscope_ui.desk.state import State

MOST_NODES = 3_000
_TOO_LARGE = f"A site takes graphs of up to {MOST_NODES:,} nodes. The Beliefscope app takes larger ones."


def _check(graph: Graph) -> None:
    if len(graph) > MOST_NODES:
        raise InputError(f"This graph has {len(graph):,} nodes. {_TOO_LARGE}")


def _heavy(work: Callable[..., Any], *arguments: Any) -> Any:
    """A workspace may be long for its features. Any other heavy work is making a graph that would be refused."""
    if work is not workspace.loads:
        raise InputError(_TOO_LARGE)
    return work(*arguments)


RESOURCES = Resources(elsewhere=_heavy, check=_check, readers=False)

_NEED_PANDAS = ("predictions.csv", "history.csv", "graph.zip")
_LEFT_TO_THE_APP = Part(files=dict.fromkeys(_NEED_PANDAS, File("", lambda *_: b"", lambda _: False)))


class _Absent(ModuleNotFoundError, InputError):
    """Whatever asks for such a library is refused like any other bad input."""


class _AppOnly:
    """The last of Python's finders, for the libraries that have no build for the browser."""

    @staticmethod
    def find_spec(name: str, *_: Any) -> None:
        if name in ("networkx", "pandas", "pyarrow", "scipy", "sklearn"):
            raise _Absent(f"This needs the Beliefscope app, since {name} does not run in a browser.")


if sys.platform == "emscripten":
    sys.meta_path.append(_AppOnly)


def playground() -> Desk:
    first = replace(recipes.make(recipes.FIRST, RESOURCES), view="first")  # as in the recording
    return Desk(first, (*parts.PLAYGROUND, collecting.PART, _LEFT_TO_THE_APP), RESOURCES)


def reading(lesson: Lesson) -> Desk:
    return lesson_desk(lesson, (*parts.CASE, _LEFT_TO_THE_APP), RESOURCES)


@cache
def _desk(name: str) -> Desk:
    match name.split("/"):
        case ["lesson", page]:
            saved = json.loads((Path(__file__).parent / "lessons" / f"{page}.json").read_bytes())
            return reading(Lesson(page, saved["title"], tuple(Passage("", case_from_json(c)) for c in saved["cases"])))
        case ["practice"]:
            from beliefscope_ui.course.practice.desk import PracticeDesk

            return PracticeDesk()
        case ["write"]:
            from beliefscope_ui.course.exercises.desk import ExerciseDesk

            return ExerciseDesk()
    return playground()


def call(request: str, *files: Any) -> tuple[bytes | None, str]:
    """The reply, or why there is none. The files are JavaScript's bytes."""
    try:
        return answer(json.loads(request), [file.to_bytes() for file in files]), ""
    except InputError as error:
        return None, str(error)
    except Exception as error:
        traceback.print_exc()
        return None, f"That could not be done: {error!r}"


def answer(request: dict[str, Any], files: Sequence[bytes] = ()) -> bytes | None:
    desk = _desk(request["desk"])
    match request:
        case {"message": message, "names": names}:
            return desk.handle(message, list(map(Attached, names, files, strict=True)))
        case {"token": token, "chunk": name}:
            return desk.chunk(token, name)
        case {"file": name, "query": query}:
            return desk.file(name, query)
    saved, other = replace(desk.workspace(), step=request["play"]), _desk("playground")
    other.open(replace(State.of(saved), extras=other.state.extras))
    return None
