"""phi2: a node's belief from its features and z, the summary of its neighbours' labels."""

import numpy as np

from beliefscope.core.arrays import Floats, Ints, Sparse, csr_array
from beliefscope.core.graph import Graph
from beliefscope.core.predictions import decide
from beliefscope.core.sparse import hstack
from beliefscope.learning.classifiers.choices import HAND_SET, LOGISTIC
from beliefscope.learning.classifiers.estimators import Model, fit_estimator
from beliefscope.learning.classifiers.hand_set import hand_set
from beliefscope.learning.classifiers.linear import Linear
from beliefscope.learning.classifiers.logistic import Vote, fit_logistic
from beliefscope.learning.classifiers.phi1 import FeatureBeliefs
from beliefscope.learning.classifiers.summaries import Summary
from beliefscope.learning.classifiers.training import training_notes
from beliefscope.learning.start import PRIORS, Start, choose_start

_FEW_FEATURES = 16


class Phi2:
    """phi2, trained once, on the same nodes as `phi1`."""

    def __init__(self, phi1: FeatureBeliefs, kind: str, start: str | None = None) -> None:
        graph = phi1.graph
        self.phi1 = phi1
        self.summary = Summary(graph, kind, graph.directed)
        self.notes: list[str] = []
        self.learned = phi1.classifier != HAND_SET
        self.start = _start(phi1, start if self.learned else start or PRIORS)
        self.model: Model
        if not self.learned:
            inputs = [*graph.feature_names, *self.summary.names]
            self.model = hand_set(graph, phi1.weights, "phi2", inputs)
        else:
            self.model = self._trained(kind, start)
        if not phi1.width:
            self.notes.insert(0, "The graph has no features, so the classifier runs on z alone.")
            self.notes += training_notes(graph, phi1.source) if self.learned else []
        if isinstance(self.model, Linear):  # the features' part of a score never changes
            own = Linear(self.model.weights[: phi1.width], self.model.bias)
            self._own_scores = own.scores(_features(graph))

    def beliefs(self, nodes: Ints, z: Floats) -> Floats:
        """The beliefs of these nodes, given the z of each."""
        model = self.model
        if isinstance(model, Linear):
            return model.from_scores(self._own_scores[nodes] + z @ model.weights[self.phi1.width :])
        return model.beliefs(_joined(_features(self.phi1.graph)[nodes], z))

    def _trained(self, kind: str, choice: str | None) -> Model:
        """The training z is made as the first iteration's is: an unknown neighbour shows the label it starts with."""
        phi1, source, summary, start = self.phi1, self.phi1.source, self.summary, self.start
        if source is not phi1.graph:
            summary = Summary(source, kind, phi1.graph.directed)
            start = _start(FeatureBeliefs(source, source, phi1.classifier, phi1.seed, None), choice)
        rows, z = start.rows, np.vstack([summary.read(decide(beliefs), group) for group, beliefs in start.examples])
        if not phi1.width:  # phi2 is never asked about a node with nothing to read
            rows, z = rows[z.any(axis=1)], z[z.any(axis=1)]
            if len(phi1.examples) and not len(rows) and summary.by_class:
                self.notes.append("No two known nodes are linked, so neighbours are assumed to agree.")
        if phi1.classifier == LOGISTIC or not len(rows):
            return self._logistic(rows, z, start.pattern).favouring(source.labels[phi1.examples])
        inputs = _joined(_features(source)[rows], z)
        return fit_estimator(phi1.classifier, inputs, source.labels[rows], len(source.classes), phi1.seed)

    def _logistic(self, rows: Ints, z: Floats, pattern: Floats) -> Linear:
        """Logistic regression on f and z, arranged to learn from few examples.

        Neighbours vote by the start's pattern with one weight, which every example helps to learn and which may
        come out negative. The weight of each pair of classes is a smaller correction to it. On z alone the bias is
        dropped: every node would take it and pass it on, until the largest class had them all.

        Many features fit their own examples so well that z would seem needless. So they enter through
        phi1's held-out score, with one weight for it. That is still linear in f.
        """
        phi1, parts = self.phi1, len(self.summary.parts)
        labels, count = phi1.source.labels[rows], len(phi1.graph.classes)
        unit = z.sum() / np.count_nonzero(z.any(axis=1)) / 2 if z.any() else self.summary.step
        room = (2 if phi1.width else 0.5) / unit  # with z alone, one odd edge must not turn the vote round
        spreads = np.full(z.shape[1], room / count)
        agreeing = np.tile(pattern + 1 / count if self.summary.by_class else np.zeros(count), (parts, 1))
        votes = [Vote(z @ agreeing, 1 / unit, room)]
        if phi1.width > _FEW_FEATURES and isinstance(phi1.model, Linear):
            scores = np.log(np.maximum(phi1.cross_validated[phi1.examples.searchsorted(rows)], 1e-30))
            votes.append(Vote(scores - scores.mean(axis=1, keepdims=True), 1, 0.3))
            model, (agreement, trust) = fit_logistic(z, labels, count, spreads, votes)
            weights = np.vstack([trust * phi1.model.weights, model.weights + agreement * agreeing])
            return Linear(weights, trust * phi1.model.bias + model.bias)
        inputs = _joined(_features(phi1.source)[rows], z)
        spreads = np.concatenate([phi1.spreads if phi1.width else [], spreads])
        model, (agreement,) = fit_logistic(inputs, labels, count, spreads, votes)
        model.weights[phi1.width :] += agreement * agreeing
        return model if phi1.width or not self.summary.by_class else Linear(model.weights, np.zeros(count))


def _start(phi1: FeatureBeliefs, choice: str | None) -> Start:
    return choose_start(phi1.graph, phi1.beliefs if choice == PRIORS else phi1.held_out, choice, phi1.seed)


def _features(graph: Graph) -> Sparse:
    return csr_array((len(graph), 0)) if graph.features is None else graph.features


def _joined(features: Sparse, z: Floats) -> Sparse:
    return hstack([features, csr_array(z)])
