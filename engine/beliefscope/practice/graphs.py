"""Random graphs that are small enough to work by hand and drawn with no edges crossing."""

from random import Random

import numpy as np

from beliefscope.core.build import from_arrays
from beliefscope.core.graph import Graph
from beliefscope.core.sparse import components, csr_array

_PLACES = np.array([[0, 20], [130, 0], [260, 20], [0, 130], [130, 150], [260, 130]], dtype=float)
_SIDES = ((0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5))
_DIAGONALS = (((0, 4), (1, 3)), ((1, 5), (2, 4)))
_STAR = np.array(
    [[130, 75], *([x, y] for y in (0, 75, 150) for x in (0, 130, 260) if (x, y) != (130, 75))], dtype=float
)


def small_graph(rng: Random, unknown: int, heaviest: int = 1, directed: bool = False) -> Graph:
    """Connected, with nodes 1 to 6 in random places, and known nodes of both classes.

    It draws only on `rng.random`, whose sequence Python keeps, so a problem's number always means that problem.
    """

    def shuffled(items: list[int]) -> list[int]:
        return sorted(items, key=lambda _: rng.random())

    row_at, links = shuffled(list(range(6))), np.zeros((6, 6))
    while not links.any() or components(csr_array(links)).any():
        links[:] = 0
        for pair in (*_SIDES, *(either[rng.random() < 0.5] for either in _DIAGONALS)):
            if rng.random() < 0.82:
                one, other = (row_at[place] for place in shuffled(list(pair)))
                links[one, other] = 1 + int(heaviest * rng.random())
    labels = shuffled([0, 1, *(int(rng.random() < 0.5) for _ in range(4 - unknown)), *[-1] * unknown])
    graph = from_arrays(links if directed else links + links.T, labels, classes=("green", "red"))
    return graph.replace(ids=tuple("123456"), positions=_PLACES[np.argsort(row_at)])


def star(rng: Random) -> Graph:
    """An unknown node with six to eight known neighbours, each with an arc to it or from it."""
    size, inward, greens = 7 + int(3 * rng.random()), 0.2 + 0.6 * rng.random(), 0.2 + 0.6 * rng.random()
    links = np.zeros((size, size))
    for row in range(1, size):
        links[(row, 0) if rng.random() < inward else (0, row)] = 1
    labels = [-1, 0, 1, *(int(rng.random() > greens) for _ in range(size - 3))]
    graph = from_arrays(links, labels, classes=("green", "red"))
    places = sorted(range(1, 9), key=lambda _: rng.random())[: size - 1]
    return graph.replace(ids=tuple("123456789"[:size]), positions=_STAR[[0, *places]])
