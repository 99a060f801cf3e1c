"""Taking things away: a run or a graph as CSV, GraphML, LaTeX, networkx or pyvis."""

from beliefscope.exports.gephi import graphml
from beliefscope.exports.latex import latex_table
from beliefscope.exports.libraries import to_networkx, to_pyvis
from beliefscope.exports.saving import save
from beliefscope.exports.spreadsheet import csv_bytes, history_csv, predictions_csv, tables_zip

__all__ = [
    "csv_bytes",
    "graphml",
    "history_csv",
    "latex_table",
    "predictions_csv",
    "save",
    "tables_zip",
    "to_networkx",
    "to_pyvis",
]
