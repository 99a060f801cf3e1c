"""Shares, the ranking and the rate, and what thirty picks of each kind gain on Cora.

python -m benchmarks.insight [CORA_FILE]
"""

import sys
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

import numpy as np

import beliefscope as bs
from beliefscope import insight
from beliefscope.insight.picking import WAYS, picks
from benchmarks import graphs
from benchmarks.accuracy import load
from benchmarks.report import figure, timed

PICKS, SEEDS = 30, 10


def two_a_class(graph: bs.Graph, seed: int) -> bs.Graph:
    shuffled, known = np.random.default_rng(seed).permutation(len(graph)), np.zeros(len(graph), dtype=bool)
    for column in range(len(graph.classes)):
        known[shuffled[graph.truth[shuffled] == column][:2]] = True
    return graph.replace(known=known)


def _peak(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _speeds(what: str, graph: bs.Graph, shares: float, ranking: float | None = None, **settings: str) -> None:
    trace = bs.run(graph, "relational", max_iterations=0, **settings)  # type: ignore[arg-type]
    degrees = np.diff(graph.adjacency.indptr) * ~graph.known
    ask = partial(insight.influence, trace, graph.nodes[degrees.argmax()])
    figure(f"{what}: a node's shares", timed(ask, 3)[0], "s", at_most=shares, detail=f"{_peak(ask):.0f} MB")
    seconds, ranked = timed(partial(insight.next_to_label, trace))
    detail = f"{len(ranked):,} nodes; {_peak(partial(insight.next_to_label, trace)):.0f} MB"
    figure(f"{what}: the ranking", seconds, "s", at_most=ranking, detail=detail)
    seconds, rate = timed(partial(insight.rate, trace))
    figure(f"{what}: the rate", seconds, "s", detail=f"{rate}")


def _picking(cora: bs.Graph) -> None:
    traces = [bs.run(two_a_class(cora, seed), "relational") for seed in range(SEEDS)]
    results = {"No pick": [trace.accuracy or 0 for trace in traces]}
    for way, title in WAYS.items():
        results[title] = [list(islice(picks(t, way, seed), PICKS))[-1][1] for seed, t in enumerate(traces)]
    for title, found in results.items():
        detail = f"sd {100 * np.std(found, ddof=1):.1f} over {SEEDS} seeds"
        figure(f"Cora, two known a class, {PICKS} picks: {title.lower()}", 100 * np.mean(found), "%", detail=detail)


def main(files: Sequence[str] = ()) -> None:
    if cora := load("cora", files):
        _speeds("Cora, 10% known", cora.with_known(0.1), 0.1, 2)
        _speeds("Cora, two known a class", two_a_class(cora, 0), 0.1, 2)
    large = graphs.power_law(100_000, 7, seed=7)
    _speeds("100,000 nodes", large, 2)
    _speeds("100,000 nodes, 0.1% known", large.with_known(0.001), 2)
    arcs = large.adjacency.copy()
    arcs.data *= np.random.default_rng(0).random(arcs.nnz) < 0.7
    _speeds("100,000 nodes, directed", bs.from_arrays(arcs, large.truth).with_known(0.01), 2, direction="outgoing")
    if cora:
        _picking(cora)


if __name__ == "__main__":
    main(sys.argv[1:])
