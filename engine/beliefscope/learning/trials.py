"""Tries a learned w out: hide some known nodes, run the inference, and count how many come back right.

Pseudo-likelihood sees one neighbourhood at a time. It cannot see that a strong w lets one class sweep a
dense graph, nor learn from known nodes that are several edges apart.
"""

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.graph import Graph
from beliefscope.core.predictions import decide
from beliefscope.core.sparse import block_diag
from beliefscope.learning.classifiers.training import FOLDS, folds
from beliefscope.learning.potential import guessed_strength

_ITERATIONS = 15
_TOLERANCE = 0.002
_ENOUGH_HIDDEN = 400
_MOST_NUMBERS = 2_000_000  # links x classes in one trial
_FEWEST_KNOWN = 4
_CLEARLY = 1.5  # standard deviations


def tried(graph: Graph, phi: Floats, w: Floats, seed: int) -> tuple[Floats, str]:
    """`w`, unless a plainer or weaker one clearly does better. With it, words to say so."""
    if np.count_nonzero(graph.known) < _FEWEST_KNOWN:
        return w, ""
    plain = guessed_strength(graph) * np.eye(len(w))
    rivals = [
        (w, ""),
        (plain, "a plain agreement"),
        (-plain, "a plain disagreement"),
        *((w / times, f"one {times} times weaker") for times in (3, 10, 30, 100)),
    ]
    near = _near_known(graph)
    if 2 * len(near) < len(graph):
        graph = Graph(graph.undirected[near][:, near], graph.classes, graph.labels[near], graph.known[near])
        phi = phi[near]
    trial = _Trial(graph, phi, seed)
    first, weakest = trial(w), trial(rivals[-1][0])
    if graph.undirected.nnz * len(w) > _MOST_NUMBERS and not _clearly_beats(weakest, first):
        return w, ""  # trials are slow on a large graph, and no class has swept it
    right = [first, *(trial(rival) for rival, _ in rivals[1:-1]), weakest]
    best = max(right, key=np.count_nonzero)
    return next(rival for rival, own in zip(rivals, right, strict=True) if not _clearly_beats(best, own))


def _near_known(graph: Graph) -> Ints:
    """The nodes within a trial's reach of a known one, or enough of them to show that they are half of all."""
    near = graph.known
    for _ in range(_ITERATIONS):
        if 2 * np.count_nonzero(near) >= len(graph):
            break
        near = near | (graph.undirected @ near > 0)
    return np.flatnonzero(near)


def _clearly_beats(one: Bools, other: Bools) -> bool:
    """The sign test, on the nodes that only one of the two got right."""
    wins, losses = np.count_nonzero(one & ~other), np.count_nonzero(other & ~one)
    return bool(wins - losses > _CLEARLY * np.sqrt(wins + losses))


class _Trial:
    """Which hidden nodes a w gets right. Each fold is hidden in a copy of the graph of its own."""

    def __init__(self, graph: Graph, phi: Floats, seed: int) -> None:
        rows = np.flatnonzero(graph.known)
        fold = folds(graph.labels[rows], seed)
        wanted = -(-_ENOUGH_HIDDEN * FOLDS // len(rows))
        copies = max(1, min(FOLDS, wanted, _MOST_NUMBERS // (graph.undirected.nnz * len(graph.classes))))
        self._hidden = (rows + fold * len(graph))[fold < copies]
        truth, known = np.tile(graph.labels, copies), np.tile(graph.known, copies)
        known[self._hidden] = False
        self._graph = Graph(block_diag([graph.undirected] * copies), graph.classes, truth, known)
        self._priors = np.tile(phi, (copies, 1))

    def __call__(self, w: Floats) -> Bools:
        from beliefscope.running import solve

        beliefs = solve(
            self._graph,
            "mean-field",
            potential=np.exp(w - w.max()),
            priors=self._priors,
            max_iterations=_ITERATIONS,
            tolerance=_TOLERANCE,
        )
        hits: Bools = decide(beliefs[self._hidden]) == self._graph.truth[self._hidden]
        return hits
