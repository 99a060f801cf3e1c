"""The app, the player and the command line."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from beliefscope import Trace
    from beliefscope_ui.hosts.file.standalone import Embedded

__all__ = ["show"]


def show(trace: Trace, *others: Trace, height: int = 640) -> Embedded:
    """The player for a notebook: make this a cell's last value. More runs on the same graph go side by side."""
    from beliefscope_ui.desk.scene import Scene
    from beliefscope_ui.hosts.file.standalone import Embedded, run_page

    return Embedded(run_page(Scene([trace, *others])).html, height)
