"""Graphs from files and from networkx. The readers are imported only when one is needed."""

import os
from typing import TYPE_CHECKING, Any

from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph

if TYPE_CHECKING:
    from beliefscope.formats import Choices


def read(*paths: str | os.PathLike[str], label: str | None = None, **choices: Any) -> Graph:
    """The graph in one file, or in an edge table and its node tables, given in any order.

    `label` names the class column. It and the other `formats.Choices` are guessed unless given. Every
    class is known, unless the nodes have a column `known`.
    """
    from beliefscope.formats import load, open_files

    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputError('Give each file\'s path as an argument of its own: read("edges.csv", "nodes.csv").')
    return load(open_files(paths), _chosen(label, choices)).graph


def from_networkx(graph: Any, label: str | None = None, **choices: Any) -> Graph:
    """A networkx graph, with its attributes taken as the columns of a file are. It is not changed.

    >>> import networkx as nx
    >>> from_networkx(nx.karate_club_graph(), label="club")
    <Graph: 34 nodes, 78 edges, 2 classes, 34 known>
    """
    from beliefscope.formats import assemble
    from beliefscope.formats.networkx_graphs import networkx_tables

    return assemble(networkx_tables(graph), _chosen(label, choices)).graph


def _chosen(label: str | None, choices: dict[str, Any]) -> Choices:
    from beliefscope.formats import Choices

    for name in choices.keys() - vars(Choices()).keys():
        raise InputError(f"Reading has no choice {name}. Its choices: {', '.join(vars(Choices()))}.")
    return Choices(label=label, **choices)
