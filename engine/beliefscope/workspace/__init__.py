"""Saving work so that it reopens exactly: as a file, or for a small graph as a link."""

from beliefscope.workspace.file import VERSION, Workspace, check_settings, dumps, is_workspace, loads
from beliefscope.workspace.links import from_link, to_link

__all__ = ["VERSION", "Workspace", "check_settings", "dumps", "from_link", "is_workspace", "loads", "to_link"]
