"""The relational limit to a true error of 1e-6, against scikit-network and graphlearning."""

from functools import partial

import numpy as np
from scipy.sparse import diags_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import cg, spsolve

import beliefscope as bs
from beliefscope.core.arrays import Bools, Floats
from benchmarks import graphs, peers
from benchmarks.report import figure, timed


def reference(graph: bs.Graph, direct: bool = False) -> tuple[Floats, Bools]:
    """The limit by scipy alone, and the nodes that a known node reaches."""
    component = connected_components(graph.adjacency)[1]
    reached = np.isin(component, component[graph.known])
    free = reached & ~graph.known
    limit = (graph.labels[:, None] == np.arange(len(graph.classes))).astype(float)
    rows = graph.adjacency[free]
    degree, pull = np.diff(rows.indptr).astype(float), rows @ limit
    matrix = diags_array(degree) - rows[:, free]
    if direct:
        limit[free] = spsolve(matrix.tocsc(), pull)
    else:
        limit[free] = np.transpose([cg(matrix, b, rtol=1e-11, M=diags_array(1 / degree))[0] for b in pull.T])
    return limit, reached


def _against_peers(what: str, graph: bs.Graph, repeats: int, target: float = 2) -> None:
    limit, reached = reference(graph)
    ours, beliefs = timed(partial(bs.solve, graph, "relational"), repeats)
    theirs = peers.run("harmonic", graph, limit=limit, reached=reached, repeats=repeats)
    others = ", ".join(f"{name.replace('_', '-')} {t:.3f} s" for name, (t, _) in theirs.items())
    fastest = min(seconds for seconds, _ in theirs.values())
    figure(f"{what}: speed", fastest / ours, at_least=target, detail=f"{ours:.3f} s; {others}")
    figure(f"{what}: true error", np.abs(beliefs - limit)[reached].max(), "", at_most=1e-6)


def main(sizes: tuple[int, ...] = (100_000, 1_000_000)) -> None:
    for classes in (2, 7):
        for size in sizes:
            graph, repeats = graphs.power_law(size, classes, seed=7), 3 if size * classes < 5_000_000 else 1
            _against_peers(f"{size:,} nodes, {classes} classes", graph, repeats, target=3)
        for name, graph in graphs.shapes(100_000, classes, known=0.1).items():
            _against_peers(f"{name}, {classes} classes", graph, 1 if name == "path" else 3)
    for name, graph in graphs.shapes(100_000, classes=7).items():
        ours, beliefs = timed(partial(bs.solve, graph, "relational"))
        direct, (limit, reached) = timed(partial(reference, graph, direct=True))
        error, detail = np.abs(beliefs - limit)[reached].max(), f"{ours:.2f} s; sparse LU {direct:.2f} s"
        figure(f"{name}, few known: true error", error, "", at_most=1e-6, detail=detail)
