"""How a graph, a trace, an explanation and a report look as a notebook cell's value. Every name stays text."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from beliefscope.core.explanation import MOST_MESSAGES, MOST_TERMS, Explanation, fixed, number, percent
from beliefscope.core.palette import colours

if TYPE_CHECKING:
    from beliefscope.core.graph import Graph
    from beliefscope.core.trace import Trace

_MOST_ROWS, _MOST_COLUMNS = 10, 8
_RIGHT, _WRONG = "#009e73", "#d55e00"


def graph_html(graph: Graph) -> str:
    """Its size, and how many nodes of each class are known."""
    features = 0 if graph.features is None else graph.features.shape[1]
    kinds = ["directed"] * graph.directed + ["weighted"] * graph.weighted + [f"{features:,} features"] * bool(features)
    facts = ", ".join([f"{len(graph):,} nodes", f"{graph.edge_count:,} edges", *kinds])
    rows = [
        [name, *(f"{np.count_nonzero((graph.truth == column) & (graph.known == known)):,}" for known in (True, False))]
        for column, name in enumerate(_swatches(graph)[:_MOST_ROWS])
    ]
    if classless := np.count_nonzero(graph.truth < 0):
        rows.append(["no class", "0", f"{classless:,}"])
    table = _table(["Class", "Known", "Unknown"], rows)
    return _heading(graph.title or "Graph", facts) + table + _more(len(graph.classes) - _MOST_ROWS, "classes")


def trace_html(trace: Trace) -> str:
    """How it ended, and the first unknown nodes' beliefs."""
    graph, score = trace.graph, trace.score
    scored = (
        ""
        if score.accuracy is None
        else f". Accuracy {percent(score.accuracy)} ({score.correct:,} of {score.scored:,})"
    )
    names, unknown, beliefs = [*_swatches(graph), "none"], np.flatnonzero(~graph.known), trace.beliefs()
    rows = (
        [escape(graph.name(row)), *(fixed(p, 4) for p in beliefs[row, :_MOST_COLUMNS]), names[trace.predicted()[row]]]
        for row in unknown[:_MOST_ROWS]
    )
    head = ["Node", *(f"P({escape(name)})" for name in graph.classes[:_MOST_COLUMNS]), "Prediction"]
    return (
        _heading(trace.method.title, f"{trace.outcome}{scored}.")
        + _table(head, rows)
        + _more(len(unknown) - _MOST_ROWS, "unknown nodes")
        + "".join(f"<p>{escape(note)}</p>" for note in trace.notes)
    )


def explanation_html(update: Explanation) -> str:
    """A row for each term, and then the result. Only an average and a product have a column for each class."""
    terms = update.terms[:MOST_TERMS]
    if update.form not in ("average", "product") or any(len(term.values) != len(update.classes) for term in terms):
        return _printed(str(update))
    weighted = any(term.weight != 1 for term in terms)

    def row(label: str, values: Sequence[float], weight: str = "") -> list[str]:
        return [label, *[weight] * weighted, *map(number, values)]

    rows = [row(escape(f"{term.label} {term.note}".strip()), term.values, number(term.weight)) for term in terms]
    if left := len(update.terms) - len(terms):
        rows.append([f"and {left:,} more"])
    if update.form == "average":
        rows.append(row("divided by", [update.totals[0]] * len(update.classes)))
    elif len(update.totals) == len(update.classes):
        rows.append(row("product", update.totals))
    if update.damping:
        rows.append(row(f"keeping {number(update.damping)} of", update.previous))
    rows.append([f"<b>{cell}</b>" for cell in row("belief", update.result)])
    rows += [row(f"message to {escape(sent.label)}", sent.result) for sent in update.messages[:MOST_MESSAGES]]
    table = _table(["", *["weight"] * weighted, *map(escape, update.classes)], rows)
    return f"<p>{escape(update.sentence)}</p>{table}{_more(len(update.messages) - MOST_MESSAGES, 'messages')}"


def report_html(text: str, passed: bool) -> str:
    edge = f"border-left: 4px solid {_RIGHT if passed else _WRONG}; padding: 0.3em 0.8em"
    return f'<div style="{edge}">{_printed(text)}</div>'


def _swatches(graph: Graph) -> list[str]:
    shades = colours(graph.classes, graph.colours)
    return [
        f'<span style="color: {escape(shade)}">●</span> {escape(name)}'
        for name, shade in zip(graph.classes, shades, strict=True)
    ]


def _heading(title: str, facts: str) -> str:
    return f"<p><b>{escape(title)}</b>: {escape(facts)}</p>"


def _printed(text: str) -> str:
    return f'<pre style="white-space: pre-wrap; margin: 0">{escape(text)}</pre>'


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells are HTML. The class keeps a notebook from reading dollars in a name as maths."""
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    heads = "".join(f"<th>{cell}</th>" for cell in head)
    return f'<table class="tex2jax_ignore mathjax_ignore"><thead><tr>{heads}</tr></thead><tbody>{body}</tbody></table>'


def _more(count: int, things: str) -> str:
    return f"<p>and {count:,} more {things}</p>" if count > 0 else ""
