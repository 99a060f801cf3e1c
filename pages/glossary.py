"""The words of the course."""

from beliefscope_ui.course import glossary

glossary.show()
