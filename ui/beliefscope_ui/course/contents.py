"""A course: one lesson's file, or a folder of them in the order of their names."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from beliefscope import InputError
from beliefscope.core.ordering import natural_order
from beliefscope_ui.course.prose import page_name

_IN_WHEEL = Path(__file__).parents[1] / "lessons"
OURS = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[3] / "lessons"
GLOSSARY = "glossary"
_SUFFIXES = (".md", ".markdown")


@dataclass(frozen=True)
class Entry:
    """A lesson in the menu, known by its file's name alone, so that a mistake in it spoils no other page."""

    path: Path

    @property
    def name(self) -> str:
        """Its page."""
        return page_name(self.path.name)

    @property
    def label(self) -> str:
        """From 2-fraud-rings.md, "2 Fraud rings"."""
        spaced = re.sub(r"^0+(?=\d)", "", re.sub(r"[-_ ]+", " ", self.path.stem)).strip()
        return re.sub(r"[^\W\d]", lambda letter: letter[0].upper(), spaced, count=1)


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def contents(course: Path | Sequence[Path] = OURS, taken: Collection[str] = ()) -> list[Entry]:
    """The lessons, and last the glossary: the course's own, or ours. `taken` names a host's other pages."""
    entries = [Entry(path) for each in ([course] if isinstance(course, Path) else course) for path in _files(each)]
    names = dict.fromkeys(taken, "one of Beliefscope's own pages")
    for entry in entries:
        if not entry.name:
            raise InputError(f"The name of {entry.path} needs a letter or a digit, to make its address from.")
        if entry.name in names:
            raise InputError(f"{entry.path} would have the same address as {names[entry.name]}. Rename it.")
        names[entry.name] = str(entry.path)
    glossary = next((entry for entry in entries if entry.name == GLOSSARY), Entry(OURS / f"{GLOSSARY}.md"))
    return [*(entry for entry in entries if entry is not glossary), glossary]


def _files(course: Path) -> list[Path]:
    if not course.exists():
        raise InputError(f"There is no file or folder {course}.")
    if not course.is_dir():
        if not is_lesson(course):
            unpack = " Unpack it, and give its folder." if course.suffix.lower() == ".zip" else ""
            raise InputError(f"A lesson's name ends in .md, unlike {course}.{unpack}")
        return [course]
    found = [p for p in course.iterdir() if is_lesson(p) and p.name[0] not in "._" and p.stem.lower() != "readme"]
    if not found:
        raise InputError(f"The folder {course} has no lesson: no file whose name ends in .md.")
    return [found[place] for place in natural_order([path.name for path in found])]
