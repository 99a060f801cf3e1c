"""The home page: lesson 1."""

from beliefscope_ui.course import averaging, page

page.show(averaging.LESSON)
