"""Several methods side by side."""

from beliefscope_ui.playground import compare

compare.show()
