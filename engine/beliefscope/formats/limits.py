"""How much input is read: a graph's limits, and those of files. Each is checked before its memory is taken."""

from beliefscope.core.limits import BYTES, CLASSES, EDGES, FEATURES, NESTING, NODES, WEIGHT, check

__all__ = ["BYTES", "CLASSES", "EDGES", "FEATURES", "NESTING", "NODES", "WEIGHT", "check"]

UNPACKED_BYTES = 500_000_000
"""All that comes out of archives, workbooks and .npz files."""
FILES = 1_000
"""The files in an archive."""
ARCHIVE_NESTING = 2
"""Archives within archives."""
DOT_CHARACTERS = 300_000
DOT_NESTING = 6
"""pydot takes about a millisecond for an edge, and twice as long with each level."""
CELLS = 50_000_000
"""The rows of a table times its columns."""


def check_table(rows: int, columns: int, where: str) -> None:
    """Refuse a table that is too long or too wide. Titles, ids and results get some room."""
    if rows > EDGES + 100:
        check(rows, EDGES, "rows", where)
    if columns > FEATURES + CLASSES + 100:
        check(columns, FEATURES, "columns", where)
    check(rows * columns, CELLS, "cells", where)
