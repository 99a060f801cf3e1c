"""Small graphs that only the lessons use."""

import numpy as np

import beliefscope as bs
from beliefscope import edits
from beliefscope.study import generate


def path(size: int, across: int) -> bs.Graph:
    """A path with a known green end and a known red one, folded into rows."""
    labels = np.full(size, -1)
    labels[[0, -1]] = 0, 1
    graph = bs.from_arrays(np.eye(size, k=1) + np.eye(size, k=-1), labels, classes=("green", "red"))
    row, column = np.divmod(np.arange(size), across)
    positions = np.column_stack([np.where(row % 2, across - 1 - column, column), 1.3 * row]) * 100.0
    return graph.replace(ids=tuple(str(n + 1) for n in range(size)), positions=positions, title=f"A path of {size}")


def widened(name: str) -> bs.Graph:
    """A sample, stretched to fill one of two panes that lie one above the other."""
    graph = bs.sample(name)
    assert graph.positions is not None
    return graph.replace(positions=graph.positions * [2.0, 1.0])


def lecture_with_island() -> bs.Graph:
    """The lecture's graph, and two nodes that no known node reaches."""
    graph = bs.sample("lecture")
    for x in (150, 250):
        graph = edits.apply(graph, {"op": "add-node", "x": x, "y": 360})
    return edits.apply(graph, {"op": "edge", "source": "10", "target": "11", "weight": 1}).replace(title="An island")


def linked(rho: float) -> bs.Graph:
    """A generated graph in which a link joins two nodes of one class with probability `rho`."""
    graph = generate(n=48, alpha=0.4, rho=rho, seed=3).with_known(0.4)
    return graph.replace(classes=("green", "red"), features=None, feature_names=(), title=f"Generated, ρ = {rho}")
