"""From a lesson's file to a lesson."""

import codecs
from dataclasses import replace
from pathlib import Path

from markdown_it.token import Token

from beliefscope import InputError
from beliefscope_ui.course import prose
from beliefscope_ui.course.blocks import Block, Mistake
from beliefscope_ui.course.cases import KINDS, read_case
from beliefscope_ui.course.model import Case, Lesson, Passage

MOST_BYTES = 2_000_000


def read_lesson(path: Path) -> Lesson:
    """The lesson as it is saved now, with its graphs. A mistake in it names its file and line.

    A case illustrates the prose above it, back to the case before. What follows a section's last case stays with it.
    """
    tokens, title = prose.parse(path, _text(path)), path.stem
    tokens = [token for token in tokens if token.type != "front_matter"]
    if tokens and tokens[0].tag == "h1":
        title, tokens = prose.plain(tokens[1]), tokens[3:]
    passages: list[Passage] = []
    cases: list[Case] = []
    waiting: list[Token] = []
    for token in tokens:
        if token.type == "fence" and token.info.strip().lower() in KINDS:
            cases.append(read_case(_block(path, token), token.info.strip().lower(), cases))
            heading = next((n for n, t in enumerate(waiting) if t.type == "heading_open" and not t.level), 0)
            if passages and heading:
                passages[-1], waiting = replace(passages[-1], after=prose.render(waiting[:heading])), waiting[heading:]
            passages.append(Passage(prose.render(waiting), cases[-1]))
            waiting = []
        else:
            waiting.append(token)
    rest = prose.render(waiting)
    last = replace(passages.pop(), after=rest) if passages else Passage(rest)
    return Lesson(prose.page_name(path.name), title, (*passages, last))


def _block(path: Path, fence: Token) -> Block:
    assert fence.map
    first, last = fence.map
    if fence.level:
        raise Mistake(path, first + 1, "A case cannot be inside a list or a quotation. Start it at the line's edge.")
    if (
        last - first < len(fence.content.removesuffix("\n").split("\n")) + 1 + bool(fence.content)
        or f"\n{fence.markup}" in f"\n{fence.content}"
    ):
        raise Mistake(path, first + 1, f"This block is never closed. End it with a line of {fence.markup}.")
    return Block.parse(path, first + 1, fence.content)


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise InputError(f"{path} is larger than a lesson may be, which is {MOST_BYTES // 10**6} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    try:
        return data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Mistake(path, line, "This is not UTF-8 text. Save the lesson with that encoding.") from None
