"""The pieces that the player loads: the graph, a frame, a page of sums, a page of curves."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from beliefscope import Explanation, Graph, Trace
from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.explanation import MOST_MESSAGES, MOST_TERMS
from beliefscope.core.graph import UNKNOWN
from beliefscope.core.predictions import TIE
from beliefscope_ui.desk.layout.nearness import nearest_gaps
from beliefscope_ui.desk.scene.packing import pack

PAGE = 64
"""Nodes in a page of sums or curves."""

_FEWEST_PIXELS, _MOST_PIXELS = 100, 400

EMPTY_FRAME = pack({"cells": {}}, {"labels": b"", "strength": b"", "order": b""})
"""Every frame of a graph that is not drawn."""


def name_parts(name: str) -> list[str | int]:
    """A chunk's name, taken apart for `match`."""
    return [int(part) if part.isdecimal() and len(part) < 10 else part for part in name.split("/")]


def graph_chunk(graph: Graph, positions: Floats, exact: Floats | None) -> bytes:
    sources, targets, weights = graph.edges()
    fields = {
        "ids": graph.nodes,
        "names": graph.names,
        "radius": _radius(positions),
        "short": all(len(name) <= 3 for name in graph.names or graph.nodes),
        "worded": any(len(name) > 3 and not name.isdecimal() for name in graph.names or graph.nodes),
        "pitch": _pitch(positions, sources, targets),
        "directed": graph.directed,
    }
    arrays = {
        "xy": positions.astype(np.float32),
        "sources": sources.astype(np.uint32),
        "targets": targets.astype(np.uint32),
        "weights": weights if (weights != 1).any() else None,
        "known": graph.known.astype(np.uint8),
        "truth": graph.truth.astype(np.int16),
        "exact": exact,
    }
    return pack(fields, arrays)


def frame_chunk(trace: Trace, iteration: int, detailed: bool) -> bytes:
    """The nodes' colours after an iteration; if `detailed`, their numbers and messages too."""
    beliefs = trace.beliefs(iteration)
    count = beliefs.shape[1]
    lead = (beliefs.max(axis=1) * count - 1) / (count - 1) if count > 1 else beliefs[:, 0]
    arrays: dict[str, Any] = {
        "labels": trace.predicted(iteration).astype(np.int16),
        "strength": (lead.clip(0, 1) * 255).astype(np.uint8),
    }
    moment = trace.moment(iteration) if detailed or len(trace.method.phases) > 1 else None
    if moment and (signed := trace.method.signed(moment)) is not None:
        arrays |= _signed(signed) | ({"signed": signed} if detailed else {})
    if iteration == 0 or trace.schedule.random:
        arrays["order"] = trace.schedule.order(iteration).astype(np.uint32)
    cells = {}
    if detailed and moment:
        arrays["beliefs"], cells = beliefs, dict(trace.method.cells(moment))
        if (drawn := trace.method.drawn(moment)) is not None:
            arrays["drawn"] = drawn.astype(np.int16)
        if (messages := trace.method.messages(moment.after)) is not None:
            senders, recipients, arrays["messages"] = messages
            arrays |= {"senders": senders.astype(np.uint32), "recipients": recipients.astype(np.uint32)}
    return pack({"cells": cells}, arrays)


def _signed(values: Floats) -> dict[str, Any]:
    """A node takes the colour of the class with its most positive number. The root keeps small ones visible."""
    top = values.max(axis=1).clip(0, 1)
    labels = np.where(top > TIE, values.argmax(axis=1), UNKNOWN)
    return {"labels": labels.astype(np.int16), "strength": (np.sqrt(top) * 255).astype(np.uint8)}


def sums_chunk(trace: Trace, iteration: int, first: int, count: int) -> bytes:
    moment = trace.moment(iteration)
    rows = range(len(trace.graph))[first : first + count]
    return pack({"sums": [_sum(trace.explain_row(row, moment)) for row in rows]})


def curves_chunk(trace: Trace, page: int, kept: Sequence[int]) -> bytes:
    """A page's beliefs after some of the iterations that the trace has in memory."""
    beliefs = np.stack([trace.beliefs(number)[page * PAGE : (page + 1) * PAGE] for number in kept])
    return pack({"iterations": kept}, {"beliefs": beliefs})


def _sum(explanation: Explanation) -> dict[str, Any]:
    fields = {
        "sentence": explanation.sentence,
        "form": explanation.form,
        "result": explanation.result,
        "terms": [term._asdict() for term in explanation.terms[:MOST_TERMS]],
        "more": max(len(explanation.terms) - MOST_TERMS, 0),
        "totals": explanation.totals,
        "line": explanation.line,
    }
    if explanation.messages:
        fields["messages"] = [message._asdict() for message in explanation.messages[:MOST_MESSAGES]]
    if explanation.working:
        fields["working"] = explanation.working
    if explanation.columns:
        fields["columns"] = explanation.columns
    if explanation.damping:
        fields |= {"damping": explanation.damping, "previous": explanation.previous}
    return fields


def _pitch(positions: Floats, sources: Ints, targets: Ints) -> float:
    """The spacing of many nodes that fill a square lattice and link only to those round them, as pixels do; else 0."""
    if not _FEWEST_PIXELS <= len(positions) <= _MOST_PIXELS or not len(sources):
        return 0.0
    pitch = float(np.abs(positions[sources] - positions[targets]).max())
    cells = (positions - positions.min(axis=0)) / (pitch or 1)
    filled = len(np.unique(cells.round(), axis=0)) == len(cells) == np.prod(cells.max(axis=0).round() + 1)
    return pitch if filled and np.allclose(cells, cells.round(), atol=0.01) and cells.max(axis=0).min() > 3 else 0.0


def _radius(positions: Floats) -> float:
    """A size at which few nodes overlap, from the distances to their nearest neighbours."""
    gaps = nearest_gaps(positions @ [1, 1j]) if len(positions) else np.zeros(0)
    return 0.39 * float(np.quantile(gaps, 0.25)) if len(gaps) else 30.0
