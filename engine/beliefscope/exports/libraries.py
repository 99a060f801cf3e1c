"""A run or a graph as another library's object."""

from typing import TYPE_CHECKING, Any

from beliefscope.core.graph import Graph
from beliefscope.core.trace import Trace
from beliefscope.exports.columns import graph_of, node_columns

if TYPE_CHECKING:
    import networkx as nx


def to_networkx(source: Trace | Graph) -> nx.Graph[str]:
    """A networkx graph, directed or not, whose node attributes are the columns of the CSV exports.

    >>> from beliefscope import run, sample
    >>> to_networkx(run(sample("lecture"))).nodes["4"]["prediction"]
    'green'
    """
    import networkx as nx

    graph, columns = graph_of(source), node_columns(source)
    ids = columns.pop("id")
    result: nx.Graph[str] = nx.DiGraph() if graph.directed else nx.Graph()
    rows = zip(*(values.tolist() for values in columns.values()), strict=True)
    result.add_nodes_from(
        (node, {name: value for name, value in zip(columns, row, strict=True) if value is not None})
        for node, row in zip(ids, rows, strict=True)
    )
    sources, targets, weights = graph.edges()
    if graph.weighted:
        result.add_weighted_edges_from(zip(ids[sources], ids[targets], weights.tolist(), strict=True))
    else:
        result.add_edges_from(zip(ids[sources], ids[targets], strict=True))
    return result


def to_pyvis(source: Trace | Graph) -> Any:
    """A pyvis `Network`, coloured by prediction. Its `save_graph` writes one page that works offline."""
    from beliefscope.exports.pyvis_network import network

    return network(source)
