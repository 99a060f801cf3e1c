"""What a lesson is made of, once its file has been read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from beliefscope.workspace import Workspace

END = 10**12
"""The step that stands for the end of any run. Links hold it too."""
LAST = "$"
"""In a link, the last case of a lesson, to which a clicker goes back from the next one."""


@dataclass(frozen=True)
class Stop:
    """A place in a run that a presenter's clicker visits."""

    step: int = 0
    iteration: int | None = None
    """If set, the stop is at this iteration's end, however many steps that takes."""
    say: str = ""
    ask: str = ""
    """A question for the room. The step's result, and `say`, wait for the next press."""
    view: Mapping[str, Any] = field(default_factory=dict)
    """What the player shows here: see `views.VIEWS`."""


@dataclass(frozen=True, eq=False)
class Case:
    """One thing to watch in the player."""

    name: str
    """Its name in links, which people keep."""
    title: str
    workspace: Workspace
    """The graph, the methods, all their presets, and the step at which it opens."""
    caption: str = ""
    controls: tuple[str, ...] = ()
    """The options that the reader may change."""
    view: Mapping[str, Any] = field(default_factory=dict)
    """What the player shows on opening: see `views.VIEWS`."""
    stops: tuple[Stop, ...] = ()
    printed: Mapping[int, Mapping[str, float]] = field(default_factory=dict)
    """A source's values, by iteration and node, to show beside ours."""
    code: str | None = None
    """If set, the case is an exercise: to write its method's rule, starting from this code."""
    origin: str = ""
    """Its file and line, for a mistake that only running it shows."""

    @property
    def methods(self) -> tuple[str, ...]:
        return self.workspace.compared or (self.workspace.method,)


@dataclass(frozen=True)
class Passage:
    """A case with the prose that it illustrates, as safe HTML. In a lesson without cases, just prose."""

    before: str
    case: Case | None = None
    after: str = ""


@dataclass(frozen=True)
class Lesson:
    name: str
    """Its page."""
    title: str
    passages: tuple[Passage, ...]

    @property
    def cases(self) -> list[Case]:
        return [passage.case for passage in self.passages if passage.case]
