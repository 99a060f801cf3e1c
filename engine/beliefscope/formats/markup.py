"""XML, one element at a time. Entities are refused, never expanded, and no other file is opened."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from beliefscope.core.errors import InputError
from beliefscope.formats import limits

_CHUNK = 1 << 16
_MOST_PARTS = 10 * limits.FEATURES
"""The elements within one node or edge."""


@dataclass(slots=True)
class Element:
    tag: str
    """Without its namespace prefix."""
    attributes: dict[str, str]
    line: int
    parent: Element | None
    inside: list[Element] = field(default_factory=list)
    """For a wanted element, all that lies within it at any depth, other wanted elements apart."""
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def text_of(self, tag: str) -> str:
        return next((part.text for part in self.inside if part.tag == tag), "")

    def need(self, attribute: str, origin: str) -> str:
        if not self.attributes.get(attribute):
            raise InputError(f"{origin}, line {self.line}: the {self.tag} has no {attribute}.")
        return self.attributes[attribute]

    def inherited(self, attribute: str) -> str:
        """An attribute of the nearest element around this one that has it."""
        if self.parent is None:
            return ""
        return self.parent.attributes.get(attribute) or self.parent.inherited(attribute)


def elements(origin: str, text: str, wanted: Collection[str]) -> Iterator[Element]:
    """The elements with these tags, each as it closes."""
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    stack: list[Element] = []
    holders: list[Element] = []
    done: list[Element] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        element = Element(name.rpartition(":")[2], attributes, parser.CurrentLineNumber, stack[-1] if stack else None)
        stack.append(element)
        if len(stack) > limits.NESTING:
            limits.check(len(stack), limits.NESTING, "levels of nesting", f"{origin}, line {element.line}")
        if element.tag in wanted:
            holders.append(element)
        elif holders:
            holders[-1].inside.append(element)
            if len(holders[-1].inside) > _MOST_PARTS:
                limits.check(_MOST_PARTS + 1, _MOST_PARTS, "nested elements", f"{origin}, line {element.line}")

    def end(_: str) -> None:
        if stack.pop().tag in wanted:
            done.append(holders.pop())

    def characters(piece: str) -> None:
        if holders:
            stack[-1].pieces.append(piece)

    def refuse(*_: object) -> None:
        raise InputError(
            f"{origin}, line {parser.CurrentLineNumber}: XML entities and other declarations are not read."
        )

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, characters
    parser.EntityDeclHandler = parser.AttlistDeclHandler = parser.SkippedEntityHandler = refuse
    # The text is already decoded, and the outside DTD is never read.
    head = re.sub(r"<\?xml\s.*?\?>|<!DOCTYPE[^\[>]*>", lambda m: "\n" * m[0].count("\n"), text[:2000], flags=re.S)
    data = (head + text[2000:]).encode()
    place, size = 0, _CHUNK
    while place < len(data):
        try:
            parser.Parse(data[place : place + size], place + size >= len(data))
        except expat.ExpatError as error:
            cause = "the file ends too soon" if error.code in (3, 5, 6) else expat.ErrorString(error.code)
            raise InputError(f"{origin}, line {error.lineno}: the XML is broken ({cause}).") from error
        # expat starts an unfinished token again with each chunk, so a long one needs growing chunks.
        place, size = place + size, _CHUNK if done else min(2 * size, 1 << 24)
        yield from done
        done.clear()
