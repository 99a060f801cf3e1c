"""`node.random`. Each node has a generator of its own in each iteration, so a replay draws the same numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from beliefscope.core.arrays import Floats, Ints

type States = NDArray[np.uint64]


def states(seed: int, iteration: int, size: int) -> States:
    """The four words from which each node's generator starts."""
    return np.random.default_rng([seed, iteration, 1]).integers(2**64, size=(size, 4), dtype=np.uint64)


def generator(state: States) -> np.random.Generator:
    bits: Any = np.random.SFC64(0)
    bits.state = {"bit_generator": "SFC64", "state": {"state": state}, "has_uint32": 0, "uinteger": 0}
    return np.random.Generator(bits)


class FirstDraws:
    """The first draw of many nodes' generators, for a block. SFC64 begins with the sum of three of its words."""

    def __init__(self, states: States) -> None:
        self._uniform: Floats = ((states[:, [0]] + states[:, [1]] + states[:, [3]]) >> np.uint64(11)) / 2.0**53

    def random(self) -> Floats:
        return self._uniform

    def choice(self, count: int, p: Floats) -> Ints:
        edges = np.cumsum(p, axis=1)
        chosen: Ints = np.count_nonzero(edges / edges[:, -1:] <= self._uniform, axis=1)
        return chosen
