"""How large a graph may be, however it arrives: read, edited or reopened."""

from beliefscope.core.errors import InputError

BYTES = 250_000_000
"""All the files of one graph as given, and any one text file once it is unpacked."""
NESTING = 64
"""Levels within levels in GML and in a workspace's settings."""
NODES = 2_000_000
EDGES = 10_000_000
CLASSES = 1_000
WEIGHT = 1e300
"""Of one edge, so that a few can still be added."""
FEATURES = 20_000


def check(count: int, limit: int, what: str, where: str) -> None:
    """Refuse a count that is past its limit."""
    if count > limit:
        raise InputError(f"{where}: too many {what} ({count:,}). The limit is {limit:,}.")
