"""Several methods side by side."""

from beliefscope_ui.hosts.app import playground

playground.compare()
