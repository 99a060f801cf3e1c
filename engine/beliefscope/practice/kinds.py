"""The kinds of problem. The engine gives each answer, and each mistake is run to see what it gives."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from random import Random
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.explanation import number
from beliefscope.core.node import Node
from beliefscope.core.reductions import normalised
from beliefscope.core.runner import Runner
from beliefscope.practice import carrying
from beliefscope.practice.counting import Counting
from beliefscope.practice.graphs import small_graph, star
from beliefscope.practice.mistakes import ByHand, KnownNodesMove, Misaveraged, WrongDivisor, echo, unpassed
from beliefscope.practice.problem import Problem
from beliefscope.running import run, solve
from beliefscope.running.trace import Trace

GREEN = 0
_AVERAGING = "Run the relational classifier, lowest node number first, with unknown nodes starting at P(green) = 0.5."
_WEIGHTS = " The numbers on the edges are weights."
_AGREEMENT = 0.8
_ICA = "Run ICA in node order. A neighbour with no label yet adds nothing."
_MEAN_FIELD = (
    "Run mean field in node order, from undecided beliefs. A neighbour with P(green) = p gives green the factor "
    "{0:g}^p × {1:g}^(1 − p), and red the factor {2:g}^p × {3:g}^(1 − p)."
)


def _model(rng: Random, wide: bool, most_unequal: int = 40) -> tuple[Floats, dict[str, Any], str]:
    """ψ, the option that sets it, and the words for it. Homework draws its entries in hundredths."""
    if not wide:
        psi = np.array([[_AGREEMENT, 1 - _AGREEMENT], [1 - _AGREEMENT, _AGREEMENT]])
        said = f"{_AGREEMENT} for equal classes and {1 - _AGREEMENT:.1f} otherwise"
        return psi, {"agreement": _AGREEMENT}, f"Priors are uniform, and ψ is {said}."
    ranges = (50, 99), (50, 99), (3, most_unequal)
    green, red, unequal = ((low + int((high - low) * rng.random())) / 100 for low, high in ranges)
    psi = np.array([[green, unequal], [unequal, red]])
    said = f"{green} for two green nodes, {red} for two red ones, and {unequal} for one of each"
    return psi, {"potential": psi}, f"Priors are uniform, and ψ is {said}."


def _too_common(answer: float) -> bool:
    """Many graphs lead to nearly 0 or nearly 1, so homework leaves those out."""
    return not 0.055 < answer < 0.945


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


def _averaging(rng: Random, wide: bool, iterations: int) -> Problem | None:
    graph = small_graph(rng, unknown=3, heaviest=9 if wide else 3 if iterations == 1 and rng.random() < 0.4 else 1)
    trace = run(graph, ByHand, max_iterations=iterations if wide else None)
    node, step = _turn(rng, trace, iterations)
    answer = trace.beliefs(min(iterations, trace.iterations))[node, GREEN]
    if wide and _too_common(answer):
        return None
    when = "its first update" if iterations == 1 else "two iterations"
    question = f"{_AVERAGING}{_WEIGHTS * graph.weighted} What is node {graph.name(node)}'s P(green) after {when}?"
    mistakes = {name: [_misaveraged(trace, iterations, name)[node, GREEN]] for name in ("stale", "divisor", "moved")}
    carried = partial(carrying.averages, trace, node, iterations)
    return Problem(question, ("P(green)",), [answer], mistakes, trace, node, step, carried=carried)


def _final_classes(rng: Random, wide: bool) -> Problem | None:
    graph = small_graph(rng, unknown=4)
    rows = np.flatnonzero(~graph.known)
    if wide and np.ptp(solve(graph, "relational")[rows].argmax(axis=1)) == 0:  # one class for all is an easy guess
        return None
    trace = run(graph, ByHand, tolerance=1e-4 if wide else None)
    if np.abs(trace.beliefs()[rows, GREEN] - 0.5).min() < 0.05:
        return None
    mistakes = {"moved": _misaveraged(trace, 30, "moved")[rows].argmax(axis=1).tolist()}
    question = f"{_AVERAGING} Which class does each unknown node end in?"
    fields = tuple(f"Node {graph.name(row)}" for row in rows)
    limits = ", ".join(f"{number(trace.beliefs()[row, GREEN], 2)} at node {graph.name(row)}" for row in rows)
    answer, reason = trace.predicted()[rows].tolist(), f"P(green) settles on {limits}."
    return Problem(question, fields, answer, mistakes, trace, -1, trace.steps, classes=True, reason=reason)


def _summary(rng: Random, wide: bool) -> Problem | None:
    graph = star(rng) if wide else small_graph(rng, unknown=1, directed=True)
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


def _markov_belief(rng: Random, wide: bool, method: str, wording: str) -> Problem | None:
    graph, (psi, potential, model) = small_graph(rng, unknown=3), _model(rng, wide)
    trace = run(graph, method, **potential, max_iterations=1 if wide else None)
    node, step = _turn(rng, trace, 1)
    answer = trace.beliefs(1)[node, GREEN]
    if wide and _too_common(answer):
        return None

    def first(name: str, schedule: str = "in-order") -> list[float]:
        return [run(graph, name, **potential, schedule=schedule, max_iterations=1).beliefs()[node, GREEN]]

    def carried() -> Iterator[float]:
        if method == "ica":
            return carrying.products(trace.explain(graph.nodes[node], 1).terms)
        return carrying.mean_field(trace, node, psi)

    mistakes = {"stale": first(method, "simultaneous")} | ({} if method == "ica" else {"hard": first("ica")})
    question = f"{wording.format(*psi.flat)} {model} What is node {graph.name(node)}'s P(green) after its first update?"
    return Problem(question, ("P(green)",), [answer], mistakes, trace, node, step, carried=carried)


def _message(rng: Random, wide: bool) -> Problem | None:
    graph, (psi, potential, model) = small_graph(rng, unknown=4 if wide else 3), _model(rng, wide, 16)
    trace = run(graph, "loopy-bp", **potential, max_iterations=1 if wide else None)
    node, step = _turn(rng, trace, 1)
    update = trace.explain(graph.nodes[node], 1)
    silent = {term.row for term in update.terms if wide and term.values[0] == term.values[1]}  # no echo would show
    if not (messages := [sent for sent in update.messages if sent.to not in silent]):
        return None
    sent = messages[int(rng.random() * len(messages))]
    if any(abs(term.values[GREEN] - sent.result[GREEN]) < 0.025 for term in update.terms):
        return None  # the question would show its answer
    held = "; ".join(
        f"{number(term.values[GREEN], 3)} from node {graph.name(term.row)}"
        for term in update.terms
        if term.row is not None
    )
    question = (
        f"In belief propagation, node {graph.name(node)} holds these messages, each given as its share for green: "
        f"{held}. {model} What is the share for green in its message to node {graph.name(sent.to)}?"
    )
    sender = Node(trace.method, trace.moment(1), node)
    to = next(u for u in sender.neighbours if u.row == sent.to)
    mistakes = {variant.__name__: [normalised(variant(sender, to))[GREEN]] for variant in (echo, unpassed)}
    green, red = (number(share, 3) for share in sent.product)
    through = [f"{column[0]:g} × {green} + {column[1]:g} × {red}" for column in psi.T]
    reason = (
        f"Without node {graph.name(sent.to)}'s message, the product normalises to {green} and {red}. "
        f"Through ψ: {through[0]}{f', against {through[1]} for red' * wide}."
    )
    carried = partial(carrying.products, update.terms, sent)
    answer = [sent.result[GREEN]]
    return Problem(
        question, ("Share for green",), answer, mistakes, trace, node, step, sent.to, reason=reason, carried=carried
    )


KINDS: dict[str, tuple[str, Callable[[Random, bool], Problem | None]]] = {
    "next-belief": ("Averaging: the next belief", partial(_averaging, iterations=1)),
    "two-iterations": ("Averaging: after two iterations", partial(_averaging, iterations=2)),
    "final-classes": ("Averaging: the final classes", _final_classes),
    "summary": ("Iterative: the summary z", _summary),
    "ica": ("ICA: the next belief", partial(_markov_belief, method="ica", wording=_ICA)),
    "mean-field": ("Mean field: the next belief", partial(_markov_belief, method="mean-field", wording=_MEAN_FIELD)),
    "message": ("Belief propagation: one message", _message),
}
"""By name: the title, and a way to try for a problem from a seed, with homework's wider numbers or not."""
