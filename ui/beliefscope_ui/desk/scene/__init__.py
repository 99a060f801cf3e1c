"""Runs on one graph, made ready for the player, which asks for them a chunk at a time."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

import numpy as np

import beliefscope as bs
from beliefscope.core.arrays import Floats
from beliefscope.core.palette import colours
from beliefscope.methods.comparison import MOST_COMPARED
from beliefscope_ui.desk import layout
from beliefscope_ui.desk.scene import chunks
from beliefscope_ui.desk.scene.packing import pack
from beliefscope_ui.desk.scene.stops import usual_stops
from beliefscope_ui.desk.scene.wording import describe, titles

Drawing = Literal["detailed", "canvas", "none"]

MOST_DETAILED = (400, 1_500)
MOST_DRAWN = (200_000, 2_000_000)
"""Nodes and edges. Past the first pair a graph is drawn as dots, and past the second not at all."""
LAYERS = ("names", "numbers", "truth", "exact", "arrows", "edges")
"""What a lesson may switch on or off, in the header's `layers`."""
_INLINE_SUMS = 2_500
_INLINE_BYTES = 1_500_000


def drawing_for(graph: bs.Graph) -> Drawing:
    def within(limit: tuple[int, int]) -> bool:
        return len(graph) <= limit[0] and graph.edge_count <= limit[1]

    return "detailed" if within(MOST_DETAILED) else "canvas" if within(MOST_DRAWN) else "none"


class Scene:
    """One to four runs on the same graph. `printed` holds a source's values, by iteration and node.

    With `exact`, a lone run on a small Markov network is shown beside the true marginals.
    """

    def __init__(
        self,
        traces: Sequence[bs.Trace],
        title: str = "",
        caption: str = "",
        printed: Mapping[int, Mapping[str, float]] | None = None,
        exact: bool = True,
    ) -> None:
        self._beside_exact = exact
        self.traces, self.graph = traces, traces[0].graph
        if len(traces) > MOST_COMPARED or not all(_same_problem(self.graph, trace.graph) for trace in traces):
            raise bs.InputError(f"The player shows up to {MOST_COMPARED} runs, on one graph with the same known nodes.")
        self.token = secrets.token_urlsafe(16)
        self.drawing = drawing_for(self.graph)
        classes = self.graph.classes
        self.header: dict[str, Any] = {
            "token": self.token,
            "view": self.token,
            "title": title or " · ".join(trace.method.title for trace in traces),
            "caption": caption,
            "classes": classes,
            "colours": colours(classes, self.graph.colours),
            "focus": classes.index("1") if classes == ("0", "1") else 0,
            "perIteration": len(traces[0].schedule),
            "page": chunks.PAGE,
            "drawing": self.drawing,
            "runs": [describe(trace, name) for trace, name in zip(traces, titles(traces), strict=True)],
            "printed": printed or {},
            "step": 0,
            "stops": usual_stops(traces),
        }

    def refuse(self, reason: str) -> None:
        """Show the graph and this reason, and nothing of the run, which only stands in for one that failed."""
        blank = dict.fromkeys(("title", "formula", "source", "outcome", "result", "score"), "")
        self.header["runs"][0] |= blank | {"pseudocode": [], "changes": [reason]}
        self.header["files"] = {"graph.zip": "Node and edge tables (ZIP)"}

    def chunk(self, name: str) -> bytes:
        """`graph`, `RUN/frame/ITERATION`, `RUN/sums/ITERATION/PAGE` or `RUN/curves/PAGE`."""
        drawn = self.drawing != "none"
        match chunks.name_parts(name):
            case ["graph"] if drawn:
                return chunks.graph_chunk(self.graph, layout.positions(self.graph), self._exact())
            case ["graph"]:
                return chunks.graph_chunk(bs.from_arrays(np.zeros((0, 0)), []), np.zeros((0, 2)), None)
            case [int(run), *rest] if run < len(self.traces):
                trace = self.traces[run]
                match rest:
                    case ["frame", int(iteration)] if drawn:
                        return chunks.frame_chunk(trace, iteration, self.drawing == "detailed")
                    case ["frame", int()]:
                        return chunks.EMPTY_FRAME
                    case ["sums", int(iteration), int(page)]:
                        return chunks.sums_chunk(trace, iteration, page)
                    case ["curves", int(page)]:
                        return chunks.curves_chunk(trace, page, trace.kept)
        raise bs.InputError("The scene has no such part.")

    def names(self) -> Iterator[str]:
        """Every chunk, in the order that a person stepping from the start needs them."""
        pages = range(-(-len(self.graph) // chunks.PAGE))
        yield "graph"
        yield from (f"{run}/curves/{page}" for run in range(len(self.traces)) for page in pages)
        for iteration in range(max(trace.iterations for trace in self.traces) + 1):
            for run, trace in enumerate(self.traces):
                if iteration <= trace.iterations:
                    yield f"{run}/frame/{iteration}"
                    yield from (f"{run}/sums/{iteration}/{page}" for page in pages)

    @cached_property
    def inline(self) -> dict[str, bytes]:
        """What is sent with the page: the whole of a small run, else its opening."""
        if self.drawing != "detailed":
            return {name: self.chunk(name) for name in ("graph", "0/frame/0")}
        found: dict[str, bytes] = {}
        sums = size = 0
        for name in self.names():
            found[name] = self.chunk(name)
            sums += min(chunks.PAGE, len(self.graph)) if "/sums/" in name else 0
            size += len(found[name])
            if sums > _INLINE_SUMS or size > _INLINE_BYTES:
                break
        return found

    def payload(self, **fields: Any) -> bytes:
        """The header, with any fields changed or added, and the inline chunks."""
        return pack({"scene": self.header | fields}, self.inline)

    def _exact(self) -> Floats | None:
        """The true marginals that a lone run on a Markov network approximates, where they can be had."""
        trace, exact = self.traces[0], bs.methods.find("exact")
        approximates = "potential" in trace.settings and trace.method.iterates
        if len(self.traces) > 1 or self.drawing != "detailed" or not (approximates and self._beside_exact):
            return None
        try:
            return bs.solve(self.graph, exact.name, **{o.name: trace.settings.get(o.name) for o in exact.options})
        except bs.InputError:
            return None


def _same_problem(one: bs.Graph, other: bs.Graph) -> bool:
    return one is other or (
        (one.nodes, one.classes) == (other.nodes, other.classes) and np.array_equal(one.known, other.known)
    )
