"""The outcome of reading files: the graph, the choices behind it, and a report."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from beliefscope.formats.cells import shorten
from beliefscope.formats.choices import Choices
from beliefscope.formats.table import Table
from beliefscope.graph import UNKNOWN, Graph

Preview = dict[str, list[str]]
"""The first rows of a table's first columns, by column name."""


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


def preview(table: Table, rows: int = 8, columns: int = 30) -> Preview:
    names = list(table.columns)[:columns]
    return {name: [shorten(cell) for cell in table.text(name)[:rows].to_pylist()] for name in names}
