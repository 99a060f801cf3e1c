"""Lesson 2."""

from beliefscope_ui.lessons import homophily, page

page.show(homophily.LESSON)
