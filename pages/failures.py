"""Lesson 5."""

from beliefscope_ui.lessons import failures, page

page.show(failures.LESSON)
