"""The quantity that falls while nodes update one at a time, which is why the run settles."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats, row_of_entry
from beliefscope.core.explanation import number
from beliefscope.core.trace import Trace
from beliefscope.insight.walk import averages

MOST_POINTS = 200


@dataclass(frozen=True)
class Descent:
    name: str
    formula: str
    """TeX."""
    steps: list[int]
    values: list[float]
    """One for each of `steps`."""
    sentence: str


def descent(trace: Trace) -> Descent | None:
    """The energy or the free energy through a run, at first step by step. None if the method has neither."""
    method: Any = trace.method
    measure: Callable[[Trace, Floats], float]
    if averages(trace) and (method.symmetric or not trace.graph.directed):
        name, measure = "energy", energy
        gap = r"(P(u) - P(v))^2" if len(trace.graph.classes) == 2 else r"\tfrac12 \lVert P(u) - P(v) \rVert^2"
        formula = rf"\sum_{{\text{{edges }} uv}} A_{{uv}} \, {gap}"
    elif method.name == "mean-field":
        name, measure = "free energy", free_energy
        formula = r"\sum_i b_i \cdot \log \frac{b_i}{\phi_i} - \sum_{ij} b_i^\top (\log \psi)\, b_j"
    else:
        return None
    each = max(len(trace.schedule), 1)
    kept = trace.kept
    iterations = {*kept[: MOST_POINTS // 2], *kept[:: len(kept) * 2 // MOST_POINTS + 1], trace.iterations}
    singly = not trace.schedule.simultaneous and each <= MOST_POINTS // 4
    steps = sorted({min(step, trace.steps) for step in [*range(MOST_POINTS * singly), *(n * each for n in iterations)]})
    values = [measure(trace, trace.beliefs_at_step(step)) for step in steps]
    sentence = f"The {name} goes from {number(values[0])} to {number(values[-1])}."
    if np.diff(values).max(initial=0) > 1e-9 * np.abs(values).max():
        cause = "beliefs are rounded" if trace.settings.get("carry") else "all nodes move at once"
        sentence += f" It can rise, since {cause}."
    elif not trace.schedule.simultaneous:
        sentence += " No step raises it, and it cannot fall for ever, so the run must settle."
    return Descent(name, formula, steps, values, sentence)


def energy(trace: Trace, beliefs: Floats) -> float:
    """Σ A[u,v] (P(u) - P(v))² over the edges. With more than two classes, half its sum over the classes."""
    edges = trace.graph.undirected
    gaps = beliefs[row_of_entry(edges)] - beliefs[edges.indices]
    return float(np.einsum("e,ec,ec", edges.data, gaps, gaps)) / 4  # each edge is there from both ends


def free_energy(trace: Trace, beliefs: Floats) -> float:
    """Σ b log(b / φ) over the unknown nodes, less the expected log ψ of every edge."""
    method: Any = trace.method
    network, edges = method.network, trace.graph.undirected
    held = (beliefs > 0) & ~trace.graph.known[:, None]
    own = beliefs[held] @ (np.log(beliefs[held]) - np.log(network.phi[held]))
    ends, suited = (row_of_entry(edges), edges.indices), 0.0
    for table, w in enumerate(network.soft_w):
        these = network.table_of == table
        suited += np.einsum("e,ec,ec", edges.data[these], (beliefs @ w)[ends[0][these]], beliefs[ends[1][these]])
    return float(own - suited / 2)
