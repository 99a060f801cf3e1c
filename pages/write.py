"""A student's own rule, run in their browser."""

from beliefscope_ui.hosts.app import writing

writing.show()
