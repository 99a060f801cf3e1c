"""The outcome of reading files: the graph, the choices behind it, and a report."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow.compute as pc

from beliefscope.core.explanation import percent
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.formats.cells import Text, encode, without_point
from beliefscope.formats.choices import Choices
from beliefscope.formats.table import Preview, counted, listed

_MOST_IDS_COMPARED = 20_000
"""Slips of the hand are looked for in graphs up to this size."""


@dataclass(frozen=True)
class Reading:
    graph: Graph
    chosen: Choices
    """Every guess filled in. Given back as the choices, it gives the same graph."""
    node_columns: tuple[str, ...]
    edge_columns: tuple[str, ...]
    node_preview: Preview
    edge_preview: Preview
    notes: tuple[str, ...]
    """Plain sentences: what was read, merged, dropped and unmatched."""

    def summary(self) -> dict[str, Any]:
        """The report as JSON values."""
        graph = self.graph
        sizes = np.bincount(graph.truth[graph.truth != UNKNOWN], minlength=len(graph.classes))
        return {
            "nodes": len(graph),
            "edges": graph.edge_count,
            "directed": graph.directed,
            "label": self.chosen.label or None,
            "classes": dict(zip(graph.classes, sizes.tolist(), strict=True)),
            "features": len(graph.feature_names),
            "notes": list(self.notes),
        }


def headline(graph: Graph, sources: list[str]) -> str:
    kind = f"{'directed' if graph.directed else 'undirected'}{', weighted' if graph.weighted else ''}"
    arcs = graph.adjacency.nnz
    is_mutual = graph.directed and arcs != graph.edge_count
    mutual = f" Two reciprocal arcs count as one edge; the arcs number {arcs:,}." if is_mutual else ""
    return (
        f"Read {counted(len(graph), 'node')} and {counted(graph.edge_count, 'edge')} ({kind}) "
        f"from {' and '.join(sources)}.{mutual}"
    )


def about_ids(ids: Text) -> list[str]:
    """Ids are text, so Ann and ann, or 7, 007 and 7.0, are different nodes. That is often not meant."""
    if len(ids) > _MOST_IDS_COMPARED:
        return []
    codes, _ = encode(pc.utf8_ltrim(without_point(pc.utf8_lower(ids)), "0"))
    alike = np.flatnonzero(np.bincount(codes)[codes] > 1)
    examples = ids.take(alike[np.argsort(codes[alike], kind="stable")]).to_pylist()
    note = f"Some ids differ only in letter case or zeros, and were kept apart: {listed(examples, 4)}."
    return [note] if examples else []


def about_classes(graph: Graph, label: str | None) -> list[str]:
    if not graph.classes:
        return ["No node has a class yet. Choose a class column, or mark some nodes."]
    lacking = int((graph.truth == UNKNOWN).sum())
    notes = [
        f"Took {counted(len(graph.classes), 'class')} from the column '{label}'"
        + (f", leaving {counted(lacking, 'node')} without one." if lacking else ".")
    ]
    if len({name.casefold() for name in graph.classes}) < len(graph.classes):
        notes.append("Some classes differ only in letter case, and were kept apart.")
    pairs = graph.undirected
    ours, theirs = np.repeat(graph.truth, np.diff(pairs.indptr)), graph.truth[pairs.indices]
    classed = (ours != UNKNOWN) & (theirs != UNKNOWN)
    if classed.any():
        share = (ours == theirs)[classed].mean()
        edges = counted(int(classed.sum()) // 2, "edge")
        notes.append(
            f"Of the {edges} with a class at both ends, {percent(float(share), 0)} join two nodes of one class."
        )
    return notes
