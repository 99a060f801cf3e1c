"""When a run is over: nothing moves, or the same states keep coming round."""

from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from beliefscope.core.arrays import Bools, Floats
from beliefscope.core.method import Method
from beliefscope.core.options import TOLERANCE
from beliefscope.core.predictions import TIE
from beliefscope.core.state import State

NEAR_LIMIT = 1e-4
"""At the usual tolerance, a run that has converged is within this of where it is heading."""

_ROUNDING = 1e-13  # a belief that moves less has not moved
_CHUNK = 1 << 13  # rows compared at a time, so that the differences stay in the cache
_LONGEST_PERIOD = 64


class Watch:
    """Follows a run's states. `repeats` says whether the same state always leads to the same next one."""

    def __init__(self, method: Method, start: State, tolerance: float, repeats: bool) -> None:
        self._method, self._state, self._tolerance, self._repeats = method, start, tolerance, repeats
        self._recent = deque([start["beliefs"]] * 2, maxlen=3)
        self._cycles = _Cycles(len(method.graph), method.hard)
        self._cycles.period(start)
        self._number = self._moving_until = 0
        self.change = self._last_change = np.inf
        self.period: int | None = None
        self.still = False
        """Whether the latest change is within the tolerance."""
        self.settled = False
        """Whether soft beliefs are close to the end of their way."""

    def see(self, state: State) -> None:
        method, self._number = self._method, self._number + 1
        self._last_change, self.change = self.change, self._largest_change(self._state, state)
        self._state = state
        self._recent.append(state["beliefs"])
        sure = method.drew[0] != self._number  # a rule that draws lots can stand still, or repeat itself, by chance
        self.still = sure and (self.change == 0 or (not method.hard and self.change < self._tolerance))
        self.period = self._cycles.period(state) if sure and self._repeats and not self.still else None
        if self.period and self.change < _ROUNDING:
            self.still, self.period = True, None
        self.settled = sure and not (self.period or method.hard) and self.change < NEAR_LIMIT

    def _largest_change(self, old: State, new: State) -> float:
        """The number of labels that changed, or the largest change in a belief.

        Messages are many, so they count only once the beliefs have settled to within the tolerance.
        """
        method = self._method
        if method.hard:
            return float(np.count_nonzero(old["labels"] != new["labels"]))
        largest = 0.0
        watched = {"beliefs"} if method.ends_as == "sampled" else new.keys() - {"labels"}  # a tally always grows
        for key in sorted(watched, key=lambda key: key != "beliefs"):
            if largest and largest >= self._tolerance:
                break
            shown = method.form.shares if key == "messages" and method.form else np.asarray
            for first in range(0, len(new[key]), _CHUNK):
                moved = shown(new[key][first : first + _CHUNK]) - shown(old[key][first : first + _CHUNK])
                largest = max(largest, float(moved.max()), -float(moved.min()))
        return largest

    def stays(self, later: Iterator[Floats]) -> bool:
        """Whether beliefs that are `still` will stay near where they are.

        Small changes may never shrink, or may even grow. Those that shrink by r each time add up to r / (1 - r) times
        the last. So each node is followed into the `later` iterations until that sum is small for it. They are taken
        two at a time, since on some graphs the nodes move in turns.
        """
        if self.change < _ROUNDING:
            return True
        if self._number < self._moving_until:
            return False
        near = NEAR_LIMIT / 3 * self._tolerance / TOLERANCE.default  # with room for error in the rate
        here = self._recent[-1]
        before, latest = (_moves(*pair) for pair in pairwise(self._recent))
        drifting, moved, last = _drifting(before, latest, near), before + latest, here
        self._moving_until = self._number
        while drifting.any():
            pair = list(islice(later, 2))
            self._moving_until += 2
            if len(pair) < 2 or np.abs(pair[1] - here).max() > near:
                return False
            before, moved, last = moved, _moves(last, pair[0]) + _moves(*pair), pair[1]
            drifting &= _drifting(before, moved, near)
        return True

    def tie_margins(self) -> float | Floats:
        """How far apart two beliefs of a node can be and still be heading for a tie.

        A gap closes from both sides, and a further factor of two covers the error in the rate.
        """
        if not self.settled:
            return TIE
        rate = min(max(self.change / (self._last_change or np.inf), 0.5), 0.99)
        margins: Floats = TIE + 4 * rate / (1 - rate) * np.abs(self._recent[-1] - self._recent[-2]).max(axis=1)
        return margins


def _moves(before: Floats, after: Floats) -> Floats:
    moves: Floats = np.abs(after - before) @ np.full(after.shape[1], 0.5)
    return moves


def _drifting(before: Floats, moved: Floats, near: float) -> Bools:
    return (moved > _ROUNDING) & (moved * moved > near * (before - moved))


class _Cycles:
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
