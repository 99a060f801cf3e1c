"""What a host may lend a desk. Without a host, everything is done here and now."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

import beliefscope as bs
from beliefscope.samples.downloads import Progress
from beliefscope_ui.desk.state import placed

_samples: dict[str, bs.Graph] = {}


def sample(name: str, progress: Progress | None = None) -> bs.Graph:
    """A sample, read and laid out once for all visitors."""
    if name not in _samples:
        _samples[name] = placed(bs.sample(name, progress))
    return _samples[name]


@dataclass(frozen=True)
class Resources:
    sample: Callable[[str, Progress], bs.Graph] = sample
    elsewhere: Callable[..., Any] = lambda work, *arguments: work(*arguments)
    """Calls a function that would hold the interpreter's lock for long."""
    turn: Callable[[bs.Graph], AbstractContextManager[None]] = lambda _: nullcontext()
    """Held while this graph is worked on."""
    check: Callable[[bs.Graph], None] = lambda _: None
    """Raises `InputError` for a graph that this host cannot take."""
    readers: bool = True
    """Whether graph files can be read here. A workspace always can."""
    report: Callable[[str], None] = lambda _: None
    """Hears how long work is going."""
