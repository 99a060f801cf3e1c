"""The player and a whole run in one HTML file, which needs no server and no network."""

import base64
import html
import json
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from string import Template

from beliefscope import Graph, InputError
from beliefscope_ui.assets import PLAYER, player_css, vis_network
from beliefscope_ui.scene import Scene
from beliefscope_ui.scene.packing import pack

MOST_NODES = 5_000
MOST_EDGES = 100_000
SUMS_BYTES = 60_000_000
"""Compressed. Past this, the file holds every frame, but the sums of only its first and last iterations."""


def check_size(graph: Graph) -> None:
    if len(graph) > MOST_NODES or graph.edge_count > MOST_EDGES:
        raise InputError(
            f"A one-file lesson holds up to {MOST_NODES:,} nodes and {MOST_EDGES:,} edges, and this graph has "
            f"{len(graph):,} and {graph.edge_count:,}. Save a workspace or the predictions instead."
        )


def lesson_html(scene: Scene, progress: Callable[[int, int], None] | None = None) -> str:
    """The page. `progress` is called with the chunks done and the chunks in all."""
    check_size(scene.graph)
    ends = tuple(f"{run}/sums/{trace.iterations}/" for run, trace in enumerate(scene.traces))
    chunks = {"scene": _compressed(pack({"scene": scene.header}))}
    names, size = list(scene.names()), 0
    for done, name in enumerate(names, 1):
        if "/sums/" not in name or size < SUMS_BYTES or name.startswith(ends):
            chunks[name] = _compressed(scene.chunk(name))
            size += len(chunks[name]) if "/sums/" in name else 0
        if progress:
            progress(done, len(names))
    return Template((PLAYER / "lesson.html").read_text(encoding="utf-8")).substitute(
        title=html.escape(scene.header["title"]),
        css=player_css(),
        vis=re.sub(r"//# sourceMappingURL=\S+", "", vis_network().read_text(encoding="utf-8")),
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


def _compressed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 3)).decode()


def _modules() -> dict[str, str]:
    """An import map of the player's modules. A data URL cannot import a relative path, so those become names."""
    return {
        f"player/{path.name}": "data:text/javascript;base64,"
        + base64.b64encode(path.read_bytes().replace(b'from "./', b'from "player/')).decode()
        for path in sorted(PLAYER.glob("*.js"))
    }
