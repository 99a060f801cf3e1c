"""Learns w by pseudo-likelihood: each known node's class is predicted from its prior and its neighbours.

    P(y_i = y) ~ exp(trust * log phi_i(y) + bias[y] + sum_j weight_ij * sum_y' w[y, y'] * b_j(y'))

b_j is a known neighbour's class, or an unknown neighbour's prior, so with features every edge of a known
node counts. w is a strength times the identity, plus a small symmetric rest. Every number has a normal prior,
so a few edges move it only a little, and enough of them can show that different classes attract.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from beliefscope.core.arrays import Floats
from beliefscope.core.blocks.logs import from_top, log, log_sum, softmax
from beliefscope.core.graph import Graph
from beliefscope.learning.classifiers.minimise import minimise

_MOST_EXAMPLES = 20_000
_STRONGEST_GUESS = np.log(4)  # an agreement of 0.8 between two classes
_REST_SPREAD = 0.15  # of the spread of the strength
_CALIBRATION_SPREAD = 0.5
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


def fit(graph: Graph, phi: Floats, calibrate: bool, seed: int) -> Fit:
    """The most probable w, and with `calibrate` the trust and bias too.

    The edges' weights must average 1, and no node's own class may have gone into its `phi`.
    """
    count, guess = len(graph.classes), guessed_strength(graph)
    rows = np.random.default_rng(seed).permutation(np.flatnonzero(graph.known))[:_MOST_EXAMPLES]
    identity = np.eye(count)
    beliefs = phi.copy()
    beliefs[graph.known] = identity[graph.labels[graph.known]]
    # w is centred, so that an undecided neighbour favours no class. Such a bias would snowball.
    centre = identity - 1 / count
    heard = np.asarray(graph.undirected[rows] @ beliefs) @ centre
    truth, own = beliefs[rows], _logs(phi[rows])
    spreads = np.repeat(
        [guess**0.5, _CALIBRATION_SPREAD * calibrate, guess**0.5 * _REST_SPREAD],
        [1, 1 + count, count * count],
    )

    def unpack(point: Floats) -> Fit:
        """A point counts each number's distance from its guess, in standard deviations."""
        moved = point * spreads
        rest = moved[2 + count :].reshape(count, count)
        w = centre @ ((guess + moved[0]) * identity + rest + rest.T) @ centre
        return Fit((w + w.T) / 2, 1 + moved[1], moved[2 : 2 + count])

    def loss(point: Floats) -> tuple[float, Floats]:
        w, trust, bias = unpack(point)
        scores = from_top(trust * own + bias + heard @ w)
        total = np.exp(scores).sum(axis=1)
        error = np.exp(scores) / total[:, None] - truth
        by_w = heard.T @ error
        slopes = [[by_w.trace(), np.vdot(error, own)], error.sum(axis=0), (by_w + by_w.T).ravel()]
        value = np.log(total).sum() - np.vdot(scores, truth) + point @ point / 2
        return value, point + spreads * np.concatenate(slopes)

    squares = (heard**2).sum(axis=0)
    bends: list[ArrayLike] = [
        [squares.sum(), own.var(axis=1).sum()],
        np.full(count, len(rows)),
        np.add.outer(squares, squares).ravel(),
    ]
    best = unpack(minimise(loss, 1 + spreads**2 * np.concatenate(bends) / count, 1e-6))
    learned = Fit(_balanced(best.w, centre), max(best.trust, 0.1), best.bias)
    if not calibrate:
        return learned
    unknown_neighbours = float((graph.undirected @ ~graph.known)[rows].mean())
    return _steadied(learned, unknown_neighbours, truth.sum(axis=0))


def _steadied(learned: Fit, unknown_neighbours: float, sizes: Floats) -> Fit:
    """The fit with a bias that will not snowball.

    The fitted bias suits neighbours that stand still. In a run the unknown ones take the bias too, and hand it
    back `echo` times as large. So the louder the echo, the nearer the bias is to a neutral one, which only takes
    the classes' sizes out of phi. A class with no known node gains nothing.
    """
    count = len(sizes)
    echo = unknown_neighbours * max(learned.w.trace(), 0) / (count * (count - 1))
    neutral = -learned.trust * np.log(np.where(sizes > 0, sizes, sizes.max()) + 1)
    return learned._replace(bias=neutral + (learned.bias - neutral) / (1 + echo**2))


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
