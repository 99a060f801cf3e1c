"""The graphs on which `check` tries a rule."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from beliefscope.core.build import from_arrays
from beliefscope.core.explanation import number
from beliefscope.core.graph import Graph

_LECTURE_EDGES = "12 13 14 23 34 45 46 56 57 58 67 68 78 79"  # reading the sample would need the file readers
_CLASSES = ("green", "red", "blue")


class Trial(NamedTuple):
    graph: Graph
    settings: dict[str, Any]

    def described(self, settings: dict[str, Any]) -> list[str]:
        """All that it takes to work it by hand. `settings` are those that the method took."""
        graph = self.graph
        edges = [
            f"{graph.name(one)}–{graph.name(other)}" + f" (weight {number(weight)})" * (weight != 1)
            for one, other, weight in zip(*(part.tolist() for part in graph.edges()), strict=True)
        ]
        known = [f"{graph.name(row)} is {graph.classes[graph.truth[row]]}" for row in np.flatnonzero(graph.known)]
        lines = [
            f"Nodes 1 to {len(graph)}, with the classes {', '.join(graph.classes)}.",
            f"Edges: {', '.join(edges)}.",
            f"Known: {', '.join(known)}.",
        ]
        if "potential" in settings:
            lines.append(f"ψ = {settings['potential']}, to the power of an edge's weight.")
        if "priors" in settings and np.ptp(settings["priors"]):
            rows = np.flatnonzero(~graph.known)
            lines.append(f"Priors: {', '.join(f'{graph.name(row)} has {settings["priors"][row]}' for row in rows)}.")
        return lines


def lecture() -> Trial:
    links = np.zeros((9, 9))
    for one, other in map(tuple, _LECTURE_EDGES.split()):
        links[int(one) - 1, int(other) - 1] = 1
    return _trial(links, [1, 1, -1, -1, -1, 0, 0, -1, -1], [[0.8, 0.2], [0.2, 0.8]], np.full((9, 2), 0.5))


def seeded() -> Iterator[Trial]:
    """From 3 to 8 nodes. Each size starts plain, and adds priors, weights, a third class and an isolated node."""
    for size in range(3, 9):
        for extras in range(5):
            rng, count = np.random.default_rng([size, extras]), 2 + (extras >= 3)
            links = np.eye(size, k=1) + np.triu(rng.random((size, size)) < 0.4 * (size > 3), 2)
            links *= rng.integers(1, 4, links.shape) if extras >= 2 else 1
            links[:, -1] *= extras < 4
            labels = [0, *[-1] * (size - 1)]
            labels[size // 2 : size // 2 + (size > 4)] = [count - 1] * (size > 4)
            potential = [[0.8, 0.2], [0.2, 0.8]] if count == 2 else [[0.6, 0.3, 0.1], [0.3, 0.9, 0.2], [0.1, 0.2, 0.5]]
            tenths = 1 + rng.multinomial(10 - count, rng.dirichlet(np.ones(count)), size)
            yield _trial(links, labels, potential, tenths / 10 if extras else np.full((size, count), 1 / count))


def _trial(links: Any, labels: list[int], potential: list[list[float]], priors: Any) -> Trial:
    features = np.random.default_rng(len(links)).integers(3, size=(len(links), 2))
    graph = from_arrays(links + links.T, labels, features, classes=_CLASSES[: len(potential)])
    graph = graph.replace(ids=tuple(str(row + 1) for row in range(len(graph))))
    return Trial(graph, {"potential": potential, "priors": priors.tolist(), "max_iterations": 4})
