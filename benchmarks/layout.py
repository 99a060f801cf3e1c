"""The layout's speed and how well it parts the classes, against networkx.spring_layout.

python -m benchmarks.layout [CORA'S FILES]
"""

import sys
from collections.abc import Sequence
from functools import partial

import networkx as nx
import numpy as np
from scipy.spatial import KDTree

import beliefscope as bs
from beliefscope.core.arrays import Floats
from beliefscope_ui.desk.layout import positions
from benchmarks import graphs
from benchmarks.accuracy import load
from benchmarks.report import figure, timed


def separation(graph: bs.Graph, points: Floats) -> float:
    """The percentage of a node's 10 nearest in the picture that have its class."""
    nearest = np.asarray(KDTree(points).query(points, 11)[1])[:, 1:]
    return 100 * float(np.mean(graph.truth[nearest] == graph.truth[:, None]))


def main(files: Sequence[str] = ()) -> None:
    name, graph = "Cora", load("cora", files)
    if graph is None:
        name, graph = "a generated graph of Cora's size", graphs.power_law(2708, 7, seed=7)
    ours, points = timed(partial(positions, graph), repeats=3)
    network = nx.from_scipy_sparse_array(graph.undirected)
    for method in ("energy", "force"):  # the first is its default at this size
        theirs, placed = timed(partial(nx.spring_layout, network, seed=0, method=method))
        detail = f"{ours:.2f} s against {theirs:.1f} s"
        figure(f"{name}, against '{method}': speed", theirs / ours, at_least=10, detail=detail)
        floor = separation(graph, np.array([placed[row] for row in range(len(graph))]))
        figure(
            f"{name}, against '{method}': separation",
            separation(graph, points),
            "%",
            at_least=round(floor, 1),
        )
    for name, graph in {"power law": graphs.power_law(100_000, 7, seed=7), **graphs.shapes(100_000)}.items():
        figure(f"{name}, 100,000 nodes", timed(partial(positions, graph))[0], "s", at_most=10)


if __name__ == "__main__":
    main(sys.argv[1:])
