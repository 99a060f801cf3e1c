"""phi1: each node's belief from its own features."""

from functools import cached_property
from typing import Any

import numpy as np

from beliefscope.arrays import Floats, Ints
from beliefscope.classifiers.training import FOLDS, folds, training_graph
from beliefscope.graph import Graph


class FeatureBeliefs:
    """phi1, trained and applied to every node of a graph."""

    def __init__(self, graph: Graph, source: Graph, seed: int) -> None:
        self.graph, self.source, self._seed = graph, source, seed
        self.notes: list[str] = []
        self.beliefs = self._fitted(np.flatnonzero(source.known))

    def _fitted(self, rows: Ints) -> Floats:
        graph, labels = self.graph, self.source.labels[rows]
        count = len(graph.classes)
        if graph.features is None or self.source.features is None:
            return np.full((len(graph), count), 1 / count)
        shares = (np.bincount(labels, minlength=count) + 1) / (len(rows) + count)
        beliefs: Floats = np.tile(shares, (len(graph), 1))
        present = np.unique(labels)
        if len(present) > 1:
            from sklearn.linear_model import LogisticRegression

            model = LogisticRegression(max_iter=300).fit(self.source.features[rows], labels)
            beliefs[:, present] = model.predict_proba(graph.features) * shares[present].sum()
        return beliefs

    @cached_property
    def held_out(self) -> Floats:
        """`beliefs`, but each known node's row comes from a classifier that never saw that node."""
        beliefs, rows = self.beliefs.copy(), np.flatnonzero(self.graph.known)
        if self.source is self.graph:
            fold = folds(self.graph.labels[rows], self._seed)
            for number in range(min(FOLDS, len(rows))):
                beliefs[rows[fold == number]] = self._fitted(rows[fold != number])[rows[fold == number]]
        return beliefs


def feature_beliefs(
    graph: Graph,
    classifier: Any = "logistic",
    training: Graph | str | None = None,
    seed: int = 0,
    weights: Any = None,
) -> FeatureBeliefs:
    """Train phi1 on the known nodes, or on `training`. Without features every belief is uniform."""
    return FeatureBeliefs(graph, training_graph(graph, training), seed)
