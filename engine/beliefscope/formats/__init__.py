"""Reading graphs. Every format is parsed into tables of text, and one piece of code makes the Graph.

files --parse--> Tables --assemble--> Reading (the graph, the guesses and a report)
"""

from collections.abc import Sequence

from beliefscope.formats import limits as limits
from beliefscope.formats.assembly import assemble
from beliefscope.formats.choices import SHAPES, Choices
from beliefscope.formats.files import File, open_files
from beliefscope.formats.parsing import parse
from beliefscope.formats.questions import Question
from beliefscope.formats.reading import Reading
from beliefscope.formats.table import Tables

__all__ = ["SHAPES", "Choices", "File", "Question", "Reading", "Tables", "assemble", "load", "open_files", "parse"]


def load(files: Sequence[File], choices: Choices | None = None) -> Reading:
    """Parse the files and assemble their graph."""
    return assemble(parse(files, choices), choices)
