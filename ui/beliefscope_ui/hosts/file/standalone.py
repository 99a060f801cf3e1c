"""The player and a whole lesson, or one run, in an HTML file that needs no server and no network."""

import base64
import html
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template
from typing import Any, NamedTuple
from urllib.parse import quote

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

_IMPORT = re.compile(r'(?:(?<=from ")|(?<=await import\("))\.[^"]+')
_DOCUMENTATION = re.compile(r"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
_AS_IS = " !\"$&'()*+,/:;=>@[\\]^`{|}"
"""In a data URL inside a script. Unlike base64, this leaves the code small, and easy to compress."""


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
        modules=json.dumps({"imports": _modules(PLAYER / module)}),
        entry=_module_name(PLAYER / module),
        # No "<" is left that could end the script's element.
        lesson=json.dumps(data).replace("<", "\\u003c"),
    )


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _modules(entry: Path) -> dict[str, str]:
    """An import map of all that a module needs. A data URL cannot import a relative path, so those become names."""
    found, waiting = dict[str, str](), [entry]
    while waiting:
        if (name := _module_name(module := waiting.pop())) not in found:
            source = _DOCUMENTATION.sub("", module.read_text(encoding="utf-8"))
            waiting += [module.parent / path for path in _IMPORT.findall(source)]
            found[name] = "data:text/javascript;charset=utf-8," + quote(_with_names(source, module.parent), _AS_IS)
    return found


def _module_name(path: Path) -> str:
    return f"player/{path.resolve().relative_to(PLAYER.resolve()).as_posix()}"


def _with_names(source: str, folder: Path) -> str:
    return _IMPORT.sub(lambda found: _module_name(folder / found[0]), source)
