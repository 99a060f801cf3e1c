"""Several methods side by side."""

from beliefscope_ui.hosts.app.playground import compare

compare.show()
