"""Default runs on graphs where one class can flood the rest, against the plainer method that each must not fall behind.

    python -m benchmarks.floods [--email FILE FILE] [--seeds FIRST LAST] [--graphs NAME ...] [--methods NAME ...]

A method's mean may be 2 points behind `relational`, or behind `features` on a graph that has features.
The graphs of `UNSEEN` played no part in choosing the defaults.
"""

import argparse
from collections.abc import Callable, Mapping, Sequence

import networkx as nx
import numpy as np
from numpy.typing import ArrayLike

import beliefscope as bs
from beliefscope.methods.comparison import taken_by
from benchmarks.report import figure

type Family = Callable[[int], bs.Graph]

LEARNERS = ("iterative", "ica", "mean-field", "loopy-bp", "max-product", "gibbs")
BEHIND, FAR_BEHIND = 2, 15
"""How many points a mean, and any one seed, may lose."""


def labelled(network: nx.Graph[int], label: str, known: float, seed: int) -> bs.Graph:
    return bs.from_networkx(network, label=label).with_known(known, seed)


def blocks(sizes: Sequence[int], chances: ArrayLike, known: float, seed: int, hint: float | None = None) -> bs.Graph:
    """Classes of these sizes, linked with these chances. With `hint`, each has a feature of that size, in noise."""
    rng, truth = np.random.default_rng(seed), np.arange(len(sizes)).repeat(sizes)
    links = np.triu(rng.random((len(truth), len(truth))) < np.asarray(chances)[truth][:, truth], 1)
    features = None if hint is None else hint * np.eye(len(sizes))[truth] + rng.normal(size=(len(truth), len(sizes)))
    return bs.from_arrays(links + links.T, truth, features).with_known(known, seed)


def planted(inside: Sequence[float], between: float) -> ArrayLike:
    return np.where(np.eye(len(inside)), inside, between)


def _regions(seed: int) -> bs.Graph:
    """Points in a square, linked if they are near, with a class for each quarter."""
    network = nx.random_geometric_graph(500, 0.08, seed=seed)
    for _, attributes in network.nodes(data=True):
        x, y = attributes.pop("pos")
        attributes["quarter"] = int(2 * x) + 2 * int(2 * y)
    return labelled(network, "quarter", 0.04, seed)


def _ring(seed: int) -> bs.Graph:
    """A small world: a ring with a tenth of its links rewired, and a class for each third."""
    network = nx.watts_strogatz_graph(450, 6, 0.1, seed)
    nx.set_node_attributes(network, {node: node // 150 for node in network}, "third")
    return labelled(network, "third", 0.06, seed)


def _hubs(seed: int) -> bs.Graph:
    """Three classes, with degrees that follow a power law, and a fifth of the links between classes."""
    rng, truth = np.random.default_rng(seed), np.arange(3).repeat([350, 250, 100])
    pull = rng.pareto(2, len(truth)) + 1
    chances = np.outer(pull, pull) * np.where(truth[:, None] == truth, 1.6 / np.bincount(truth)[truth], 0.0009)
    links = np.triu(rng.random(chances.shape) < chances, 1)
    return bs.from_arrays(links + links.T, truth).with_known(0.05, seed)


TUNED: dict[str, Family] = {
    "three-blocks": lambda seed: labelled(nx.planted_partition_graph(3, 200, 0.04, 0.005, seed), "block", 0.05, seed),
    "two-blocks": lambda seed: labelled(nx.planted_partition_graph(2, 300, 0.017, 0.003, seed), "block", 0.05, seed),
    "karate": lambda seed: bs.sample("karate").with_known(0.1, seed),
    "weighted-karate": lambda seed: labelled(nx.karate_club_graph(), "club", 0.1, seed),
    "uneven": lambda seed: blocks([400, 120, 60], planted([0.02, 0.06, 0.12], 0.004), 0.1, seed),
    "weak-features": lambda seed: blocks([700, 200, 100], planted([0.008, 0.025, 0.05], 0.002), 0.1, seed, 0.5),
    "regions": _regions,
    "uneven-opposites": lambda seed: blocks([400, 100], planted([0.002, 0.004], 0.04), 0.06, seed),
}
UNSEEN: dict[str, Family] = {
    "eight-blocks": lambda seed: blocks([60] * 8, planted([0.12] * 8, 0.008), 0.08, seed),
    "dense": lambda seed: blocks([200, 100], planted([0.2, 0.25], 0.12), 0.1, seed),
    "hubs": _hubs,
    "ring": _ring,
    "three-apart": lambda seed: blocks([300, 200, 100], planted([0.002] * 3, 0.035), 0.08, seed),
    "two-pairs": lambda seed: blocks([120] * 4, np.eye(4)[[1, 0, 3, 2]] * 0.06 + 0.003, 0.15, seed),
    "fair-features": lambda seed: blocks([480, 120], planted([0.015, 0.04], 0.005), 0.08, seed, 1.2),
    "opposite-features": lambda seed: blocks([250, 150, 100], planted([0.003] * 3, 0.02), 0.1, seed, 1.0),
}


def accuracies(family: Family, methods: Sequence[str], seeds: range) -> dict[str, np.ndarray]:
    """Each seed's accuracy in per cent: first of the baseline, then of those methods that can run."""
    graphs = list(map(family, seeds))
    if graphs[0].features is None:
        names = ["relational", *(name for name in methods if name != "convolution")]
    else:
        names = ["features", *(name for name in methods if taken_by(name, {"classifier": None, "layers": None}))]
    return {name: np.array([100 * (bs.run(graph, name).accuracy or 0) for graph in graphs]) for name in names}


def main(
    families: Mapping[str, Family] = TUNED | UNSEEN,
    methods: Sequence[str] = (*LEARNERS, "spreading", "correct-smooth", "convolution"),
    seeds: range = range(20),
) -> None:
    for graph, family in families.items():
        (baseline, plain), *others = accuracies(family, methods, seeds).items()
        figure(f"{graph}, {baseline}", plain.mean(), "%")
        for name, percent in others:
            detail = f"{percent.mean():.1f}; the worst seed is {(percent - plain).min():+.0f} on {baseline}"
            figure(f"{graph}, {name}", percent.mean(), "%", at_least=round(plain.mean() - BEHIND, 1), detail=detail)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.floods", description=__doc__)
    parser.add_argument("--email", nargs=2, metavar="FILE", help="SNAP's email-Eu-core: its edges and departments")
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 19), metavar=("FIRST", "LAST"))
    parser.add_argument("--graphs", nargs="+", choices=[*TUNED, *UNSEEN, "email"])
    parser.add_argument("--methods", nargs="+", default=(*LEARNERS, "spreading", "correct-smooth", "convolution"))
    given = parser.parse_args()
    every = (
        TUNED | UNSEEN | ({"email": lambda seed: bs.read(*given.email).with_known(0.2, seed)} if given.email else {})
    )
    chosen = {name: family for name, family in every.items() if name in (given.graphs or every)}
    main(chosen, given.methods, range(given.seeds[0], given.seeds[1] + 1))
