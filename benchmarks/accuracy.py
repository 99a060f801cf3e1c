"""Accuracy on Cora, CiteSeer and WebKB Wisconsin with default settings: the mean of seeds 0 to 9.

    python -m benchmarks.accuracy [--cora FILE] [--citeseer FILE] [--wisconsin FILE FILE] [--seeds FIRST LAST]
        [--methods NAME ...] [--known SHARE]

A graph whose files are not given is the sample of that name, which downloads on first use.
"""

import argparse
from collections.abc import Mapping, Sequence

import numpy as np

import beliefscope as bs
from benchmarks.report import figure

METHODS = tuple(name for name in bs.methods.available() if name != "exact")
SHARES = {"cora": (0.9, 0.1), "citeseer": (0.9, 0.1), "wisconsin": (0.2,)}

_FLOORS = {  # for Cora, then CiteSeer
    ("iterative", 0.9): (86, 74),
    ("iterative", 0.1): (78, 69.5),
    ("mean-field", 0.9): (87, 75.5),
    ("mean-field", 0.1): (80, 71),
    ("loopy-bp", 0.9): (87, 75.5),
    ("loopy-bp", 0.1): (80, 71),
    ("correct-smooth", 0.1): (78, 72),
    ("convolution", 0.1): (83, 72),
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
    if method in ("features", "relational", "spreading"):
        return None
    if name == "wisconsin":
        return round(features_alone - _HARM, 2)
    return _FLOORS.get((method, known), (None, None))[name == "citeseer"]


def main(
    files: Mapping[str, Sequence[str]] | None = None,
    seeds: range = range(10),
    methods: Sequence[str] = METHODS,
    only: float | None = None,
) -> None:
    for name, shares in SHARES.items():
        graph = load(name, (files or {}).get(name, ()))
        if graph is None:
            continue
        for known in (share for share in shares if only in (None, share)):
            means: dict[str, float] = {}
            for method in dict.fromkeys(["features", *methods]):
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
    parser.add_argument("--methods", nargs="+", default=METHODS, choices=METHODS, metavar="NAME")
    parser.add_argument("--known", type=float, metavar="SHARE")
    given = parser.parse_args()
    main(vars(given), range(given.seeds[0], given.seeds[1] + 1), given.methods, given.known)
