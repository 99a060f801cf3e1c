"""Classifiers of single nodes: phi1 on features alone, and phi2 on features and the neighbours' labels."""

from beliefscope.learning.classifiers.choices import CLASSIFIER, TRAINING, WEIGHTS
from beliefscope.learning.classifiers.phi1 import FeatureBeliefs, feature_beliefs
from beliefscope.learning.classifiers.training import training_graph

__all__ = ["CLASSIFIER", "TRAINING", "WEIGHTS", "FeatureBeliefs", "feature_beliefs", "training_graph"]
