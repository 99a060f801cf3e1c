"""The rule, for the app and the command line alike, for a file in which every node has a class."""

from beliefscope import Graph

DEFAULT_KNOWN = 0.2


def hide_some(graph: Graph, seed: int = 0) -> tuple[Graph, str]:
    """Such a graph leaves nothing to work out, so most of its classes are hidden. Also says so."""
    if not len(graph) or not graph.known.all():
        return graph, ""
    graph = graph.with_known(DEFAULT_KNOWN, seed)
    return graph, (
        f"Every node has a class, so {DEFAULT_KNOWN:.0%} of each class stay known ({graph.known.sum():,} nodes, "
        f"seed {seed}), and the rest are hidden and scored."
    )
