"""What every desk does: it opens folds and tabs, gives the scene as it is, and says what went wrong."""

from collections.abc import Iterable

from beliefscope import InputError
from beliefscope_ui.desk.controls import Control, control, words
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Message, Part

_MOST_NAMES = 100


def _show(desk: Desk, message: Message) -> None:
    name, value = message.text("name"), message.value("value")
    if not isinstance(value, bool | str) or len(f"{name}{value}") > 200 or len(desk.shown) > _MOST_NAMES:
        raise InputError("There is no such thing to show.")
    desk.shown[name] = value


def fold(desk: Desk, label: str, children: Iterable[Control], usually: bool = False) -> Control:
    """Give the children as a generator, so that they cost nothing while the fold is shut."""
    opened = bool(desk.shown.get(label, usually))
    return control("fold", label, {"do": "show", "name": label}, opened, children=list(children) if opened else [])


def _problems(desk: Desk) -> list[Control]:
    return [words(text, "problem") for text in filter(None, [desk.problem, *desk.outcome.problems])]


PART = Part({"show": _show, "look": lambda desk, message: None}, _problems)
