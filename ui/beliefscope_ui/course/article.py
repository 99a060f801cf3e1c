"""A lesson as the JSON that the reading page lays out: `Page` in player/reading/types.js."""

from collections.abc import Mapping
from typing import Any

from beliefscope_ui.course.model import Case, Lesson


def article(
    lesson: Lesson, lessons: Mapping[str, str] | None = None, others: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """`lessons` and `others` have the label of each page that the host can go to, by name and in the menu's order."""
    return {
        "name": lesson.name,
        "title": lesson.title,
        "passages": [
            {"before": passage.before, "figure": passage.case and _figure(passage.case), "after": passage.after}
            for passage in lesson.passages
        ],
        "pages": [
            {"name": name, "label": label, "lesson": pages is lessons}
            for pages in (lessons, others)
            for name, label in (pages or {}).items()
        ],
    }


def _figure(case: Case) -> dict[str, Any]:
    return {"name": case.name, "title": case.title, "method": case.methods[0], "code": case.code}
