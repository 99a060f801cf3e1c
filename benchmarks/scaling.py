"""What recording costs, how an iteration grows with the graph, and a million nodes' memory."""

import multiprocessing
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import psutil

import beliefscope as bs
from benchmarks import graphs
from benchmarks.report import figure, timed

REPEATS = 5


def iteration_seconds(graph: bs.Graph, method: str, **options: Any) -> float:
    """The median time of an iteration, its test for convergence included, in the best of some runs."""
    run = partial(bs.iterate, graph, method, max_iterations=9, tolerance=0, **options)
    ends = [[time.perf_counter() for _ in run()] for _ in range(REPEATS)]
    return float(np.median(np.diff(ends)[:, 1:-1], axis=1).min())  # the first sets up, and the last predicts


def run_and_rewind(method: str, options: dict[str, Any]) -> tuple[str, float, list[float]]:
    """How a million-node run ends, its seconds, and the seconds of each of eight steps back."""
    trace = bs.run(graphs.power_law(1_000_000, 7, seed=7), method, **options)
    backwards = range(trace.iterations - 1, max(trace.iterations - 9, -1), -1)
    return trace.outcome, trace.seconds, [timed(partial(trace.beliefs, number))[0] for number in backwards]


def _memory(method: str, **options: Any) -> None:
    """Runs in a new process, whose memory is sampled from this one."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        worker = psutil.Process(pool.submit(_process_id).result())
        future, peak = pool.submit(run_and_rewind, method, options), 0
        while not future.done():
            peak = max(peak, worker.memory_info().rss)
            time.sleep(0.005)
    outcome, seconds, steps = future.result()
    detail = f"{outcome}, {seconds:.0f} s; a step back {np.mean(steps):.1f} s, at worst {max(steps):.1f} s"
    figure(f"{method}, a million nodes, 7 classes: run and rewind", peak / 1e9, "GB", at_most=3, detail=detail)


def _process_id() -> int:
    return int(psutil.Process().pid)


def _recording(name: str, graph: bs.Graph) -> None:
    works = (lambda: deque(bs.iterate(graph, "relational"), maxlen=0), lambda: bs.run(graph, "relational"))
    plain, recorded = np.min([[timed(work)[0] for work in works] for _ in range(3)], axis=0)
    detail = f"{recorded:.3f} s against {plain:.3f} s"
    figure(f"recording adds, {name}", 100 * (recorded / plain - 1), "%", at_most=30, detail=detail)


def main() -> None:
    for classes in (2, 7):
        sized = [graphs.power_law(size, classes, seed=7) for size in (10_000, 100_000, 1_000_000)]
        _recording(f"100,000 nodes, {classes} classes", sized[1])
        times = [iteration_seconds(graph, "relational") for graph in sized]
        for graph, before, after in zip(sized[1:], times, times[1:], strict=False):
            what = f"ten times the edges, to {len(graph):,} nodes, {classes} classes"
            figure(what, after / before, at_most=20, detail=f"{1000 * before:.1f} ms to {1000 * after:.1f} ms")
    for name, graph in graphs.shapes(100_000).items():
        _recording(name, graph)
    _memory("relational")
    _memory("loopy-bp", agreement=0.5, max_iterations=5)
