"""Seeded graphs of any size to measure on."""

import numpy as np
from scipy.sparse import coo_array

import beliefscope as bs
from beliefscope.core.arrays import Ints


def from_edges(sources: Ints, targets: Ints, truth: Ints, known: float) -> bs.Graph:
    """An undirected, unweighted graph with a share of its classes known."""
    ends = np.concatenate([sources, targets]), np.concatenate([targets, sources])
    links = coo_array((np.ones(len(ends[0])), ends), shape=(len(truth), len(truth))).tocsr()
    links.data[:] = 1.0
    return bs.from_arrays(links, truth).with_known(known)


def power_law(size: int, classes: int = 2, known: float = 0.1, seed: int = 0) -> bs.Graph:
    """Mean degree 10 and a degree exponent of 3. Four edges in five are drawn within a class."""
    random = np.random.default_rng(seed)
    sources, targets = (size * random.random((2, 5 * size)) ** 2).astype(np.int32)
    alike = random.random(len(sources)) < 0.8
    targets[alike] += (sources[alike] - targets[alike]) % classes
    shuffled = random.permutation(size).astype(np.int32)
    truth = np.empty(size, dtype=np.int64)
    truth[shuffled] = np.arange(size) % classes
    return from_edges(shuffled[sources], shuffled[targets % size], truth, known)


def shapes(size: int, classes: int = 2, known: float = 0.001) -> dict[str, bs.Graph]:
    """The graphs that are hardest on one algorithm or another."""
    nodes, side = np.arange(size), int(size**0.5)
    truth = nodes * classes // size
    across, down = nodes[:-1][nodes[1:] % side > 0], nodes[:-side]
    inner = nodes[nodes % 5 > 0]
    parents = inner - 1 - np.random.default_rng(0).integers(inner % 5)
    return {
        "path": from_edges(nodes[:-1], nodes[1:], truth, known),
        "grid": from_edges(np.append(across, down), np.append(across + 1, down + side), truth, known),
        "star": from_edges(np.zeros(size - 1, dtype=np.int64), nodes[1:], truth, known),
        "small components": from_edges(inner, parents, truth, 0.1),
    }
