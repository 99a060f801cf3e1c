"""An iteration of loopy BP at 100,000 nodes, against PGMax."""

import numpy as np

import beliefscope as bs
from benchmarks import graphs, peers
from benchmarks.report import figure
from benchmarks.scaling import iteration_seconds

_ITERATIONS = 6


def main() -> None:
    for classes, target in ((2, 4), (7, 12)):
        graph = graphs.power_law(100_000, classes, seed=7)
        agreement = 1.3 / classes  # weak enough that neither run is chaotic, so their beliefs must agree
        potential = np.where(np.eye(classes), agreement, (1 - agreement) / (classes - 1))
        theirs = peers.run("belief_propagation", graph, potential=potential, iterations=_ITERATIONS)
        for schedule in ("simultaneous", "in-order"):
            ours = iteration_seconds(graph, "loopy-bp", agreement=agreement, schedule=schedule)
            detail = f"{1000 * ours:.1f} ms against {1000 * theirs['seconds']:.0f} ms"
            figure(f"{classes} classes, {schedule}", theirs["seconds"] / ours, at_least=target, detail=detail)
        beliefs = bs.solve(graph, "loopy-bp", agreement=agreement, schedule="simultaneous", max_iterations=_ITERATIONS)
        gap = np.abs(beliefs - theirs["beliefs"]).max()
        figure(f"{classes} classes: largest difference in a belief", gap, "", at_most=1e-3)
