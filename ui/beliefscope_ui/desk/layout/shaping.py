"""Finishing one component's picture, so that it fills a pane and no node hides another."""

import numpy as np

from beliefscope_ui.desk.layout.nearness import Points, close_pairs

PANE = 4 / 3
"""The width of the pane, over its height."""


def scatter(shape: tuple[int, ...]) -> Points:
    """Random points about 0, the same each time."""
    return np.random.default_rng(0).standard_normal((*shape, 2)).view(complex)[..., 0]


def shaken(points: Points) -> Points:
    """Each point moved a little, to part twins such as a hub's leaves."""
    moved: Points = points + 0.3 * scatter(points.shape)
    return moved


def levelled(points: Points) -> Points:
    """Centred, and turned to fit the pane best, with the first node on the left."""
    points = points - points.mean()
    points = points * np.exp(-0.5j * np.angle(np.square(points).sum()))
    if np.ptp(points.imag) > np.ptp(points.real) / 2:
        turns = np.exp(1j * np.pi * np.arange(60) / 60)
        turned = np.outer(turns, points[:: 1 + len(points) // 5000])
        points = points * turns[np.argmin(np.ptp(turned.real, axis=1) * np.ptp(turned.imag, axis=1))]
        points = points * 1j if np.ptp(points.imag) > np.ptp(points.real) else points
    facing: Points = -points if points[0].real > 0 else points
    return facing


def is_strip(points: Points) -> bool:
    """Whether a levelled picture is so long and thin that its nodes would be specks."""
    return len(points) > 14 and bool(np.ptp(points.real) > 12 * max(float(np.ptp(points.imag)), 1))


def is_crowded(points: Points) -> bool:
    """Whether many nodes lie on top of each other. The sketch of a mesh or a ring needs no more work."""
    return len(np.unique((2 * points).round())) < 0.9 * len(points)


def coiled(points: Points) -> Points:
    """A levelled strip wound into a spiral of at most about 20 turns."""
    along = points.real - points.real.min()
    pitch = max(np.ptp(points.imag) + 1.9, along.max() / 1200)
    angle = np.sqrt(4 * np.pi * along / pitch + (1.5 * np.pi) ** 2)
    wound = (pitch * angle / (2 * np.pi) + points.imag) * np.exp(1j * angle)
    return widened(wound / max(1, along.max() / len(points) ** 0.5 / 60))


def widened(points: Points) -> Points:
    """Stretched toward the pane's shape, though never so far as to distort."""
    width, height = np.ptp(points.real), np.ptp(points.imag)
    if height < 0.1 * width:
        return points
    stretch = np.clip(PANE * height / width, 1 / 1.6, PANE) ** 0.5
    widened: Points = points.real * stretch + 1j * points.imag / stretch
    return widened


def spread(points: Points) -> Points:
    """Crowded nodes pushed apart, to a gap that is a fair share of the picture's area, and then 1."""
    area = np.ptp(points.real) * np.ptp(points.imag)
    gap = max((0.62 if len(points) <= 400 else 0.35) * np.sqrt(area / len(points)), 0.7)
    points = points / gap + 1e-6 * scatter(points.shape)
    for _ in range(min(200, 60_000 // len(points))):
        near = close_pairs(points, 0.97)
        if not len(near):
            break
        apart = points[near[:, 0]] - points[near[:, 1]]
        push = 0.5 * apart * (1.02 / np.abs(apart) - 1)
        moves = np.zeros_like(points)
        np.add.at(moves, near, np.column_stack([push, -push]))
        points += moves / np.maximum(np.abs(moves), 1)
    return points
