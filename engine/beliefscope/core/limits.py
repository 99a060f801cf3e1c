"""How much input is read. Each limit is checked before the memory that it guards is taken."""

from beliefscope.core.errors import InputError

BYTES = 250_000_000
"""All the files of one graph as given, and any one text file once it is unpacked."""
UNPACKED_BYTES = 500_000_000
"""All that comes out of their archives, workbooks and .npz files."""
FILES = 1_000
"""The files in an archive."""
NESTING = 64
"""Levels within levels in GML and in a workspace's settings."""
ARCHIVE_NESTING = 2
"""Archives within archives."""
DOT_CHARACTERS = 300_000
DOT_NESTING = 6
"""pydot takes about a millisecond for an edge, and twice as long with each level."""
NODES = 2_000_000
EDGES = 10_000_000
CLASSES = 1_000
WEIGHT = 1e300
"""Of one edge, so that a few can still be added."""
FEATURES = 20_000
CELLS = 50_000_000
"""The rows of a table times its columns."""


def check(count: int, limit: int, what: str, where: str) -> None:
    """Refuse a count that is past its limit."""
    if count > limit:
        raise InputError(f"{where}: too many {what} ({count:,}). The limit is {limit:,}.")


def check_table(rows: int, columns: int, where: str) -> None:
    """Refuse a table that is too long or too wide. Titles, ids and results get some room."""
    if rows > EDGES + 100:
        check(rows, EDGES, "rows", where)
    if columns > FEATURES + CLASSES + 100:
        check(columns, FEATURES, "columns", where)
    check(rows * columns, CELLS, "cells", where)
