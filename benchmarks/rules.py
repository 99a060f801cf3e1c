"""What writing each method once costs, against release 0.3.0's tuned copies; and how fast a user's rule runs."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import beliefscope as bs
from beliefscope.methods import loopy_bp, relational
from benchmarks import graphs
from benchmarks.report import figure, timed

_ROOT = Path(__file__).parent.parent
_EARLIER = "ae8b75d"
_METHODS = ["relational", "iterative", "ica", "mean-field", "loopy-bp"]


def _seconds(engine: Path, graph: bs.Graph, runs: list[tuple[str, dict[str, Any]]], repeats: int) -> list[float]:
    """Whole runs by the engine in some folder, in a process of its own."""
    given = io.BytesIO()
    np.savez(given, indices=graph.adjacency.indices, indptr=graph.adjacency.indptr, labels=graph.labels)
    command = [sys.executable, str(_ROOT / "benchmarks/peer_scripts/whole_runs.py"), json.dumps(runs), str(repeats)]
    environment = os.environ | {"PYTHONPATH": str(engine)}
    done = subprocess.run(command, input=given.getvalue(), env=environment, stdout=subprocess.PIPE, check=True)
    seconds: list[float] = json.loads(done.stdout)
    return seconds


def _beside(earlier: Path, what: str, graph: bs.Graph, runs: list[tuple[str, dict[str, Any]]], most: float) -> None:
    repeats = 5 if len(graph) < 10_000 else 1
    before, now = (_seconds(engine, graph, runs, repeats) for engine in (earlier, _ROOT / "engine"))
    for (method, _), then, ours in zip(runs, before, now, strict=True):
        detail = f"{1000 * ours:.0f} ms against {1000 * then:.0f} ms"
        figure(f"{what}, {method}", ours / then, at_most=None if ours < 0.02 else most, detail=detail)


def _own_rules() -> None:
    graph = graphs.power_law(5_000, seed=3)
    for what, least, rule, message in (
        ("averaging", 20_000, relational.average, None),
        ("belief propagation, ten messages each", None, loopy_bp.belief, loopy_bp.message),
    ):
        seconds, trace = timed(partial(bs.run, graph, rule, message=message, agreement=0.6, max_iterations=3), 3)
        figure(f"a user's rule: {what}", trace.steps / seconds, "/s", at_least=least)


def main() -> None:
    _own_rules()
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", _EARLIER, "engine"], cwd=_ROOT, stdout=subprocess.PIPE, check=True)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder)
        beside = partial(_beside, Path(folder, "engine"))
        for size, classes in ((34, 2), (2_700, 7)):
            beside(f"{size:,} nodes", graphs.power_law(size, classes, seed=5), [(name, {}) for name in _METHODS], 2)
        capped = {"max_iterations": 20}
        runs = [(name, capped | ({} if name in _METHODS[:2] else {"agreement": 0.8})) for name in _METHODS]
        for name, graph in graphs.shapes(100_000).items():
            beside(name, graph, runs, 5)
