"""Lesson 3."""

from beliefscope_ui.course import iterative, page

page.show(iterative.LESSON)
