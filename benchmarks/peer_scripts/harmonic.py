"""The harmonic function by scikit-network and by graphlearning. Runs in the peers' environment.

Each gets the least work that brings its true error under 1e-6. Finding that amount is not timed.
"""

import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

laplace = import_module("graphlearning").ssl.laplace
Dirichlet = import_module("sknetwork.regression").Dirichlet

given = np.load(sys.argv[1])
labels, limit, repeats = given["labels"], given["limit"], int(given["repeats"])
links = csr_matrix((np.ones(len(given["indices"])), given["indices"], given["indptr"]), (len(labels),) * 2)
known, reached = np.flatnonzero(labels >= 0), given["reached"]


def error(beliefs: Any) -> float:
    """Over the nodes that a known node reaches: the peers give the others no defined belief."""
    return float(np.abs(beliefs - limit[:, : beliefs.shape[1]])[reached].max())


def timed(work: Callable[[], Any]) -> tuple[float, float]:
    began = time.perf_counter()
    beliefs = work()
    return time.perf_counter() - began, error(beliefs)


def sweeps_needed(column: int) -> int:
    """Dirichlet takes a number of sweeps and no tolerance, so its iteration is repeated to count them."""
    values = np.where(labels >= 0, labels == column, np.mean(labels[known] == column))
    share, wanted = (labels < 0) / np.maximum(np.diff(links.indptr), 1), limit[:, column].copy()
    fixed, sweeps = values * (labels >= 0), 0
    while np.abs(values - wanted)[reached].max() >= 1e-6:
        values, sweeps = links @ values * share + fixed, sweeps + 1
    return max(sweeps, 1)


def scikit_network() -> tuple[float, float]:
    """One run for each class but the last, which is what the others leave."""
    sweeps = [sweeps_needed(column) for column in range(limit.shape[1] - 1)]

    def work() -> Any:
        heats = (np.where(labels >= 0, labels == column, -1.0) for column in range(len(sweeps)))
        return np.transpose([Dirichlet(n).fit_predict(links, h) for n, h in zip(sweeps, heats, strict=True)])

    return min(timed(work) for _ in range(repeats))


def graphlearning() -> tuple[float, float]:
    """Its tolerance bounds the residual's length. The loosest that is enough is found to a factor of 2."""
    tolerance = 1e-3

    def work() -> Any:
        return laplace(links, tol=tolerance).fit(known, labels[known])

    while (found := timed(work))[1] >= 1e-6:
        tolerance *= min(0.5, 1e-6 / found[1])
    return min([found, *(timed(work) for _ in range(repeats - 1))])


np.savez(sys.argv[2], scikit_network=scikit_network(), graphlearning=graphlearning())
