"""The player and a whole lesson, or one run, in an HTML file that needs no server and no network."""

import base64
import html
import json
import zlib
from collections.abc import Mapping, Sequence
from string import Template
from typing import Any, NamedTuple

from beliefscope import InputError
from beliefscope_ui.course.article import article
from beliefscope_ui.course.model import Lesson
from beliefscope_ui.course.part import lesson_desk
from beliefscope_ui.desk.parts import case as case_part
from beliefscope_ui.desk.parts import questions
from beliefscope_ui.desk.parts.questions import answers
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.scene.packing import pack
from beliefscope_ui.hosts.file.recording import Progress, Recording, check_size, compressed, record
from beliefscope_ui.player.assets import PLAYER, player_css
from beliefscope_ui.player.bundling import import_map


class Standalone(NamedTuple):
    html: str
    omitted: list[str]
    """What there was no room for. The page says so too."""


def run_page(scene: Scene, progress: Progress | None = None, most: int | None = None, **fields: Any) -> Standalone:
    """The player alone. `fields` go into the scene's header, such as the `step` at which it opens.

    `most` is a tighter limit on the bytes of sums.
    """
    recording = record(scene, progress, most)
    header: dict[str, Any] = scene.header | {"link": {}, "files": {}, "omitted": recording.omitted} | fields
    page = _page(header["title"], None, [header], {scene.token: recording})
    return Standalone(page, [recording.omitted] if recording.omitted else [])


def lesson_page(lesson: Lesson, progress: Progress | None = None) -> Standalone:
    """The prose and every case. Cases that show one run share its recording."""
    headers, omitted, recordings = [], [], dict[str, Recording]()
    for case in lesson.cases:
        asks = any(view.get("question") for view in [case.view, *(stop.view for stop in case.stops)])
        desk = lesson_desk(lesson, [case_part.PART, *[questions.RECORDED] * asks], at=case)
        try:
            check_size(case.workspace.graph)
            for problem in desk.outcome.problems:
                raise InputError(problem)
        except InputError as error:
            raise InputError(f"{case.origin or case.title}: {error}") from error
        scene = desk.outcome.scene
        recording = recordings[scene.token] = recordings.get(scene.token) or record(scene, progress)
        for name in answers.recorded(scene) if asks else ():
            if (chunk := f"answer/{name}") not in recording.chunks:
                recording.chunks[chunk] = compressed(answers.answer(scene, name))
        headers.append(desk.header() | {"omitted": recording.omitted})
        omitted += [f"{case.title}: {recording.omitted}"] if recording.omitted else []
    return Standalone(_page(lesson.title, article(lesson), headers, recordings), omitted)


def _page(
    title: str,
    page: Mapping[str, Any] | None,
    headers: Sequence[Mapping[str, Any]],
    recordings: Mapping[str, Recording],
) -> str:
    chunks = {
        token: {name: _text(data) for name, data in each.chunks.items() if name != "graph"}
        for token, each in recordings.items()
    }
    graphs = {token: {"graph": zlib.decompress(each.chunks["graph"])} for token, each in recordings.items()}
    scenes = [_text(compressed(pack({"scene": header}, graphs[header["token"]]))) for header in headers]
    return page_of("hosts/file.js", title, {"page": page, "scenes": scenes, "chunks": chunks})


def page_of(module: str, title: str, data: object = None) -> str:
    """A page that holds one of the player's modules, and all that it imports."""
    return Template((PLAYER / "lesson.html").read_text(encoding="utf-8")).substitute(
        title=html.escape(title),
        css=player_css(),
        modules=import_map(module),
        entry=f"player/{module}",
        # No "<" is left that could end the script's element.
        lesson=json.dumps(data).replace("<", "\\u003c"),
    )


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()
