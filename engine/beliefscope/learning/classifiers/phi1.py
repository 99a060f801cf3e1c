"""phi1: each node's belief from its own features."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats, Ints, csr_array
from beliefscope.core.graph import Graph
from beliefscope.learning.classifiers.choices import CLASSIFIER, HAND_SET, LOGISTIC
from beliefscope.learning.classifiers.estimators import Model, fit_estimator
from beliefscope.learning.classifiers.hand_set import hand_set
from beliefscope.learning.classifiers.linear import Linear
from beliefscope.learning.classifiers.logistic import fit_logistic
from beliefscope.learning.classifiers.scaling import feature_spreads
from beliefscope.learning.classifiers.training import FOLDS, folds, training_graph, training_notes


class FeatureBeliefs:
    """phi1, trained and applied to every node of a graph. Make one with `feature_beliefs`."""

    def __init__(self, graph: Graph, source: Graph, classifier: Any, seed: int, weights: Any) -> None:
        self.graph, self.classifier, self.seed, self.weights = graph, classifier, seed, weights
        self.source = source
        """The graph whose known nodes are learned from."""
        self.examples = np.flatnonzero(source.known)
        self.width = 0 if graph.features is None else graph.features.shape[1]
        """The number of features."""
        self.model: Model | None = None
        """None if there are no features, or no node to learn from."""
        self.notes: list[str] = []
        if classifier == HAND_SET:
            self.model = hand_set(graph, weights, "phi1", graph.feature_names) if self.width else None
            self.notes.append("The classifier's weights are set by hand, not learned.")
        elif self.width:
            self.model = self._trained(self.examples) if len(self.examples) else None
            self.notes += training_notes(graph, source)
        if classifier != HAND_SET and isinstance(weights, Mapping) and weights != graph.settings.get("weights"):
            self.notes.append(f"The weights were not used: they are for the classifier {HAND_SET}.")
        self.beliefs = self.applied(graph)
        """Nodes x classes, known nodes included. Uniform if there is no `model`."""

    def applied(self, graph: Graph) -> Floats:
        """phi1's beliefs on `graph` or `source`."""
        if self.model is None or graph.features is None:
            return np.full((len(graph), len(graph.classes)), 1 / len(graph.classes))
        return self.model.beliefs(graph.features)

    @cached_property
    def held_out(self) -> Floats:
        """`beliefs`, but each known node's row comes from a classifier that never saw that node."""
        beliefs = self.beliefs.copy()
        if self.source is self.graph and self.model is not None and self.classifier != HAND_SET:
            beliefs[self.examples] = self.cross_validated
        return beliefs

    @cached_property
    def cross_validated(self) -> Floats:
        """The held-out belief of each of `examples`. The only example of a class gets a uniform one."""
        assert self.source.features is not None
        labels, count = self.source.labels[self.examples], len(self.graph.classes)
        fold = folds(labels, self.seed)
        beliefs = np.full((len(labels), count), 1 / count)
        for number in np.unique(fold[fold < FOLDS]):
            model = self._trained(self.examples[fold != number])
            beliefs[fold == number] = model.beliefs(self.source.features[self.examples[fold == number]])
        return beliefs

    @cached_property
    def spreads(self) -> Floats:
        """The prior on each feature's weight in logistic regression."""
        assert self.source.features is not None
        return feature_spreads(self.source.features, len(self.examples))

    def retrained(self, table: Floats) -> Linear:
        """Logistic regression on other values of the same features, such as their averages over neighbours."""
        labels, count = self.source.labels[self.examples], len(self.graph.classes)
        known = table[self.examples]
        inputs = csr_array(known) if 4 * np.count_nonzero(known) < known.size else known
        return fit_logistic(inputs, labels, count, self.spreads)[0].favouring(labels)

    def _trained(self, rows: Ints) -> Model:
        assert self.source.features is not None
        inputs, labels, count = self.source.features[rows], self.source.labels[rows], len(self.graph.classes)
        if self.classifier == LOGISTIC:
            return fit_logistic(inputs, labels, count, self.spreads)[0].favouring(labels)
        return fit_estimator(self.classifier, inputs, labels, count, self.seed)


def feature_beliefs(
    graph: Graph,
    classifier: Any = LOGISTIC,
    training: Graph | str | None = None,
    seed: int = 0,
    weights: Any = None,
) -> FeatureBeliefs:
    """Train phi1 on the known nodes, or on those of `training`. Without features every belief is uniform.

    `weights` is for the hand-set classifier, and defaults to the sample's own.
    """
    classifier = CLASSIFIER.parse(classifier)
    source = graph if classifier == HAND_SET else training_graph(graph, training)
    weights = graph.settings.get("weights") if weights is None else weights
    return FeatureBeliefs(graph, source, classifier, seed, weights)
