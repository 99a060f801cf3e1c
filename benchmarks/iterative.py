"""Iterative classification on Cora, against a node-by-node scikit-learn loop.

python -m benchmarks.iterative [CORA_FILE]
"""

import subprocess
import sys
from collections.abc import Sequence
from functools import partial

import numpy as np

import beliefscope as bs
from beliefscope.core.arrays import Floats, Ints
from benchmarks.accuracy import load
from benchmarks.report import figure, timed

_COLD_START = """
import sys, time
began = time.perf_counter()
import beliefscope as bs
graph = bs.read(*sys.argv[1:]) if sys.argv[1:] else bs.sample("cora")
bs.run(graph.with_known(0.9), "iterative")
print(time.perf_counter() - began)
"""


def node_by_node(graph: bs.Graph, most: int = 10) -> Ints:
    """The same method as it is usually written: one call of `predict` for each node and iteration."""
    from sklearn.linear_model import LogisticRegression

    assert graph.features is not None
    features, known, labels = graph.features.toarray(), graph.known, graph.labels.copy()
    sides = (graph.adjacency.T.tocsr(), graph.adjacency) if graph.directed else (graph.adjacency,)
    neighbours = [np.split(side.indices, side.indptr[1:-1]) for side in sides]

    def inputs(node: int) -> Floats:
        z = [np.bincount(labels[side[node]], minlength=len(graph.classes)) for side in neighbours]
        return np.concatenate([features[node], *z])

    labels[~known] = LogisticRegression().fit(features[known], labels[known]).predict(features[~known])
    phi2 = LogisticRegression().fit([inputs(node) for node in np.flatnonzero(known).tolist()], labels[known])
    for _ in range(most):
        before = labels.copy()
        for node in np.flatnonzero(~known).tolist():
            labels[node] = phi2.predict(inputs(node)[None])[0]
        if np.array_equal(labels, before):
            break
    return labels


def main(files: Sequence[str] = ()) -> None:
    cora = load("cora", files)
    if cora is None:
        return
    node_by_node(cora.with_known(0.05), most=0)  # the loop is not charged for importing scikit-learn
    for known in (0.1, 0.2, 0.9):
        graph = cora.with_known(known)
        ours, trace = timed(partial(bs.run, graph, "iterative"), repeats=5)
        theirs, labels = timed(partial(node_by_node, graph), repeats=3)
        right = np.mean((labels == graph.truth)[~graph.known])
        detail = f"{ours:.3f} s and {trace.accuracy:.1%} right, against {theirs:.2f} s and {right:.1%}"
        figure(f"training and run, {known:.0%} known", theirs / ours, at_least=20, detail=detail)
    cold = subprocess.run([sys.executable, "-c", _COLD_START, *files], capture_output=True, check=True)
    figure("a new process: import, read, train and run, 90% known", float(cold.stdout), "s", at_most=2)


if __name__ == "__main__":
    main(sys.argv[1:])
