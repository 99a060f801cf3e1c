"""An iteration of loopy BP at 100,000 nodes, against PGMax, whose one schedule is the simultaneous one."""

import numpy as np
from scipy.linalg import circulant

import beliefscope as bs
from benchmarks import graphs, peers
from benchmarks.report import figure
from benchmarks.scaling import REPEATS, iteration_seconds

_ITERATIONS = 6

# A potential's first row, and the target in order. They are weak, so that neither run is chaotic, and all rows have
# one sum, so that both runs start from the same messages. The beliefs must then agree.
_CASES = {
    "2 classes": ([1.86, 1], 2),
    "7 classes, by agreement": ([1.37, 1, 1, 1, 1, 1, 1], 4),
    "7 classes, a full matrix": ([1.37, 1.05, 1, 0.95, 0.95, 1, 1.05], 4),
}


def _against_pgmax(what: str, graph: bs.Graph, row: list[float], target: float | None) -> None:
    potential = circulant(row).tolist()
    theirs = peers.run("belief_propagation", graph, potential=potential, iterations=_ITERATIONS, repeats=REPEATS)
    for schedule, least in (("in-order", target), ("simultaneous", None)):
        if bs.run(graph, "loopy-bp", schedule=schedule, potential=potential, max_iterations=3).iterations < 3:
            continue  # as a star does in order, it ends before a steady iteration can be timed
        ours = iteration_seconds(graph, "loopy-bp", schedule=schedule, potential=potential)
        detail = f"{1000 * ours:.1f} ms against {1000 * theirs['seconds']:.1f} ms"
        figure(f"{what}, {schedule}", theirs["seconds"] / ours, at_least=least, detail=detail)
    beliefs = bs.solve(graph, "loopy-bp", schedule="simultaneous", potential=potential, max_iterations=_ITERATIONS)
    figure(f"{what}: largest difference in a belief", np.abs(beliefs - theirs["beliefs"]).max(), "", at_most=1e-3)


def _uneven(graph: bs.Graph) -> bs.Graph:
    """With one known node fewer. A star whose classes balance exactly has no iteration to time."""
    known = graph.known.copy()
    known[known.argmax()] = False
    return graph.replace(known=known)


def main() -> None:
    for what, (row, target) in _CASES.items():
        _against_pgmax(what, graphs.power_law(100_000, len(row), seed=7), row, target)
    for row, _ in list(_CASES.values())[:2]:
        for name, graph in graphs.shapes(100_000, len(row), known=0.1).items():
            _against_pgmax(f"{name}, {len(row)} classes", _uneven(graph), row, None)
