"""A part is one thing that a desk can do. A desk is made of the parts that its host gives it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from beliefscope import Trace
from beliefscope.core.untrusted import Fields
from beliefscope_ui.desk.controls import Control

if TYPE_CHECKING:
    from beliefscope_ui.desk.desk import Desk


class Attached(NamedTuple):
    """A file that came with a message."""

    name: str
    data: bytes


class Message(Fields):
    """What the player asks for. Anyone may have written it, so each field is read as the type that it should be."""

    files: tuple[Attached, ...] = ()


class Asked(NamedTuple):
    """Where the player stood when a file was asked for."""

    trace: Trace
    step: int
    decimals: int
    shown: str | None = None
    """The class whose belief is printed, unless each node shows its own."""


class File(NamedTuple):
    """An item of the Save menu."""

    label: str
    make: Callable[[Desk, Asked], bytes]
    offered: Callable[[Desk], bool] = lambda desk: bool(desk.outcome.traces)


@dataclass(frozen=True)
class Part:
    messages: Mapping[str, Callable[[Desk, Message], None]] = field(default_factory=dict)
    """By the message's `do`. An `InputError` is shown to the visitor, and leaves the desk as it was."""
    controls: Callable[[Desk], Iterable[Control]] = lambda _: ()
    """Beside the picture."""
    sheets: Callable[[Desk], Iterable[Control]] = lambda _: ()
    """Under the picture."""
    fields: Callable[[Desk], Mapping[str, Any]] = lambda _: {}
    """JSON for the scene's header."""
    inline: Callable[[Desk, Mapping[str, Any]], Mapping[str, bytes]] = lambda desk, header: {}
    """Chunks of its own that the player needs at once, given the scene's header."""
    beside: Callable[[Desk], Trace | None] = lambda _: None
    """An earlier run to show beside the present one."""
    files: Mapping[str, File] = field(default_factory=dict)
    chunks: Mapping[str, Callable[[Desk, str], bytes]] = field(default_factory=dict)
    """By what stands before the first / of a chunk's name. Each is given the rest."""
