"""The exercises that the page offers, as JSON: `Exercise` in player/write/writing.js."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from beliefscope_ui.course.carrying import case_to_json
from beliefscope_ui.course.lesson_file import read_lesson
from beliefscope_ui.course.model import Lesson


def exercises(lessons: Iterable[Lesson]) -> list[dict[str, Any]]:
    """Our own, which start with the easiest, and then those that the lessons set."""
    return [*_ours(), *(each for lesson in lessons for each in _set_by(lesson, f"{lesson.name}/"))]


@cache
def _ours() -> list[dict[str, Any]]:
    return _set_by(read_lesson(Path(__file__).with_name("exercises.md")), "")


def _set_by(lesson: Lesson, prefix: str) -> list[dict[str, Any]]:
    return [
        {"name": prefix + case.name, "title": case.title, "task": passage.before, "case": case_to_json(case)}
        for passage in lesson.passages
        if (case := passage.case) and case.code is not None
    ]
