"""Lesson 4."""

from beliefscope_ui.lessons import messages, page

page.show(messages.LESSON)
