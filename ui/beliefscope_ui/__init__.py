"""The app, the player and the command line."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from beliefscope import Graph, Trace
    from beliefscope_ui.hosts.notebook.widget import Widget

__all__ = ["show"]


def show(
    trace: Trace | Graph, *others: Trace, title: str = "", titles: Sequence[str] = (), height: int = 640
) -> Widget:
    """The player for a notebook: make this a cell's last value. Edits and controls run again in the kernel.

    It takes a graph, or up to four runs, which go side by side under their `titles`.
    """
    from beliefscope_ui.hosts.notebook.widget import Widget

    return Widget([trace, *others], title, titles, height)
