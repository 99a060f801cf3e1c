"""Reading an edge table: against `networkx.read_edgelist`, and as the table grows."""

import tempfile
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np

import beliefscope as bs
from benchmarks.report import figure, timed

SIZES = (100_000, 1_000_000, 5_000_000)
COMPARED = 1_000_000
IDS = {"integer": "{}", "text": "user_{:x}"}


def write_edges(path: Path, count: int, spelling: str) -> None:
    """Random edges among a fifth as many nodes."""
    names = np.array([spelling.format(number) for number in range(count // 5)], dtype=object)
    sources, targets = names[np.random.default_rng(0).integers(len(names), size=(2, count))]
    path.write_text("\n".join(sources + " " + targets) + "\n", encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "edges.txt"
        for kind, spelling in IDS.items():
            for count in SIZES:
                write_edges(path, count, spelling)
                ours = timed(partial(bs.read, path), repeats=3)[0]
                what = f"{count:,} edges, {kind} ids"
                figure(f"{what}: time for each edge", ours / count * 1e6, "us", detail=f"{ours:.2f} s")
                if count == COMPARED:
                    theirs = timed(partial(nx.read_edgelist, path))[0]
                    figure(f"{what}: ahead of networkx", theirs / ours, at_least=8, detail=f"{theirs:.2f} s")
