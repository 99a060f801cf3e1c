"""CSV files. All of them go through `csv_bytes`, so that no name becomes a formula in a spreadsheet."""

import codecs
import io
import zipfile
from typing import TYPE_CHECKING, Any

import numpy as np

from beliefscope.core.graph import Graph
from beliefscope.core.trace import Trace
from beliefscope.exports.columns import belief_columns, graph_of, node_columns, result_columns

if TYPE_CHECKING:
    import pandas as pd

_LIKE_A_FORMULA = r"^([=+\-@\t\r]|'[=+\-@\t\r'])"


def csv_bytes(table: pd.DataFrame) -> bytes:
    """A table, without its index, as UTF-8 CSV. Text is quoted, and numbers keep every digit.

    Text that a spreadsheet would take for a formula gets a leading apostrophe, which `read` removes.
    A file that is not plain ASCII starts with a byte-order mark, without which Excel garbles accents.

    >>> import pandas as pd
    >>> csv_bytes(pd.DataFrame({"id": ["=1+1"], "x": [-0.5]})).decode().split()
    ['"id","x"', '"\\'=1+1",-0.5']
    """
    import pyarrow as pa
    import pyarrow.csv

    headers = _defused(pa.array([str(name) for name in table.columns], pa.string())).to_pylist()
    file = io.BytesIO()
    pyarrow.csv.write_csv(pa.table([_cells(column) for _, column in table.items()], names=headers), file)
    data = file.getvalue()
    return data if data.isascii() else codecs.BOM_UTF8 + data


def _cells(column: pd.Series[Any]) -> Any:
    import pyarrow as pa

    column = column.infer_objects()
    if column.dtype.kind in "biuf":
        return pa.array(column)
    codes, distinct = column.factorize()
    return _defused(pa.array(distinct.astype("str"), pa.large_string())).take(pa.array(codes, mask=codes < 0))


def _defused(texts: Any) -> Any:
    import pyarrow.compute

    return pyarrow.compute.replace_substring_regex(texts, _LIKE_A_FORMULA, r"'\1")


def predictions_csv(trace: Trace) -> bytes:
    """A row for each node: its true class, whether it was known, its prediction and its final beliefs."""
    import pandas as pd

    return csv_bytes(pd.DataFrame(result_columns(trace)))


def history_csv(trace: Trace) -> bytes:
    """A row for each iteration and node, with its beliefs. Iteration 0 is the start."""
    import pandas as pd

    graph, frames = trace.graph, len(trace.frames())
    numbers, rows = np.divmod(np.arange(frames * len(graph)), len(graph))
    beliefs = np.concatenate([trace.beliefs(number) for number in range(frames)])
    columns = {"iteration": numbers, "id": _picked(graph.nodes, rows), **belief_columns(graph, beliefs)}
    return csv_bytes(pd.DataFrame(columns, copy=False))


def tables_zip(source: Trace | Graph) -> bytes:
    """A zip of nodes.csv and edges.csv, which `read` turns back into the graph."""
    import pandas as pd

    graph = graph_of(source)
    sources, targets, weights = graph.edges()
    edges = pd.DataFrame({"source": _picked(graph.nodes, sources), "target": _picked(graph.nodes, targets)})
    edges["Type"] = "Directed" if graph.directed else "Undirected"
    if graph.weighted:
        edges["weight"] = weights
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("nodes.csv", csv_bytes(pd.DataFrame(node_columns(source))))
        archive.writestr("edges.csv", csv_bytes(edges))
    return file.getvalue()


def _picked(ids: tuple[str, ...], rows: Any) -> pd.Categorical[str]:
    """The ids of these rows, without a Python string for each."""
    import pandas as pd

    return pd.Categorical.from_codes(rows, pd.Index(ids))
