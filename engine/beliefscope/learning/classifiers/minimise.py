"""L-BFGS for smooth convex losses. SciPy's takes longer to import than this takes to train on Cora."""

from collections import deque
from collections.abc import Callable

import numpy as np

from beliefscope.core.arrays import Floats

_HISTORY = 5
_MOST_STEPS = 200


def minimise(loss: Callable[[Floats], tuple[float, Floats]], curvature: Floats, tolerance: float) -> Floats:
    """The point where `loss`, which gives a value and its gradient, is least. The search starts from 0.

    `curvature` is a rough diagonal of the Hessian. It ends when a step gains under `tolerance` of the loss.
    """
    point = np.zeros_like(curvature)
    value, gradient = loss(point)
    history: deque[tuple[Floats, Floats, float]] = deque(maxlen=_HISTORY)
    for _ in range(_MOST_STEPS):
        move = _direction(gradient, curvature, history)
        promised = -float(np.vdot(gradient, move))
        if not promised > tolerance * value:
            break
        new_value, new_gradient = loss(point + move)
        while new_value > value - 1e-4 * promised and promised > 1e-12 * value:
            move, promised = move / 3, promised / 3
            new_value, new_gradient = loss(point + move)
        turn = new_gradient - gradient
        history.append((move, turn, float(np.vdot(move, turn))))
        point, value, gradient = point + move, new_value, new_gradient
    return point


def _direction(gradient: Floats, curvature: Floats, history: deque[tuple[Floats, Floats, float]]) -> Floats:
    """The two-loop recursion (Nocedal and Wright, Numerical Optimization, algorithm 7.4)."""
    direction, shares = -gradient, []
    for move, turn, overlap in reversed(history):
        shares.append(np.vdot(move, direction) / overlap)
        direction -= shares[-1] * turn
    direction /= curvature
    if history:
        _, turn, overlap = history[-1]
        direction *= overlap / np.vdot(turn, turn / curvature)
    for move, turn, overlap in history:
        direction += (shares.pop() - np.vdot(turn, direction) / overlap) * move
    return direction
