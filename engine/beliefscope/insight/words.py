"""Small pieces of the answers' sentences."""

from collections.abc import Sequence

from beliefscope.core.graph import Graph


def called(graph: Graph, row: int) -> str:
    """A node in a sentence: "Max", or "node 4" if it has only a number or a letter."""
    name = graph.name(row)
    return name if name != graph.nodes[row] or (len(name) > 1 and name[0].isupper()) else f"node {name}"


def opening(graph: Graph, row: int) -> str:
    """`called`, to start a sentence with."""
    name = called(graph, row)
    return name if name == graph.name(row) else f"Node {graph.name(row)}"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(0, "edge"), counted(1, "edge"), counted(1200, "edge")
    ('no edge', 'one edge', '1,200 edges')
    """
    return f"{count:,} {noun}s" if count > 1 else f"{'one' if count else 'no'} {noun}"


def listed(words: Sequence[str]) -> str:
    """
    >>> listed(["a", "b", "c"])
    'a, b and c'
    """
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
