"""Reading an edge table: against `networkx.read_edgelist`, and as the table grows.

python benchmarks/reading.py
"""

import gc
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np

import beliefscope as bs

SIZES = (100_000, 1_000_000, 5_000_000)
COMPARED = 1_000_000
IDS = {"integer": "{}", "text": "user_{:x}"}


def write_edges(path: Path, count: int, spelling: str) -> None:
    """Random edges among a fifth as many nodes."""
    names = np.array([spelling.format(number) for number in range(count // 5)], dtype=object)
    sources, targets = names[np.random.default_rng(0).integers(len(names), size=(2, count))]
    path.write_text("\n".join(sources + " " + targets) + "\n", encoding="utf-8")


def seconds(work: Callable[[], object], repeats: int) -> float:
    """The least processor time, over all threads, without the time to free the result."""
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
        del result
    return min(times)


def main() -> None:
    print(f"{'ids':8}{'edges':>11}{'seconds':>9}{'µs an edge':>12}{'networkx':>10}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "edges.txt"
        for kind, spelling in IDS.items():
            for count in SIZES:
                write_edges(path, count, spelling)
                ours = seconds(partial(bs.read, path), repeats=2)
                line = f"{kind:8}{count:11,}{ours:9.2f}{ours / count * 1e6:12.2f}"
                if count == COMPARED:
                    theirs = seconds(partial(nx.read_edgelist, path), repeats=2)
                    line += f"{theirs:10.2f}{theirs / ours:7.1f}"
                print(line, flush=True)


if __name__ == "__main__":
    main()
