"""Accuracy on Cora, CiteSeer and WebKB Wisconsin with default settings: the mean of seeds 0 to 9.

    python -m benchmarks.accuracy [--cora FILE] [--citeseer FILE] [--wisconsin FILE FILE] [--seeds FIRST LAST]

A graph whose files are not given is the sample of that name, which downloads on first use.
"""

import argparse
from collections.abc import Mapping, Sequence

import numpy as np

import beliefscope as bs
from benchmarks.report import figure

METHODS = ("features", "relational", "iterative", "ica", "mean-field", "loopy-bp")
SHARES = {"cora": (0.9, 0.1), "citeseer": (0.9, 0.1), "wisconsin": (0.2,)}

_FLOORS = {  # for iterative, then for mean-field and loopy-bp
    ("cora", 0.9): (86, 87),
    ("citeseer", 0.9): (74, 75.5),
    ("cora", 0.1): (78, 80),
    ("citeseer", 0.1): (69.5, 71),
}
_HARM = 2
"""Where links join different classes, a method that learns may fall this many points under the features."""


def load(name: str, files: Sequence[str]) -> bs.Graph | None:
    """The graph in these files, else the sample. If neither can be had, says why and gives None."""
    try:
        return bs.read(*files) if files else bs.sample(name)
    except bs.InputError as error:
        print(f"  {name} is skipped: {error}")
        return None


def floor(name: str, known: float, method: str, features_alone: float) -> float | None:
    """The least accuracy that is acceptable, in per cent."""
    if method in ("features", "relational"):
        return None
    if name == "wisconsin":
        return round(features_alone - _HARM, 2)
    return None if method == "ica" else _FLOORS[name, known][method != "iterative"]


def main(files: Mapping[str, Sequence[str]] | None = None, seeds: range = range(10)) -> None:
    for name, shares in SHARES.items():
        graph = load(name, (files or {}).get(name, ()))
        if graph is None:
            continue
        for known in shares:
            means: dict[str, float] = {}
            for method in METHODS:
                traces = (bs.run(graph.with_known(known, seed), method) for seed in seeds)
                percent, seconds = np.transpose([(100 * (t.accuracy or 0), t.seconds) for t in traces])
                means[method] = percent.mean()
                figure(
                    f"{name}, {known:.0%} known, {method}",
                    means[method],
                    "%",
                    at_least=floor(name, known, method, means["features"]),
                    detail=f"{means[method]:.2f} ± {percent.std(ddof=1) / len(seeds) ** 0.5:.2f}, "
                    f"slowest run {seconds.max():.2f} s",
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    for option in SHARES:
        parser.add_argument(f"--{option}", nargs="+", default=(), metavar="FILE")
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 9), metavar=("FIRST", "LAST"))
    given = parser.parse_args()
    main(vars(given), range(given.seeds[0], given.seeds[1] + 1))
