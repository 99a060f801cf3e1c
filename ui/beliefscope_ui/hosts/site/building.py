"""From lessons and graphs to the files of a site."""

import hashlib
import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from beliefscope_ui.course.article import article
from beliefscope_ui.course.carrying import case_to_json
from beliefscope_ui.course.contents import GLOSSARY, Entry
from beliefscope_ui.course.exercises.listing import exercises
from beliefscope_ui.course.lesson_file import read_lesson
from beliefscope_ui.course.model import Lesson
from beliefscope_ui.hosts.site import code, openings, runtime
from beliefscope_ui.hosts.site.home import home
from beliefscope_ui.player.assets import PLAYER, SHELL, player_css
from beliefscope_ui.player.bundling import import_map

TITLE = "See collective classification, one update at a time"
TOOLS = {"practice": "Practice", "write": "Write it", "playground": "Playground", "compare": "Compare"}
STUDY = {"experiments": "Experiments"}
TAKEN = ("index", *TOOLS, *STUDY)
"""The pages that no lesson may be named after."""

_HERE = Path(__file__).parent
_LOADER = """{
const map = Object.assign(document.createElement("script"), {type: "importmap", text: JSON.stringify($modules)});
document.head.append(map);
import("player/site/site.js");
}"""
"""One request, where the modules would make eighty."""
_KINDS = {"index": "home", "compare": "playground", "experiments": "study"}


def build(
    entries: Sequence[Entry],
    graphs: Mapping[str, code.Exhibit],
    title: str | None = None,
    study: Callable[[], bytes] | None = None,
) -> dict[str, bytes]:
    """Each file by its path. All but the pages lie in folders whose names change with their contents."""
    lessons = [read_lesson(entry.path) for entry in entries]
    for lesson in lessons:
        openings.check(lesson)
    labels, tools = {entry.name: entry.label for entry in entries}, TOOLS | (STUDY if study else {})
    course = {name: label for name, label in labels.items() if name != GLOSSARY}
    others = {GLOSSARY: labels[GLOSSARY]} | tools
    gallery = {**graphs, **{name: each for name, each in code.bundled().items() if name not in graphs}}
    archive = code.archive(gallery, {f"lessons/{lesson.name}.json": _carried(lesson) for lesson in lessons})
    recorded = openings.record(lessons, archive)
    taught = [lesson for lesson in lessons if lesson.name in course]
    contents = {lesson.name: article(lesson, course, others) for lesson in lessons} | {
        "index": home(title or TITLE, taught, gallery, f"{runtime.NAME}/licences.txt"),
        "write": exercises(lessons),
    }
    assets = {
        "site.js": Template(_LOADER).substitute(modules=import_map("site/site.js")).encode(),
        "worker.js": (PLAYER / "python" / "worker.js").read_bytes(),
        **{f"pages/{name}.json": _json(each) for name, each in contents.items()},
        **{f"recorded/{name}.bin": zlib.compress(payload, 9) for name, payload in recorded.items()},
        "python.bin": archive,
        "site.css": f"{player_css()}\n{(_HERE / 'site.css').read_text(encoding='utf-8')}".encode(),
        "logo.svg": (SHELL / "logo.svg").read_bytes(),
        **({"study.html": study()} if study else {}),
    }
    folder = f"site-{_digest(assets)}"
    files = {f"{runtime.NAME}/{path.name}": path.read_bytes() for path in sorted(runtime.fetch().iterdir())}
    files |= {f"{folder}/{name}": data for name, data in assets.items()}
    files |= _pages(folder, title or "Beliefscope", course, others, set(assets))
    kept = json.dumps(json.dumps({"build": _digest(files), "files": list(map(quote, files))}))
    files["offline.js"] = (_HERE / "offline.js").read_text(encoding="utf-8").replace('"$site"', kept).encode()
    return files


def _pages(
    folder: str, title: str, course: Mapping[str, str], others: Mapping[str, str], assets: set[str]
) -> dict[str, bytes]:
    """They differ only in their titles, and in what they ask for ahead."""
    titles = {"index": title} | {name: f"{label} · {title}" for name, label in {**course, **others}.items()}
    kinds = {name: _KINDS.get(name, name if name in TOOLS else "lesson") for name in titles}
    listed = {name: {"kind": kinds[name], "title": titles[name]} for name in titles}
    plan = {"assets": folder, "runtime": runtime.NAME, "pages": listed}
    links = (
        "".join(f'<a href="{quote(n)}.html">{escape(label)}</a>' for n, label in m.items()) for m in (course, others)
    )
    shared = {"assets": folder, "plan": json.dumps(plan).replace("<", "\\u003c"), "menu": "<hr>".join(links)}
    template, pages = Template((_HERE / "page.html").read_text(encoding="utf-8")), {}
    for name in titles:
        first = [each for each in (f"pages/{name}.json", f"recorded/{name}-0.bin") if each in assets]
        preloads = "".join(f'<link rel="preload" as="fetch" crossorigin href="{folder}/{quote(n)}">' for n in first)
        pages[f"{name}.html"] = template.substitute(shared, title=escape(titles[name]), preloads=preloads).encode()
    return pages


def _carried(lesson: Lesson) -> bytes:
    return _json({"title": lesson.title, "cases": list(map(case_to_json, lesson.cases))})


def _json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _digest(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, data in files.items():
        digest.update(name.encode() + hashlib.sha256(data).digest())
    return digest.hexdigest()[:10]
