"""Learns w by pseudo-likelihood: each known node's class is predicted from its prior and its neighbours.

    P(y_i = y) ~ exp(trust * log phi_i(y) + bias[y] + sum_j weight_ij * sum_y' w[y, y'] * b_j(y'))

b_j is a known neighbour's class, or where an unknown neighbour starts, so every edge of a known node counts. That is a
logistic regression. w is a strength times the start's pattern, plus a small rest. Every number has a normal prior, so a
few edges move it only a little, and enough of them can show that different classes attract.
"""

from typing import NamedTuple

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.blocks.logs import log, log_sum, softmax
from beliefscope.core.graph import Graph
from beliefscope.learning.classifiers.logistic import Vote, fit_logistic
from beliefscope.learning.start import Start

_STRONGEST_GUESS = np.log(4)  # an agreement of 0.8 between two classes
_REST_SPREAD = 0.25  # of the spread of the strength
_TRUST_SPREAD = 0.5
_BALANCING_STEPS = 20
_LEAST_PRIOR = 1e-6


class Fit(NamedTuple):
    w: Floats
    trust: float = 1.0
    bias: Floats | float = 0.0

    def calibrated(self, phi: Floats) -> Floats:
        """A classifier's beliefs, corrected for what the neighbours will add."""
        return softmax(self.trust * _logs(phi) + self.bias)


def guessed_strength(graph: Graph) -> float:
    """How far w favours equal classes before anything is learned.

    It is weaker the more neighbours a typical neighbour has, or one class would sweep a dense graph.
    """
    degree = np.diff(graph.undirected.indptr).astype(np.float64)
    crowding = max(float(degree @ degree), 1) / max(graph.undirected.nnz, 1)
    return float(min(_STRONGEST_GUESS, 2 * len(graph.classes) / crowding))


def fit(graph: Graph, phi: Floats, start: Start, calibrate: bool) -> Fit:
    """The most probable w, and with `calibrate` the trust and bias too.

    The edges' weights must average 1, and no node's own class may have gone into its `phi`.
    """
    count, guess, rows = len(graph.classes), guessed_strength(graph), start.rows
    centre = np.eye(count) - 1 / count  # an undecided neighbour must favour no class, or that class would snowball
    heard = start.heard(graph) @ centre
    votes = [
        Vote(heard @ start.pattern, guess, guess**0.5),
        Vote(_logs(phi[rows]) @ centre, 1, _TRUST_SPREAD if calibrate else 1e-6),
    ]
    spreads = np.full(count, _REST_SPREAD * guess**0.5)
    rest, (strength, trust) = fit_logistic(heard, graph.labels[rows], count, spreads, votes)
    w = centre @ (strength * start.pattern + rest.weights) @ centre
    w = _balanced((w + w.T) / 2, centre)
    return _steadied(Fit(w, max(trust, 0.1), rest.bias), graph) if calibrate else Fit(w)


def _steadied(learned: Fit, graph: Graph) -> Fit:
    """The fit with a bias that will not snowball.

    The fitted bias suits neighbours that stand still. In a run the unknown ones take the bias too, and hand it
    back `echo` times as large. So the louder the echo, the nearer the bias is to a neutral one, which only takes
    the classes' sizes out of phi.
    """
    count, unknown_neighbours = len(graph.classes), (graph.undirected @ ~graph.known)[graph.known].mean()
    echo = unknown_neighbours * max(learned.w.trace(), 0) / (count * (count - 1))
    neutral = -learned.trust * np.log(class_sizes(graph))
    return learned._replace(bias=neutral + (learned.bias - neutral) / (1 + echo**2))


def class_sizes(graph: Graph) -> Floats:
    """What to divide a classifier's beliefs by, so that no class gains from its size, nor from having no known node."""
    sizes = np.bincount(graph.labels[graph.known], minlength=len(graph.classes))
    return np.where(sizes > 0, sizes, sizes.max()) + 1.0


def _balanced(w: Floats, centre: Floats) -> Floats:
    """A centred w close by whose psi has equal row sums, so that an undecided node's message is uniform."""
    for _ in range(_BALANCING_STEPS):  # Gauss-Newton, damped
        uneven = centre @ log_sum(w, 1)
        shares = softmax(w) @ centre
        overlap = centre @ (centre * (shares @ shares.T) + shares * shares.T) @ centre
        step = centre @ (np.linalg.solve(overlap + 1e-3 * np.eye(len(w)), uneven)[:, None] * shares)
        w = w - step - step.T
    return w


def _logs(phi: Floats) -> Floats:
    """A classifier that is certain and wrong must not outweigh every other example."""
    return log(np.maximum(phi, _LEAST_PRIOR))
