"""From files to tables."""

from collections.abc import Sequence

from beliefscope.formats.choices import Choices
from beliefscope.formats.delimited import read_delimited
from beliefscope.formats.files import File
from beliefscope.formats.grids import read_grid
from beliefscope.formats.table import Tables


def parse(files: Sequence[File], choices: Choices | None = None) -> Tables:
    """Read the files into tables."""
    notes: list[str] = []
    encoding = choices.encoding if choices else None
    tables = [t for f in files for t in read_grid(read_delimited(f.name, f.text(encoding)), notes)]
    return Tables(tuple(tables), tuple(notes), files[0].stem)
