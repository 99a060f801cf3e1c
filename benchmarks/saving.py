"""Edits and exports, against the usual way of doing each."""

import io
from collections.abc import Callable
from functools import partial

import networkx as nx
import numpy as np
from pyvis.network import Network

import beliefscope as bs
from beliefscope import edits, exports, workspace
from benchmarks.graphs import power_law
from benchmarks.report import figure, timed


def random_run(size: int) -> bs.Trace:
    """Five iterations on a graph with three classes and positions."""
    positions = np.random.default_rng(0).random((size, 2))
    return bs.run(power_law(size, classes=3).replace(positions=positions), max_iterations=5)


def compare(what: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    our_time, their_time = timed(ours, 2)[0], timed(theirs)[0]
    figure(what, their_time / our_time, detail=f"{our_time:.3f} s against {their_time:.2f} s")


def main() -> None:
    trace, small = random_run(100_000), random_run(2_000)
    graph, peer, small_peer = trace.graph, bs.to_networkx(trace), bs.to_networkx(small)
    changes: list[dict[str, object]] = [
        {"op": "class", "node": "5", "class": "new"},
        {"op": "add-node", "x": 0, "y": 0},
        {"op": "remove-node", "node": "5"},
        {"op": "edge", "source": "5", "target": "77", "weight": 2},
        {"op": "move", "node": "5", "x": 0, "y": 0},
    ]
    slowest = max(changes, key=lambda edit: timed(partial(edits.apply, graph, edit), 2)[0])
    compare(f"slowest edit ({slowest['op']}) / networkx copy", partial(edits.apply, graph, slowest), peer.copy)
    compare("history CSV / pandas to_csv", lambda: exports.history_csv(trace), lambda: trace.to_pandas().to_csv())
    compare(
        "GraphML / networkx write_graphml",
        lambda: exports.graphml(trace),
        lambda: nx.write_graphml(peer, io.BytesIO()),
    )
    compare(
        "to_pyvis / pyvis from_nx, 2,000 nodes",
        lambda: bs.to_pyvis(small),
        lambda: Network().from_nx(small_peer),
    )
    seconds, data = timed(lambda: workspace.dumps(workspace.Workspace(graph)))
    figure("save a workspace", seconds, "s", detail=f"{len(data) / 1e6:.0f} MB")
    figure("open it", timed(lambda: workspace.loads(data))[0], "s")
