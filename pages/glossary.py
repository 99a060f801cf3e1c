"""The words of the course."""

from beliefscope_ui.lessons import glossary

glossary.show()
