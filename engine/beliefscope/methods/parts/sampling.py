"""Which of `gibbs`'s draws count, and how far their shares may be from the truth."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.errors import InputError
from beliefscope.core.method import Findings
from beliefscope.core.options import DEFAULT_CAP, Option
from beliefscope.core.trace import Trace

BURN_IN = Option(
    "burn_in", "Burn-in", "int", None, "How many of the first iterations are left out of the tally.",
    high=100_000, unset="a tenth of the iterations", advanced=True,
)  # fmt: skip

_BATCHES = 10


def burn_in(settings: Mapping[str, Any], notes: list[str]) -> int:
    """The number of iterations before the tally starts."""
    given, cap = settings["burn_in"], settings["max_iterations"]
    cap = DEFAULT_CAP if cap is None else cap
    if given and given >= cap > 0:
        raise InputError(f"A burn-in of {given:,} leaves none of the {cap:,} iterations to count. Run more iterations.")
    if settings["schedule"] == "simultaneous":
        notes.append(
            "Neighbours that draw simultaneously do not sample the network, so the shares may miss its marginals."
        )
    return int(cap // 10 if given is None else given)


def running_means(trial: Iterator[Floats], burn_in: int) -> Iterator[Floats]:
    """The beliefs as if the burn-in were counted, to watch for a flood."""
    early = np.zeros(1)
    for number, beliefs in enumerate(islice(trial, DEFAULT_CAP), start=1):
        early = beliefs if number <= burn_in else early
        yield beliefs + (early - beliefs) * min(burn_in / number, 1)


def sampling_error(trace: Trace, burn_in: int) -> Findings:
    """Each belief's standard error. One draw is much like the last, so it comes from the spread of ten long batches."""
    draws, unknown = trace.iterations - burn_in, ~trace.graph.known
    if draws < _BATCHES or not unknown.any():
        return Findings({"error": None}, ["There are too few draws to estimate the error."] if unknown.any() else [])
    ends = np.linspace(0, draws, _BATCHES + 1).astype(int).tolist()
    tallies = np.array([end * trace.beliefs(burn_in + end) for end in ends])
    shares = np.diff(tallies, axis=0) / np.diff(ends)[:, None, None]
    error = shares.std(axis=0, ddof=1) / np.sqrt(_BATCHES)
    worst = error[unknown].max(axis=1)
    note = (
        f"Each belief is the share of {draws:,} draws, after a burn-in of {burn_in:,}. Its standard error is about "
        f"{worst.mean():.2g}, and at most {worst.max():.2g}, unless the labels are stuck."
    )
    if stuck := np.count_nonzero(trace.beliefs()[unknown].max(axis=1) == 1):
        note += f" {stuck:,} of the {len(worst):,} unknown nodes drew one class every time."
    return Findings({"error": error}, [note], f"Standard error: at most {worst.max():.2g}, unless it is stuck.")
