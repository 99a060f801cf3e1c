"""Lesson 5."""

from beliefscope_ui.course import failures, page

page.show(failures.LESSON)
