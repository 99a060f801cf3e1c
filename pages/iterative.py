"""Lesson 3."""

from beliefscope_ui.lessons import iterative, page

page.show(iterative.LESSON)
