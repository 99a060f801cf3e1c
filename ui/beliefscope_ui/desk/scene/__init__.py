"""Runs, made ready for the player, which asks for them a chunk at a time."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np

import beliefscope as bs
from beliefscope.core.arrays import Floats
from beliefscope.core.palette import colours
from beliefscope.methods.comparison import MOST_COMPARED
from beliefscope_ui.desk import layout
from beliefscope_ui.desk.layout.matching import beside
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
_MOST_BESIDE_EXACT = 100
"""Nodes. Exact marginals are worked out at each move of a slider, and take a second on a lattice of 400."""
_INLINE_SUMS = 2_500
_INLINE_BYTES = 1_500_000


def drawing_for(graph: bs.Graph) -> Drawing:
    def within(limit: tuple[int, int]) -> bool:
        return len(graph) <= limit[0] and graph.edge_count <= limit[1]

    return "detailed" if within(MOST_DETAILED) else "canvas" if within(MOST_DRAWN) else "none"


class Scene:
    """One to four runs, in panes with these `names`. `printed` holds a source's values, by iteration and node.

    `graph` is the first run's, which sets the pace. A run on another graph has that drawn in its own pane.
    With `exact`, a lone run on a small Markov network is shown beside the true marginals.
    """

    def __init__(
        self,
        traces: Sequence[bs.Trace],
        title: str = "",
        caption: str = "",
        printed: Mapping[int, Mapping[str, float]] | None = None,
        exact: bool = True,
        names: Sequence[str] = (),
    ) -> None:
        self._beside_exact = exact
        self.traces, self.graph = traces, traces[0].graph
        if len(traces) > MOST_COMPARED or any(trace.graph.classes != self.graph.classes for trace in traces):
            raise bs.InputError(f"The player shows up to {MOST_COMPARED} runs, which must have the same classes.")
        self.graphs = ["graph" if _alike(self.graph, t.graph) else f"{run}/graph" for run, t in enumerate(traces)]
        """The chunk that holds each run's graph."""
        per = max(len(traces[0].schedule), 1)
        self.steps = [trace.iterations * per - (per - 1) * (trace.status == "solved") for trace in traces]
        """Each run's, at the first one's pace."""
        runs = zip(traces, names or titles(traces), self.graphs, self.steps, strict=True)
        self.token = secrets.token_urlsafe(16)
        self.drawing = max((drawing_for(trace.graph) for trace in traces), key=get_args(Drawing).index)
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
            "runs": [describe(trace, name) | {"graph": graph, "steps": steps} for trace, name, graph, steps in runs],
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
        """`graph`, `RUN/graph`, `RUN/frame/ITERATION`, `RUN/sums/ITERATION/PAGE` or `RUN/curves/PAGE`.

        `RUN/sum/ITERATION/ROW` is one node's part of a page, for a reply that must be quick.
        """
        drawn = self.drawing != "none"
        match chunks.name_parts(name):
            case ["graph"] if drawn:
                return chunks.graph_chunk(self.graph, self._positions, self._exact())
            case ["graph"] | [int(), "graph"] if not drawn:
                return chunks.graph_chunk(bs.from_arrays(np.zeros((0, 0)), []), np.zeros((0, 2)), None)
            case [int(run), *rest] if run < len(self.traces):
                trace = self.traces[run]
                match rest:
                    case ["graph"]:
                        return chunks.graph_chunk(trace.graph, beside(trace.graph, self.graph, self._positions), None)
                    case ["frame", int(iteration)] if drawn:
                        return chunks.frame_chunk(trace, iteration, self.drawing == "detailed")
                    case ["frame", int()]:
                        return chunks.EMPTY_FRAME
                    case ["sums", int(iteration), int(page)]:
                        return chunks.sums_chunk(trace, iteration, page * chunks.PAGE, chunks.PAGE)
                    case ["sum", int(iteration), int(row)]:
                        return chunks.sums_chunk(trace, iteration, row, 1)
                    case ["curves", int(page)]:
                        return chunks.curves_chunk(trace, page, trace.kept)
        raise bs.InputError("The scene has no such part.")

    def names(self) -> Iterator[str]:
        """Every chunk, in the order that a person stepping from the start needs them."""
        pages = [range(-(-len(trace.graph) // chunks.PAGE)) for trace in self.traces]
        yield from dict.fromkeys(self.graphs)
        yield from (f"{run}/curves/{page}" for run in range(len(self.traces)) for page in pages[run])
        for iteration in range(max(trace.iterations for trace in self.traces) + 1):
            for run, trace in enumerate(self.traces):
                if iteration <= trace.iterations:
                    yield f"{run}/frame/{iteration}"
                    yield from (f"{run}/sums/{iteration}/{page}" for page in pages[run])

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

    @cached_property
    def _positions(self) -> Floats:
        return layout.positions(self.graph)

    def _exact(self) -> Floats | None:
        """The true marginals that a lone run on a Markov network approximates, where they can be had."""
        trace, exact = self.traces[0], bs.methods.find("exact")
        approximates = "potential" in trace.settings and trace.method.iterates
        small = self.drawing == "detailed" and len(self.graph) <= _MOST_BESIDE_EXACT
        if len(self.traces) > 1 or not (small and approximates and self._beside_exact):
            return None
        try:
            return bs.solve(self.graph, exact.name, **{o.name: trace.settings.get(o.name) for o in exact.options})
        except bs.InputError:
            return None


def _alike(one: bs.Graph, other: bs.Graph) -> bool:
    """Whether one drawing serves for both."""

    def drawn(graph: bs.Graph) -> list[Any]:
        return [graph.nodes, graph.names or (), graph.directed, graph.known, graph.truth, *graph.edges()]

    return one is other or all(map(np.array_equal, drawn(one), drawn(other), strict=True))
