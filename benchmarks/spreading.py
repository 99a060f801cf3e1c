"""Label spreading against scikit-learn's, on 100,000 nodes, with every belief within 1e-6 of the limit."""

import numpy as np
from sklearn.semi_supervised import LabelSpreading

import beliefscope as bs
from beliefscope.core.arrays import Floats
from benchmarks.graphs import power_law
from benchmarks.report import figure, timed

_ERROR = 1e-6


def theirs(graph: bs.Graph, tolerance: float) -> Floats:
    """The kernel hands over the graph, so that no time goes into finding neighbours."""
    model = LabelSpreading(kernel=lambda *_: graph.undirected, alpha=0.8, max_iter=1_000, tol=tolerance)
    beliefs: Floats = model.fit(np.zeros((len(graph), 1)), graph.labels).label_distributions_
    return beliefs


def compare(graph: bs.Graph, what: str) -> None:
    limit = theirs(graph, 1e-10)

    def error(beliefs: Floats) -> float:
        return float(np.abs(beliefs - limit)[~graph.known & limit.any(axis=1)].max())  # it gives an unreached node 0

    loosest = next(tolerance for tolerance in 10 ** -np.arange(0, 10, 0.5) if error(theirs(graph, tolerance)) < _ERROR)
    peer, _ = timed(lambda: theirs(graph, loosest), 3)
    ours, beliefs = timed(lambda: bs.solve(graph, "spreading"), 3)
    figure(f"{what}, speed", peer / ours, at_least=2, detail=f"{ours:.3f} s against {peer:.3f} s")
    figure(f"{what}, error", error(beliefs), "", at_most=_ERROR)


def main() -> None:
    for classes in (2, 7):
        compare(power_law(100_000, classes=classes), f"{classes} classes")
