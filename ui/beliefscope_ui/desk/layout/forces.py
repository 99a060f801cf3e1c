"""Force layouts: edges pull, and all nodes repel. In a big component the repulsion is summed on a grid by FFT."""

import numpy as np
from numpy import fft

from beliefscope.core.arrays import Floats, Sparse
from beliefscope_ui.desk.layout.nearness import Points
from beliefscope_ui.desk.layout.shaping import scatter

_CELLS = 96
_ROUNDS = 240
_GATHERING_ROUNDS = 80
_PULLS = 300_000_000  # over all rounds: a graph with very many edges gets fewer rounds
_MOMENTUM = 0.85
_GRAVITY = 0.03  # keeps loosely tied clusters from drifting off
_SLACK = 0.2  # an edge longer than this pulls no harder, so that clusters can part


def settled(links: Sparse, start: Points) -> Points:
    """Where the nodes of one component come to rest. The layout has a radius near 1 while it moves."""
    size, degree = len(start), np.diff(links.indptr)
    mass = degree.astype(np.float32)
    points = (start / _radius(start)).astype(np.complex64)
    speed = np.zeros_like(points)
    repulsion = _Repulsion(degree / degree.sum())
    rounds = int(np.clip(_PULLS // links.nnz, _ROUNDS // 4, _ROUNDS))
    for number in range(rounds):
        along = points.take(links.indices) - points.repeat(degree)
        along *= 1 / np.sqrt(1 + np.square(np.abs(along) / _SLACK))
        pull = np.add.reduceat(along, links.indptr[:-1]) / mass - _GRAVITY * points
        push = repulsion.at(points)
        # Repulsion is just as strong as keeps the layout's size, whatever the graph.
        push *= -(mass * (pull * points.conj()).real).sum() / (mass * (push * points.conj()).real).sum()
        speed *= _MOMENTUM
        speed += min(1, 4 * (1 - number / rounds)) * (pull + push)
        points += speed
        points -= points.mean()
        points /= _radius(points)
    parted = points + 0.004 * scatter(start.shape)[::-1]  # nodes that share a cell do not repel
    scaled: Points = parted * 0.7 * np.sqrt(size)
    return scaled


def gathered(links: Sparse, start: Points) -> Points:
    """A few hundred nodes drawn into their clusters: an edge pulls by the root of its length, and every pair repels."""
    joined = links.toarray().astype(np.float32)
    mass = joined.sum(axis=1) + 1
    points = ((start - start.mean()) / _radius(start - start.mean())).astype(np.complex64)
    speed = np.zeros_like(points)
    for number in range(_GATHERING_ROUNDS):
        apart = points[:, None] - points
        lengths = np.abs(apart) + 1e-3
        pull = -(apart * (joined / np.sqrt(lengths))).sum(axis=1)
        push = mass * (apart * (mass / np.square(lengths))).sum(axis=1)
        push *= -(pull * points.conj()).real.sum() / (push * points.conj()).real.sum()
        speed = 0.8 * speed + 0.15 * min(1, 3 * (1 - number / _GATHERING_ROUNDS)) * (pull + push) / mass
        points += speed - speed.mean()
        points /= _radius(points)
    scaled: Points = points.astype(complex) * 0.7 * np.sqrt(len(points))
    return scaled


def _radius(points: Points) -> float:
    return float(np.sqrt(np.mean(np.square(np.abs(points)))))


class _Repulsion:
    """The sum over all nodes of mass / distance, as a convolution on a grid."""

    def __init__(self, mass: Floats) -> None:
        self._mass = mass
        self._random = np.random.default_rng(0)
        offsets = fft.fftfreq(2 * _CELLS, 1 / (2 * _CELLS))
        apart = offsets[:, None] + 1j * offsets
        self._kernel = fft.fft2((apart / (np.square(np.abs(apart)) + 0.5)).astype(np.complex64))

    def at(self, points: Points) -> Points:
        """The grid turns and shifts at random, so that its cells leave no mark on the picture."""
        turn = complex(np.exp(2j * np.pi * self._random.random()))
        cells = points * (turn * (_CELLS / 2 - 2) / float(np.abs(points).max()))
        cells += complex(*(_CELLS / 2 + self._random.random(2)))
        cell = cells.real.astype(np.intp) * (2 * _CELLS) + cells.imag.astype(np.intp)
        density = np.bincount(cell, self._mass, 4 * _CELLS**2).astype(np.float32).reshape(2 * _CELLS, -1)
        field: Points = fft.ifft2(fft.fft2(density) * self._kernel).take(cell) / turn
        return field
