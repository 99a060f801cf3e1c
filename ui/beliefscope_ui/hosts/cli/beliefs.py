"""Printing a run's beliefs. A history goes out an iteration at a time, so its length costs no memory."""

import json
from collections.abc import Iterator

import numpy as np
from rich.cells import cell_len

from beliefscope import Trace
from beliefscope.core.arrays import Floats
from beliefscope.core.explanation import fixed
from beliefscope_ui.hosts.cli.output import plain, print_json, table_lines


def print_run_json(trace: Trace, history: bool) -> None:
    nodes = trace.graph.nodes
    result = {
        "method": trace.method.name,
        "status": trace.status,
        "iterations": trace.iterations,
        "classes": trace.graph.classes,
        "beliefs": dict(zip(nodes, trace.beliefs().tolist(), strict=True)),
        "predictions": trace.predictions,
        "accuracy": trace.accuracy,
    }
    if not history:
        print_json(result)
        return
    print(json.dumps(result, allow_nan=False).removesuffix("}"), end=', "history": [')
    keys, items = [json.dumps(node) for node in nodes], [""] * len(nodes)
    for number, rows, beliefs in _changes(trace, 0):
        for row, belief in zip(rows, beliefs.tolist(), strict=True):
            items[row] = f"{keys[row]}: {belief}"  # a list of finite floats prints as JSON
        print(f"{{{', '.join(items)}}}", end=", " if number < trace.iterations else "]}\n")


def print_run_table(trace: Trace, history: bool) -> None:
    graph = trace.graph
    names, known = (*graph.classes, "–"), graph.known.tolist()
    head = ["node", *(["name"] if graph.names else []), "prediction", *(f"P({name})" for name in graph.classes)]
    who = [graph.nodes, *([graph.names] if graph.names else [])]
    first = 0 if history else trace.iterations
    labels = [*names, *(f"{names[label]} (known)" for label in np.unique(graph.labels[graph.known]))]
    widest = [max(column, key=lambda cell: cell_len(plain(cell)), default="") for column in (*who, labels)]
    widest += [fixed(1, 4)] * len(graph.classes)
    lines, width = [""] * len(graph), len("iteration  ")
    for number, rows, beliefs in _changes(trace, first):
        predicted = trace.predicted(number)[rows].tolist()
        cells = [
            [*(column[row] for column in who), names[label] + " (known)" * known[row], *(fixed(p, 4) for p in belief)]
            for row, label, belief in zip(rows, predicted, beliefs.tolist(), strict=True)
        ]
        title, _, *fresh = table_lines(head, [widest, *cells], texts=len(who) + 1)
        for row, line in zip(rows, fresh, strict=True):
            lines[row] = line
        if number == first:
            print("iteration".ljust(width) * history + title)
        margin = str(number).ljust(width) * history
        print(margin + f"\n{margin}".join(lines))


def _changes(trace: Trace, first: int) -> Iterator[tuple[int, list[int], Floats]]:
    """Each iteration from `first`, with the rows to write anew and their beliefs. Most of a long run stands still.

    The last gives every row, since its predictions do not follow from its beliefs alone.
    """
    before = np.full_like(trace.beliefs(), np.nan)
    for number in range(first, trace.iterations + 1):
        beliefs = trace.beliefs(number)
        rows = np.flatnonzero((beliefs != before).any(axis=1) | (number == trace.iterations))
        yield number, rows.tolist(), beliefs[rows]
        before = beliefs
