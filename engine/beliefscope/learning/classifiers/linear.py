"""A linear classifier: each class scores its inputs, and the scores give the belief."""

from dataclasses import dataclass

import numpy as np

from beliefscope.core.arrays import Floats, Ints, Sparse
from beliefscope.core.predictions import TIE

type Table = "Sparse | Floats"
"""Nodes x inputs."""


@dataclass(frozen=True)
class Linear:
    """score = bias + inputs · weights, for each class."""

    weights: Floats
    """Inputs x classes."""
    bias: Floats
    hard: bool = False
    """Whether the highest score takes all the belief. Otherwise the belief is the scores' softmax."""

    def scores(self, inputs: Table) -> Floats:
        scores: Floats = inputs @ self.weights + self.bias
        return scores

    def beliefs(self, inputs: Table) -> Floats:
        return self.from_scores(self.scores(inputs))

    def favouring(self, labels: Ints) -> Linear:
        """Make a class that is not in `labels` score below the others' mean: possible, but never best."""
        absent = np.bincount(labels, minlength=len(self.bias)) == 0
        if absent.all() or not absent.any():
            return self
        table = np.vstack([self.weights, self.bias])
        table[:, absent] = table[:, ~absent].mean(axis=1, keepdims=True)
        return Linear(table[:-1], table[-1] - absent * np.log(len(labels) + 1))

    def from_scores(self, scores: Floats) -> Floats:
        behind = scores - scores.max(axis=1, keepdims=True)
        shares = behind > -TIE if self.hard else np.exp(behind)
        beliefs: Floats = shares / shares.sum(axis=1, keepdims=True)
        return beliefs
