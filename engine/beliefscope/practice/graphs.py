"""Random graphs of six nodes, small enough to work by hand and drawn with no edges crossing."""

from random import Random

import numpy as np

from beliefscope.core.build import from_arrays
from beliefscope.core.graph import Graph
from beliefscope.core.sparse import components, csr_array

_PLACES = np.array([[0, 20], [130, 0], [260, 20], [0, 130], [130, 150], [260, 130]], dtype=float)
_SIDES = ((0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5))
_DIAGONALS = (((0, 4), (1, 3)), ((1, 5), (2, 4)))


def small_graph(rng: Random, unknown: int, weighted: bool = False, directed: bool = False) -> Graph:
    """Connected, with nodes 1 to 6 in random places, and known nodes of both classes.

    It draws only on `rng.random`, whose sequence Python keeps, so a problem's number always means that problem.
    """

    def shuffled(items: list[int]) -> list[int]:
        return sorted(items, key=lambda _: rng.random())

    row_at, links = shuffled(list(range(6))), np.zeros((6, 6))
    while components(csr_array(links)).any():
        links[:] = 0
        for pair in (*_SIDES, *(either[rng.random() < 0.5] for either in _DIAGONALS)):
            if rng.random() < 0.82:
                one, other = (row_at[place] for place in shuffled(list(pair)))
                links[one, other] = 1 + int(3 * rng.random()) * weighted
    labels = shuffled([0, 1, *(int(rng.random() < 0.5) for _ in range(4 - unknown)), *[-1] * unknown])
    graph = from_arrays(links if directed else links + links.T, labels, classes=("green", "red"))
    return graph.replace(ids=tuple("123456"), positions=_PLACES[np.argsort(row_at)])
