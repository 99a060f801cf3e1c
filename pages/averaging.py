"""The home page: lesson 1."""

from beliefscope_ui.lessons import averaging, page

page.show(averaging.LESSON)
