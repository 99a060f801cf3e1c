"""The kinds of problem. The engine gives each answer, and each mistake is run to see what it gives."""

from collections.abc import Callable
from functools import reduce
from random import Random

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.explanation import number
from beliefscope.core.node import Node
from beliefscope.core.reductions import normalised
from beliefscope.core.runner import Runner
from beliefscope.practice.counting import Counting
from beliefscope.practice.graphs import small_graph
from beliefscope.practice.mistakes import ByHand, KnownNodesMove, Misaveraged, WrongDivisor, echo, unpassed
from beliefscope.practice.problem import Problem
from beliefscope.running import run
from beliefscope.running.trace import Trace

GREEN = 0
_AVERAGING = "Run the relational classifier, lowest node number first, with unknown nodes starting at P(green) = 0.5."
_AGREEMENT = 0.8
_MEAN_FIELD = (
    "Run mean field in node order, from undecided beliefs. A neighbour with P(green) = p gives green the factor "
    "0.8^p × 0.2^(1 − p), and red the reverse."
)
_MODEL = f"Priors are uniform, and ψ is {_AGREEMENT} for equal classes and {1 - _AGREEMENT:.1f} otherwise."


def _misaveraged(trace: Trace, iterations: int, mistake: str) -> Floats:
    """The beliefs after some iterations of averaging with one mistake made throughout."""
    variant = {"stale": Misaveraged, "divisor": WrongDivisor, "moved": KnownNodesMove}[mistake]
    runner = Runner(trace.graph, variant, {"schedule": "simultaneous" if mistake == "stale" else "in-order"})
    return reduce(runner.advance, range(1, iterations + 1), runner.start())["beliefs"]


def _turn(rng: Random, trace: Trace, iteration: int) -> tuple[int, int]:
    """A node that is not the first to update, and the step at which it does in this iteration."""
    order = trace.schedule.order(iteration)
    place = 1 + int(rng.random() * (len(order) - 1))
    return int(order[place]), (iteration - 1) * len(order) + place + 1


def _averaging(rng: Random, iterations: int) -> Problem:
    graph = small_graph(rng, unknown=3, weighted=iterations == 1 and rng.random() < 0.4)
    trace = run(graph, ByHand)
    node, step = _turn(rng, trace, iterations)
    when = "its first update" if iterations == 1 else "two iterations"
    weights = " The numbers on the edges are weights." * graph.weighted
    question = f"{_AVERAGING}{weights} What is node {graph.name(node)}'s P(green) after {when}?"
    mistakes = {name: [_misaveraged(trace, iterations, name)[node, GREEN]] for name in ("stale", "divisor", "moved")}
    answer = trace.beliefs(min(iterations, trace.iterations))[node, GREEN]
    return Problem(question, ("P(green)",), [answer], mistakes, trace, node, step)


def _final_classes(rng: Random) -> Problem | None:
    graph = small_graph(rng, unknown=4)
    trace, rows = run(graph, ByHand), np.flatnonzero(~graph.known)
    if np.abs(trace.beliefs()[rows, GREEN] - 0.5).min() < 0.05:
        return None
    mistakes = {"moved": _misaveraged(trace, 30, "moved")[rows].argmax(axis=1).tolist()}
    question = f"{_AVERAGING} Which class does each unknown node end in?"
    fields = tuple(f"Node {graph.name(row)}" for row in rows)
    limits = ", ".join(f"{number(trace.beliefs()[row, GREEN], 2)} at node {graph.name(row)}" for row in rows)
    answer, reason = trace.predicted()[rows].tolist(), f"P(green) settles on {limits}."
    return Problem(question, fields, answer, mistakes, trace, -1, trace.steps, classes=True, reason=reason)


def _summary(rng: Random) -> Problem | None:
    graph = small_graph(rng, unknown=1, directed=True)
    node = int(np.flatnonzero(~graph.known)[0])
    if len(graph.undirected[[node]].data) < 3:
        return None
    trace = Counting(graph)
    cells = trace.method.cells(trace.moment(1))
    incoming, outgoing = cells["I"][node].tolist(), cells["O"][node].tolist()
    question = (
        "Iterative classification sums up a node's neighbours as z = (I, O). Unlike the lecture's 0 or 1 for each "
        "class, I and O here are counts, in the order [green, red]. I counts the nodes that link to it, and O those "
        f"that it links to. What is z for node {graph.name(node)}?"
    )
    fields = tuple(f"{part}[{name}]" for part in "IO" for name in graph.classes)
    links = graph.adjacency.toarray()
    sources, targets = (
        ", ".join(f"{graph.name(row)} ({graph.classes[graph.truth[row]]})" for row in np.flatnonzero(ends)) or "none"
        for ends in (links[:, node], links[node])
    )
    reason = f"Arrows come in from {sources}, and go out to {targets}."
    mistakes = {"swapped": outgoing + incoming}
    return Problem(question, fields, incoming + outgoing, mistakes, trace, node, 1, counts=True, reason=reason)


def _markov_belief(rng: Random, method: str, wording: str) -> Problem:
    graph = small_graph(rng, unknown=3)
    trace = run(graph, method, agreement=_AGREEMENT)
    node, step = _turn(rng, trace, 1)

    def first(name: str, schedule: str = "in-order") -> list[float]:
        once = run(graph, name, agreement=_AGREEMENT, schedule=schedule, max_iterations=1)
        return [once.beliefs()[node, GREEN]]

    mistakes = {"stale": first(method, "simultaneous")} | ({} if method == "ica" else {"hard": first("ica")})
    question = f"{wording} {_MODEL} What is node {graph.name(node)}'s P(green) after its first update?"
    return Problem(question, ("P(green)",), [trace.beliefs(1)[node, GREEN]], mistakes, trace, node, step)


def _message(rng: Random) -> Problem | None:
    graph = small_graph(rng, unknown=3)
    trace = run(graph, "loopy-bp", agreement=_AGREEMENT)
    node, step = _turn(rng, trace, 1)
    update = trace.explain(graph.nodes[node], 1)
    if not update.messages:
        return None
    sent = update.messages[int(rng.random() * len(update.messages))]
    if any(abs(term.values[GREEN] - sent.result[GREEN]) < 0.025 for term in update.terms):
        return None  # the question would show its answer
    held = "; ".join(
        f"{number(term.values[GREEN], 3)} from node {graph.name(term.row)}"
        for term in update.terms
        if term.row is not None
    )
    question = (
        f"In belief propagation, node {graph.name(node)} holds these messages, each given as its share for green: "
        f"{held}. {_MODEL} What is the share for green in its message to node {graph.name(sent.to)}?"
    )
    sender = Node(trace.method, trace.moment(1), node)
    to = next(u for u in sender.neighbours if u.row == sent.to)
    mistakes = {variant.__name__: [normalised(variant(sender, to))[GREEN]] for variant in (echo, unpassed)}
    green, red = (number(share, 3) for share in sent.product)
    reason = (
        f"Without node {graph.name(sent.to)}'s message, the product normalises to {green} and {red}. "
        f"Through ψ: {_AGREEMENT} × {green} + {1 - _AGREEMENT:.1f} × {red}."
    )
    return Problem(
        question, ("Share for green",), [sent.result[GREEN]], mistakes, trace, node, step, sent.to, reason=reason
    )


KINDS: dict[str, tuple[str, Callable[[Random], Problem | None]]] = {
    "next-belief": ("Averaging: the next belief", lambda rng: _averaging(rng, 1)),
    "two-iterations": ("Averaging: after two iterations", lambda rng: _averaging(rng, 2)),
    "final-classes": ("Averaging: the final classes", _final_classes),
    "summary": ("Iterative: the summary z", _summary),
    "ica": (
        "ICA: the next belief",
        lambda rng: _markov_belief(rng, "ica", "Run ICA in node order. A neighbour with no label yet adds nothing."),
    ),
    "mean-field": (
        "Mean field: the next belief",
        lambda rng: _markov_belief(rng, "mean-field", _MEAN_FIELD),
    ),
    "message": ("Belief propagation: one message", _message),
}
"""By name: the title, and a way to try for a problem."""
