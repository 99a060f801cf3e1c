"""Markdown to HTML that is safe in any page: raw HTML stays text, and nothing is fetched from elsewhere."""

import base64
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from beliefscope_ui.course.blocks import Mistake
from beliefscope_ui.course.cases import slug

MOST_PICTURE_BYTES = 5_000_000
_PICTURES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "strikethrough", "smartquotes"])
    .use(front_matter_plugin)
    # "$5 and $10" is not maths.
    .use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True)
)


def parse(path: Path, text: str) -> list[Token]:
    """A file's tokens, with its pictures taken in and its links to other pages marked."""
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        line = token.map[0] + 1 if token.map else 1
        for child in token.children or ():
            line += child.type in ("softbreak", "hardbreak")
            if child.type == "image":
                child.attrs["src"] = _picture(path, line, str(child.attrs["src"]))
            elif child.type == "link_open":
                child.attrs = {**child.attrs, **_link(str(child.attrs["href"]))}
    return tokens


def render(tokens: Sequence[Token]) -> str:
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return html


def plain(inline: Token) -> str:
    """A heading's words, without their emphasis."""
    return "".join(f"${t.content}$" if t.type == "math_inline" else t.content for t in inline.children or ())


def page_name(file: str) -> str:
    """A lesson's name in addresses: its file's, without the number that orders it.

    >>> page_name("02 Fraud rings.md"), page_name("2024.md")
    ('fraud-rings', '2024')
    """
    return slug(re.sub(r"^\d+[-_. ]+(?=\w)", "", PurePosixPath(file).stem))


def _link(address: str) -> dict[str, str]:
    """Each host has its own addresses for the course's pages, so those are left to the reading page."""
    if re.match(r"[a-z][a-z0-9+.-]*:|/", address, re.IGNORECASE):
        return {"target": "_blank", "rel": "noopener noreferrer"}
    parts = urlsplit(address)
    file = unquote(parts.path)
    if PurePosixPath(file).suffix.lower() not in ("", ".md"):
        return {}
    return {"data-page": page_name(file), "data-case": unquote(parts.fragment), "data-query": parts.query}


def _picture(path: Path, line: int, address: str) -> str:
    if address.startswith("data:"):
        return address
    if "//" in address:
        raise Mistake(path, line, "A lesson works offline, so a picture must be a file beside it, not an address.")
    file = path.parent / unquote(address)
    if file.suffix.lower() not in _PICTURES:
        raise Mistake(path, line, f"A picture's name ends in one of {', '.join(_PICTURES)}, unlike {file.name}.")
    try:
        if file.stat().st_size > MOST_PICTURE_BYTES:
            raise Mistake(path, line, f"The picture {file} is larger than {MOST_PICTURE_BYTES // 10**6} MB.")
        return f"data:image/{_PICTURES[file.suffix.lower()]};base64,{base64.b64encode(file.read_bytes()).decode()}"
    except OSError as error:
        raise Mistake(path, line, f"The picture {file} cannot be opened: {error.strerror}.") from error
