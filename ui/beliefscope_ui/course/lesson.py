"""What a lesson is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from beliefscope import Graph


@dataclass(frozen=True, eq=False)
class Case:
    """One thing to watch in the player."""

    name: str
    """Its name in links, which people keep."""
    title: str
    caption: str
    graph: Callable[[], Graph]
    methods: tuple[str, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Over the graph's own."""
    controls: tuple[str, ...] = ()
    """The options that the reader may change."""
    step: int = 0
    """Where the player opens."""
    stops: tuple[int, ...] = ()
    """The steps that a presenter's clicker visits. By default a few nodes, a few iterations, and the end."""
    line: int | None = None
    """The line of pseudocode to light at the start."""
    follow: str = ""
    """The node that it opens on."""
    recipient: str = ""
    """The neighbour whose message from that node is open."""
    hidden: tuple[str, ...] = ()
    """The cells that are not shown at the start, because the story has not reached them."""
    printed: Mapping[int, Mapping[str, float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Section:
    """A claim, in Markdown, and the cases that demonstrate it."""

    heading: str
    text: str
    cases: tuple[Case, ...] = ()
    figure: Callable[[], None] | None = None


@dataclass(frozen=True)
class Lesson:
    name: str
    """Its page."""
    title: str
    sections: tuple[Section, ...]

    @property
    def cases(self) -> list[Case]:
        return [case for section in self.sections for case in section.cases]
