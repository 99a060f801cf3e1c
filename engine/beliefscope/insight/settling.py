"""How fast a run settles.

An iteration of averaging multiplies the error by a matrix. Split the steps among unknown nodes into E, those to a node
that has already had its turn, and L, the rest: the matrix is (I - E)⁻¹ L, and the rate is its spectral radius.
"""

from dataclasses import dataclass

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Sparse, csr_array, row_of_entry
from beliefscope.core.explanation import number
from beliefscope.core.options import SCHEDULE
from beliefscope.core.schedule import Schedule
from beliefscope.core.trace import Trace
from beliefscope.insight.factors import Solver, factored
from beliefscope.insight.reruns import runner
from beliefscope.insight.walk import Walk, averages
from beliefscope.insight.words import counted, listed

SCHEDULES = {
    "in-order": "in order",
    "random": "in a random order",
    "simultaneous": "simultaneously",
    "listed": "in the listed order",
}
MOST_ITERATIONS = 100
_UNSETTLED = {
    "sampled": "This method draws at random, so it never settles. Only the tally of its draws does, as they add up.",
    "finished": "This method stops after a set number of layers, so it has no need to settle.",
}
_DENSE = 200  # nodes up to which every eigenvalue is found
_BASIS, _RESTARTS = 30, 40


@dataclass(frozen=True)
class Course:
    """How a run goes under one schedule."""

    schedule: str
    iterations: int
    errors: list[float]
    """After each iteration. For averaging, from 0: the largest distance of a belief from its limit. For any other
    method, from 1: the largest change in a belief."""
    rate: float | None
    outcome: str


@dataclass(frozen=True)
class Settling:
    courses: list[Course]
    """The run's own schedule comes first."""
    sentence: str
    meaning: str


def rate(trace: Trace) -> float | None:
    """What an iteration multiplies the error by, in the long run. None unless one matrix does so every time.

    >>> import beliefscope as bs
    >>> round(rate(bs.run(bs.sample("lecture"))), 4)
    0.1932
    """
    return _rate(Walk(trace), trace.schedule) if averages(trace) and not trace.settings["carry"] else None


def settling(trace: Trace) -> Settling:
    """The first iterations under each schedule, and what they show."""
    if not trace.method.iterates or not len(trace.schedule):
        return Settling([], "This run needs no iteration, so there is nothing to settle.", "")
    if trace.status in _UNSETTLED or "schedule" not in trace.settings:
        return Settling([], _UNSETTLED.get(trace.status, "This method has no schedule to compare."), "")
    own = trace.settings["schedule"]
    walk = Walk(trace) if averages(trace) else None
    courses = [_course(trace, walk, choice) for choice in [own, *(c for c in SCHEDULE.choices if c != own)]]
    if rates := [f"by {_digits(c.rate)} {SCHEDULES[c.schedule]}" for c in courses if c.rate is not None]:
        sentence = f"In the long run, each iteration multiplies the error {listed(rates)}."
    else:
        sentence = " ".join(f"{SCHEDULES[c.schedule].capitalize()}, it {c.outcome}." for c in courses)
    meaning = "The error is the largest change of a belief in an iteration."
    if walk:
        meaning = "The error is the largest distance of a belief from its limit."
    if rates:
        meaning += " The rate is the spectral radius of the iteration's matrix. A random order has no one matrix."
    return Settling(courses, sentence, meaning)


def _course(trace: Trace, walk: Walk | None, choice: str | list[str]) -> Course:
    run = runner(trace, trace.graph, schedule=choice, max_iterations=MOST_ITERATIONS)
    errors, against = [], walk.limit if walk else None
    for iteration in run:
        if against is not None:
            errors.append(float(np.abs(iteration.beliefs - against).max()))
        against = walk.limit if walk else iteration.beliefs.copy()
    outcome = {
        "converged": f"settles in {counted(iteration.number, 'iteration')}",
        "cycling": f"cycles with period {iteration.period}",
    }.get(str(iteration.status), f"is still moving after {iteration.number} iterations")
    predicted = _rate(walk, run.schedule) if walk and not trace.settings["carry"] else None
    return Course(choice if isinstance(choice, str) else "listed", iteration.number, errors, predicted, outcome)


def _digits(rate: float) -> str:
    """Two decimals, and more where it would otherwise pass for 1."""
    return number(rate, 2 if rate < 0.9 else int(2 - np.log10(max(1 - rate, 1e-10))))


def _rate(walk: Walk, schedule: Schedule) -> float | None:
    if schedule.random:
        return None
    order = schedule.order(1)
    order = order[walk.moving[order]]  # a node that nothing reaches starts at its limit, and stays
    among = walk.steps[order][:, order]
    fresh = (among.indices < row_of_entry(among)) & (not schedule.simultaneous)
    earlier, later = _only(among, fresh), _only(among, ~fresh)
    if not _has_loop(among):
        return 0.0
    if len(order) <= _DENSE:
        matrix = np.linalg.solve(np.eye(len(order)) - earlier.toarray(), later.toarray())
        return float(np.abs(np.linalg.eigvals(matrix)).max())
    if solve := factored(among):  # (I - E - L)⁻¹ L has r / (1 - r) for each eigenvalue r, which sets slow ones apart
        odds = _perron_root(lambda error: solve(later @ error), len(order))
        return None if odds is None else odds / (1 + odds)
    from scipy.sparse import eye_array
    from scipy.sparse.linalg import splu

    sweep = splu((eye_array(len(order)) - earlier).tocsc(), "NATURAL", diag_pivot_thresh=0, relax=1, panel_size=1)
    return _perron_root(lambda error: sweep.solve(later @ error), len(order))


def _only(matrix: Sparse, kept: Bools) -> Sparse:
    return csr_array((matrix.data[kept], (row_of_entry(matrix)[kept], matrix.indices[kept])), matrix.shape)


def _has_loop(links: Sparse) -> bool:
    """Whether a walk can go on for ever. If not, the error is exactly 0 after some iterations."""
    alive = np.ones(links.shape[0], dtype=bool)
    while not np.array_equal(alive, alive := links @ alive.astype(float) > 0):
        pass
    return bool(alive.any())


def _perron_root(times: Solver, size: int) -> float | None:
    """The largest eigenvalue of a matrix with no negative entry, by Arnoldi's method. None if that stalls."""
    vector: Floats = np.ones(size)
    for _ in range(_RESTARTS):
        basis, small = np.zeros((_BASIS + 1, size)), np.zeros((_BASIS + 1, _BASIS))
        basis[0] = vector / np.linalg.norm(vector)
        for count in range(1, _BASIS + 1):
            image = times(basis[count - 1])
            for _ in range(2):  # the second time removes the first's rounding
                parts = basis[:count] @ image
                image -= parts @ basis[:count]
                small[:count, count - 1] += parts
            small[count, count - 1] = rest = np.linalg.norm(image)
            values, vectors = np.linalg.eig(small[:count, :count])
            top = values.real.argmax()
            if abs(rest * vectors[-1, top]) <= 1e-9 * abs(values[top]):
                return float(values[top].real)
            basis[count] = image / rest
        vector = vectors[:, top].real @ basis[:-1]
    return None
