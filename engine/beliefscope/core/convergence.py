"""When a run is over: nothing moves, or the same states keep coming round."""

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.method import State
from beliefscope.core.predictions import TIE

_CHUNK = 1 << 15  # numbers compared at a time, so that the differences stay in the cache
_LONGEST_PERIOD = 64


def largest_change(old: State, new: State, hard: bool, tolerance: float) -> float:
    """The number of labels that changed, or the largest change in a belief.

    Messages are many, so they count only once the beliefs have settled to within the tolerance.
    """
    if hard:
        return float(np.count_nonzero(old["labels"] != new["labels"]))
    largest = 0.0
    for key in sorted(new, key=lambda key: key != "beliefs"):
        if largest and largest >= tolerance:
            break
        after, before = new[key].ravel("K"), old[key].ravel("K")
        for first in range(0, len(after), _CHUNK):
            moved = after[first : first + _CHUNK] - before[first : first + _CHUNK]
            largest = max(largest, float(moved.max()), -float(moved.min()))
    return largest


def tie_margins(before: Floats, after: Floats, rate: float) -> Floats:
    """How far apart two beliefs of a converged node can be and still be heading for a tie.

    Changes that shrink by `rate` each iteration add up to rate / (1 - rate) times the last one. A gap
    closes from both sides, and a further factor of two covers the error in the rate.
    """
    rate = min(max(rate, 0.5), 0.99)
    margins: Floats = TIE + 4 * rate / (1 - rate) * np.abs(after - before).max(axis=1)
    return margins


class CycleWatch:
    """Finds a period from a random projection of each state, so that no state need be kept."""

    def __init__(self, size: int, hard: bool) -> None:
        self._probe = np.random.default_rng(0).standard_normal(size)
        self._key = "labels" if hard else "beliefs"
        self._prints: list[Floats] = []

    def period(self, state: State) -> int | None:
        """Note a state. Gives the period once two states running repeat earlier ones.

        A repeat must be a billion times closer than the last move, which a dying oscillation never is.
        """
        runs = state[self._key].ravel("K").reshape(-1, len(self._probe))  # any long rows will do, and are quick
        self._prints = [np.einsum("ij,j", runs, self._probe), *self._prints[: _LONGEST_PERIOD + 1]]
        if len(self._prints) < 4:
            return None
        prints = np.array(self._prints)
        move = np.abs(prints[0] - prints[1]).max()
        gaps = np.maximum(np.abs(prints[2:-1] - prints[0]), np.abs(prints[3:] - prints[1])).max(axis=1)
        repeats = np.flatnonzero(gaps < 1e-9 * move)
        return int(repeats[0]) + 2 if len(repeats) else None
