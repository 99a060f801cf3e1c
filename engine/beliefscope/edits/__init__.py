"""Changing a graph by hand. A graph never changes, so each edit gives a new one."""

from beliefscope.edits.fitting import fit_settings, settings_after
from beliefscope.edits.operations import apply, blank, with_features
from beliefscope.edits.undo import History

__all__ = ["History", "apply", "blank", "fit_settings", "settings_after", "with_features"]
