"""A small graph as text for a URL: its workspace file, compressed by zlib, in URL-safe base64."""

import base64
import zlib

from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.workspace.file import Workspace, dumps, is_workspace, loads

LONGEST = 6_000
"""Characters. Web servers commonly refuse a URL of more than 8,000."""
MOST_UNPACKED = 2**20

_MOST_ENTRIES = 50_000
"""Nodes, edges and features that are not zero. A larger graph is not even tried."""


def to_link(graph: Graph) -> str | None:
    """Text that `from_link` turns back into exactly this graph, or None if it would be too long."""
    if len(graph) + graph.adjacency.nnz + (0 if graph.features is None else graph.features.nnz) > _MOST_ENTRIES:
        return None
    data = dumps(Workspace(graph))
    if len(zlib.compress(data, 1)) > 3 * LONGEST:  # the thorough setting is slow, and cannot gain that much
        return None
    text = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode("ascii").rstrip("=")
    return text if len(text) <= LONGEST and len(data) <= MOST_UNPACKED else None


def from_link(text: str) -> Graph:
    """The graph in a link."""
    damaged = InputError("The graph in this link is damaged or cut short. Ask for the whole link again.")
    if len(text) > 2 * LONGEST:
        raise InputError("The graph in this link is too long. Share a large graph as a workspace file.")
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), MOST_UNPACKED + 1)
    except (ValueError, zlib.error) as error:
        raise damaged from error
    if len(data) > MOST_UNPACKED:
        raise InputError(f"The graph in this link unpacks to more than {MOST_UNPACKED:,} bytes.")
    if not unpacker.eof or not is_workspace(data):
        raise damaged
    return loads(data).graph
