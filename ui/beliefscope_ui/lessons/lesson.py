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
    iteration: int = 0
    """Where the player opens."""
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
