"""A scene's chunks, all made ahead, for a page that has no Python to ask."""

import zlib
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from beliefscope import Graph, InputError, Trace
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.scene.chunks import curves_chunk, name_parts

MOST_NODES = 5_000
MOST_EDGES = 100_000
SUMS_BYTES = 30_000_000
"""Compressed. Past this, the file holds every frame, but the sums of only its first and last iterations."""
_FEW_NODES = 1_500
_LARGE_SUMS_BYTES = 4_000_000  # the same for more nodes, whose sums would seldom all fit anyway
_END_BYTES = 10_000_000  # for the start, the first iteration and the last, each
_FEWEST_PLOTTED = 8

type Progress = Callable[[int, int], None]
"""Called with the chunks done and the chunks in all."""


class Recording(NamedTuple):
    chunks: dict[str, bytes]
    """By name, compressed."""
    omitted: str
    """What there was no room for, in words."""


def check_size(graph: Graph) -> None:
    if len(graph) > MOST_NODES or graph.edge_count > MOST_EDGES:
        raise InputError(
            f"A one-file lesson holds up to {MOST_NODES:,} nodes and {MOST_EDGES:,} edges, and this graph has "
            f"{len(graph):,} and {graph.edge_count:,}. Save a workspace or the predictions instead."
        )


def record(scene: Scene, progress: Progress | None = None, most: int | None = None) -> Recording:
    check_size(scene.graph)
    budget = most or (SUMS_BYTES if len(scene.graph) <= _FEW_NODES else _LARGE_SUMS_BYTES)
    plotted = [_plotted(trace, budget // 2 // len(scene.traces)) for trace in scene.traces]
    chunks = dict[str, bytes]()
    names, left_out = list(scene.names()), set[int]()
    sums: Counter[int] = Counter()  # bytes, by iteration
    for done, name in enumerate(names, 1):
        match name_parts(name):
            case [int(run), "sums", int(iteration), _]:
                end = iteration in (0, 1, scene.traces[run].iterations)
                if sums[iteration] < (most // 4 if most else _END_BYTES) if end else sums.total() < budget:
                    chunks[name] = compressed(scene.chunk(name))
                    sums[iteration] += len(chunks[name])
                else:
                    left_out.add(iteration)
            case [int(run), "curves", int(page)]:
                chunks[name] = compressed(curves_chunk(scene.traces[run], page, plotted[run]))
            case _:
                chunks[name] = compressed(scene.chunk(name))
        if progress:
            progress(done, len(names))
    omissions = []
    if left_out:
        first, last = min(left_out), max(left_out)
        span = f"iterations {first} to {last}" if first < last else f"iteration {first}"
        sums_of = "all the sums" if any(sums[at] for at in left_out) else "the sums"
        omissions.append(f"This file has every frame, but had no room for {sums_of} of {span}.")
    for trace, shown in zip(scene.traces, plotted, strict=True):
        if len(shown) <= trace.iterations:
            omissions.append(f"Its curves and its table show {len(shown)} of the {trace.iterations + 1} frames.")
    return Recording(chunks, " ".join(omissions))


def compressed(data: bytes) -> bytes:
    return zlib.compress(data, 3)


def _plotted(trace: Trace, budget: int) -> list[int]:
    """The iterations that the curves have room for. A run moves most early, so those lie closest."""
    kept, room = trace.kept, max(budget // trace.beliefs().nbytes, _FEWEST_PLOTTED)
    if len(kept) > room:
        places = np.arange(room) + (len(kept) - room) * np.linspace(0, 1, room) ** 3
        kept = [kept[int(place)] for place in places]
    return kept
