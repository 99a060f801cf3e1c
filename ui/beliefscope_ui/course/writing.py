"""From cases to the files of a lesson, which its author can go on editing."""

import io
import json
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

from beliefscope import workspace
from beliefscope_ui.course.model import Case

_ADVICE = "Write here what this case shows. The prose is Markdown, and maths goes between dollars, like $x^2$."


def lesson_zip(title: str, cases: Sequence[Case]) -> bytes:
    """lesson.md, with a workspace for each case."""
    file, text = io.BytesIO(), [f"# {_literal(title)}\n"]
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, case in enumerate(cases, 1):
            name = f"case-{number}.json"
            archive.writestr(name, workspace.dumps(case.workspace))
            text += [f"{_ADVICE}\n", _block(case, name)]
        archive.writestr("lesson.md", "\n".join(text))
    return file.getvalue()


def _block(case: Case, file: str) -> str:
    """The workspace has every setting. Those that have a control are repeated, where they are easy to change."""
    settings = {name: case.workspace.settings[name] for name in case.controls}
    method = case.methods if case.workspace.compared else case.methods[0]
    tables = [
        _lines(
            {"title": case.title, "workspace": file, "method": method, "settings": settings, "controls": case.controls}
        )
    ]
    for stop in case.stops:
        tables.append(f"[[stops]]\nstep = {stop.step}\n" + _lines({"ask": stop.ask, "say": stop.say, **stop.view}))
    return "```case\n" + "\n".join(tables) + "```\n"


def _lines(table: Mapping[str, Any]) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in table.items() if value)


def _toml(value: Any) -> str:
    """JSON's text, numbers and lists are TOML's too."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)


def _literal(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&#$~])", r"\\\1", text)
