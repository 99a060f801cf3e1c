"""Where a run starts: from the priors or, if they say too little, from a first guess.

With nothing to start from, the first label to move meets no rival, and floods the graph. So the guess lets all the
classes spread at once, and measures each against its share of the known nodes' edges:

    score_v(c) = (found - share) / sqrt(share)      found: of the short walks from v to a known node, those to class c

A walk of even length speaks for the class where it ends. One of odd length speaks for the classes that link to that
one: itself if neighbours are alike, the others if opposites attract.
"""

from typing import NamedTuple

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.blocks.logs import log, softmax
from beliefscope.core.graph import Graph
from beliefscope.core.options import Option
from beliefscope.core.predictions import decide
from beliefscope.learning.classifiers.training import FOLDS, clearly_beats, folds

PRIORS, GUESS = "priors", "guess"
START = Option(
    "start", "Start from", "choice", None,
    "priors: what each node believes on its own, as in the textbook. guess: the known classes, spread along the links.",
    choices=(PRIORS, GUESS), unset="a guess, if the model is learned and the priors say little", advanced=True,
)  # fmt: skip

_FEWEST_JUDGED, _ENOUGH_HIDDEN = 10, 1_000  # known nodes
_FEWEST_HOPS, _MOST_HOPS = 10, 50
_SHARPNESS = 2.0  # the standard deviation of the guess's log odds


class Start(NamedTuple):
    guess: Floats | None
    """Nodes x classes, or None to start from the priors."""
    pattern: Floats
    """Classes x classes, centred: which classes link."""
    examples: list[tuple[Ints, Floats]]
    """What to learn from: groups of known nodes, each with every node's start as it is if that group is not spread."""
    note: str = ""

    @property
    def rows(self) -> Ints:
        return np.concatenate([group for group, _ in self.examples])

    def heard(self, graph: Graph) -> Floats:
        """For each of `rows`, the sum of its neighbours' starts."""
        return np.vstack([graph.undirected[group] @ beliefs for group, beliefs in self.examples])


def choose_start(graph: Graph, phi: Floats, choice: str | None, seed: int) -> Start:
    """No known node's own class may have gone into its `phi`."""
    rows, count = np.flatnonzero(graph.known), len(graph.classes)
    labels, alike = graph.labels[rows], np.eye(count) - 1 / count

    def clamped(beliefs: Floats) -> Floats:
        beliefs[rows] = np.eye(count)[labels]
        return beliefs

    spreads = len(np.unique(labels)) > 1 and (graph.undirected @ graph.known)[~graph.known].any()
    if not spreads or choice == PRIORS or (choice is None and not _say_little(phi[rows], labels)):
        return Start(None, alike, [(rows, clamped(phi.copy()))])

    fold = folds(labels, seed)
    hidden = [rows[fold == number] for number in np.unique(fold[fold < FOLDS * min(_ENOUGH_HIDDEN / len(rows), 1)])]
    even, odd = _walks(graph, hidden)
    sharpness = _SHARPNESS / max((even[:, -1] + odd[:, -1])[~graph.known].std(), odd[~graph.known, -1].std(), 1e-6)
    right: list[list[float]] = [[], [], []]
    for copy, group in enumerate(hidden):
        for tried, pattern in zip(right, (alike, -alike, _counted_pattern(graph, group)), strict=True):
            beliefs = softmax(sharpness * (even[group, copy] + odd[group, copy] @ pattern))
            tried += beliefs[np.arange(len(group)), graph.labels[group]].tolist()
    best = max(right, key=sum)
    unlike = clearly_beats(np.array(best), np.array(right[0]))
    pattern = alike if not unlike else -alike if best is right[1] else _counted_pattern(graph, rows[:0])

    scores = even + odd @ pattern
    scores *= _SHARPNESS / max(scores[~graph.known, -1].std(), 1e-6)
    starts = [clamped(softmax(log(phi) + one)) for one in scores.swapaxes(0, 1)]
    note = "The run starts from a first guess: all the known classes spread along the links at once."
    note += " Known nodes hidden as a test showed that different classes link." if unlike else ""
    return Start(starts[-1], pattern, list(zip([*hidden, rows[fold == FOLDS]], starts, strict=True)), note)


def links_mislead(graph: Graph, phi: Floats, seed: int) -> bool:
    """Whether known nodes are clearly better told by their own `phi` than by adding their neighbours' guesses to it."""
    if np.count_nonzero(graph.known) < _FEWEST_JUDGED:
        return False
    start = choose_start(graph, phi, GUESS, seed)
    own, labels = phi[start.rows], graph.labels[start.rows]
    heard = start.heard(graph) / (graph.undirected.data.mean() if graph.undirected.nnz else 1)
    return clearly_beats(decide(own) == labels, decide(own + heard) == labels)


def _say_little(phi: Floats, labels: Ints) -> bool:
    """Whether priors make over two thirds as many mistakes as always naming the commonest class does."""
    if len(labels) < _FEWEST_JUDGED:
        return not np.ptp(phi, axis=1).any()
    return bool(np.count_nonzero(decide(phi) != labels) > 2 / 3 * (len(labels) - np.bincount(labels).max()))


def _walks(graph: Graph, hidden: list[Ints]) -> tuple[Floats, Floats]:
    """The scores of the even and of the odd walks: nodes x (each group hidden in turn, then none) x classes."""
    edges, count = graph.undirected, len(graph.classes)
    degree = edges.sum(axis=1) + 1e-300
    ends = np.eye(count + 1, count)[graph.labels, None].repeat(len(hidden) + 1, axis=1)
    for copy, group in enumerate(hidden):
        ends[group, copy] = 0
    shares = np.tensordot(degree / degree.max(), ends, 1) + 1e-100
    shares /= shares.sum(axis=1, keepdims=True)
    found, reached = np.zeros((2, *ends.shape)), graph.known
    for hop in range(1, _MOST_HOPS + 1):
        ends = (edges @ ends.reshape(len(graph), -1) / degree[:, None]).reshape(ends.shape)
        found[hop % 2] += ends
        before, reached = reached, reached | (edges @ reached > 0)
        if hop >= _FEWEST_HOPS and hop % 2 == 0 and (before == reached).all():
            break
    totals = found @ np.ones((count, 1))
    even, odd = (found - totals * shares) / np.sqrt(shares) / (totals.sum(axis=0) + 1e-200)
    return even, odd


def _counted_pattern(graph: Graph, hidden: Ints) -> Floats:
    """Which classes link, by the edges between known nodes that are not hidden: the signs of their eigenvalues."""
    count, rows = len(graph.classes), np.setdiff1d(np.flatnonzero(graph.known), hidden)
    shown, centre = np.zeros((len(graph), count)), np.eye(count) - 1 / count
    shown[rows, graph.labels[rows]] = 1
    table = shown[rows].T @ (graph.undirected @ shown)[rows] / graph.undirected.data.mean() + 1
    sizes = np.sqrt(table.sum(axis=0))
    values, vectors = np.linalg.eigh(centre @ (table / np.outer(sizes, sizes)) @ centre)
    pattern: Floats = centre @ (vectors * np.where(values < -1e-9, -1, 1)) @ vectors.T
    return pattern
