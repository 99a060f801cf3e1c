"""Lesson 4."""

from beliefscope_ui.course import messages, page

page.show(messages.LESSON)
