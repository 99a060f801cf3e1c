"""Recording how each page opens, so that a first picture need not wait for Python."""

import io
import json
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from beliefscope import InputError
from beliefscope_ui.course.model import Lesson
from beliefscope_ui.course.part import lesson_desk
from beliefscope_ui.hosts.site.visit import RESOURCES

_RECORDER = """
import json, pathlib, sys
sys.path.insert(0, sys.argv[1])
from beliefscope_ui.hosts.site.visit import answer
for name, request in json.load(sys.stdin).items():
    pathlib.Path(sys.argv[1], name).write_bytes(answer(request))
"""


def check(lesson: Lesson) -> None:
    """Refuse a lesson with a case that would not run on the site."""
    for case in lesson.cases:
        try:
            RESOURCES.check(case.workspace.graph)
            for problem in lesson_desk(lesson, at=case).outcome.problems:
                raise InputError(problem)
        except InputError as error:
            raise InputError(f"{case.origin}: {error}") from error


def record(lessons: Sequence[Lesson], archive: bytes) -> dict[str, bytes]:
    """Each opening's packed scene, by the name that player/site/pages.js asks for.

    They come from the very code and gallery that the browser gets, so the live desk takes over without a change.
    """
    requests = {
        f"{lesson.name}-{number}": _link(f"lesson/{lesson.name}", query={"case": case.name})
        for lesson in lessons
        for number, case in enumerate(lesson.cases)
    }
    requests |= {"practice": _link("practice"), "playground": _link("playground", comparing=False)}
    requests["compare"] = _link("compare", comparing=True)
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(io.BytesIO(zlib.decompress(archive))) as code:
        code.extractall(folder)
        subprocess.run([sys.executable, "-Pc", _RECORDER, folder], input=json.dumps(requests).encode(), check=True)
        return {name: Path(folder, name).read_bytes() for name in requests}


def _link(desk: str, **fields: Any) -> dict[str, Any]:
    return {"desk": desk, "message": {"do": "link", "query": {}, **fields}, "names": []}
