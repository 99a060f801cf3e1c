"""The player and a whole run in one HTML file, which needs no server and no network."""

import base64
import html
import json
import re
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from string import Template

import numpy as np

from beliefscope import Graph, InputError, Trace
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.scene.chunks import curves_chunk, name_parts
from beliefscope_ui.desk.scene.packing import pack
from beliefscope_ui.player.assets import PLAYER, player_css

MOST_NODES = 5_000
MOST_EDGES = 100_000
SUMS_BYTES = 30_000_000
"""Compressed. Past this, the file holds every frame, but the sums of only its first and last iterations."""
_FEW_NODES = 1_500
_LARGE_SUMS_BYTES = 4_000_000  # the same for more nodes, whose sums would seldom all fit anyway
_END_BYTES = 10_000_000  # for the start, the first iteration and the last, each
_FEWEST_PLOTTED = 8


def check_size(graph: Graph) -> None:
    if len(graph) > MOST_NODES or graph.edge_count > MOST_EDGES:
        raise InputError(
            f"A one-file lesson holds up to {MOST_NODES:,} nodes and {MOST_EDGES:,} edges, and this graph has "
            f"{len(graph):,} and {graph.edge_count:,}. Save a workspace or the predictions instead."
        )


def lesson_html(
    scene: Scene, progress: Callable[[int, int], None] | None = None, note: Callable[[str], None] | None = None
) -> str:
    """The page. `progress` is called with the chunks done and the chunks in all, and `note` with each omission."""
    check_size(scene.graph)
    budget = SUMS_BYTES if len(scene.graph) <= _FEW_NODES else _LARGE_SUMS_BYTES
    plotted = [_plotted(trace, budget // 2 // len(scene.traces)) for trace in scene.traces]
    chunks = {"scene": _compressed(pack({"scene": scene.header}))}
    names, left_out = list(scene.names()), set[int]()
    sums: Counter[int] = Counter()  # bytes, by iteration
    for done, name in enumerate(names, 1):
        match name_parts(name):
            case [int(run), "sums", int(iteration), _]:
                end = iteration in (0, 1, scene.traces[run].iterations)
                if sums[iteration] < _END_BYTES if end else sums.total() < budget:
                    chunks[name] = _compressed(scene.chunk(name))
                    sums[iteration] += len(chunks[name])
                else:
                    left_out.add(iteration)
            case [int(run), "curves", int(page)]:
                chunks[name] = _compressed(curves_chunk(scene.traces[run], page, plotted[run]))
            case _:
                chunks[name] = _compressed(scene.chunk(name))
        if progress:
            progress(done, len(names))
    if note and left_out:
        first, last = min(left_out), max(left_out)
        span = f"iterations {first} to {last}" if first < last else f"iteration {first}"
        note(f"It has every frame, but had no room for {'all ' * any(sums[at] for at in left_out)}the sums of {span}.")
    for trace, shown in zip(scene.traces, plotted, strict=True):
        if note and len(shown) <= trace.iterations:
            note(f"Its curves and its table show {len(shown)} of the {trace.iterations + 1} frames.")
    return Template((PLAYER / "lesson.html").read_text(encoding="utf-8")).substitute(
        title=html.escape(scene.header["title"]),
        css=player_css(),
        modules=json.dumps({"imports": _modules()}),
        chunks=json.dumps(chunks),
    )


@dataclass(frozen=True, repr=False)
class Embedded:
    """A lesson that a notebook shows in a frame of its own."""

    html: str
    height: int

    def _repr_html_(self) -> str:
        return (
            f'<iframe title="Beliefscope" allowfullscreen style="width: 100%; height: {int(self.height)}px; '
            f'border: 0" srcdoc="{html.escape(self.html)}"></iframe>'
        )

    def __repr__(self) -> str:
        return "<Beliefscope player: a notebook shows it, and .html is the page>"


def _plotted(trace: Trace, budget: int) -> list[int]:
    """The iterations that the curves have room for. A run moves most early, so those lie closest."""
    kept, room = trace.kept, max(budget // trace.beliefs().nbytes, _FEWEST_PLOTTED)
    if len(kept) > room:
        places = np.arange(room) + (len(kept) - room) * np.linspace(0, 1, room) ** 3
        kept = [kept[int(place)] for place in places]
    return kept


def _compressed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 3)).decode()


def _modules() -> dict[str, str]:
    """An import map of the player's modules. A data URL cannot import a relative path, so those become names."""
    return {
        _module_name(path): "data:text/javascript;base64," + base64.b64encode(_with_names(path).encode()).decode()
        for path in sorted(PLAYER.rglob("*.js"))
    }


def _module_name(path: Path) -> str:
    return f"player/{path.resolve().relative_to(PLAYER.resolve()).as_posix()}"


def _with_names(module: Path) -> str:
    source = module.read_text(encoding="utf-8")
    return re.sub(r'from "(\.[^"]+)"', lambda found: f'from "{_module_name(module.parent / found[1])}"', source)
