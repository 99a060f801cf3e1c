"""Lesson 2."""

from beliefscope_ui.course import homophily, page

page.show(homophily.LESSON)
