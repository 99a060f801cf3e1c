"""The options that choose a classifier and what it learns from."""

from beliefscope.core.options import Option

LOGISTIC = "logistic"
HAND_SET = "hand-set"
OWN_NODES = "known"

CLASSIFIER = Option(
    "classifier", "Classifier", "choice", LOGISTIC, "What turns a node's inputs into a belief.",
    choices=(LOGISTIC, "naive-bayes", "tree", "svm", "neural", HAND_SET), objects=True,
)  # fmt: skip
TRAINING = Option(
    "training", "Training graph", "graph", None,
    f"Learn from another graph, such as a sample, or from this graph's own known nodes ({OWN_NODES}).",
    unset="the known nodes", advanced=True,
)  # fmt: skip
WEIGHTS = Option(
    "weights", "Weights set by hand", "data", None,
    'For the hand-set classifier: {"phi1": {CLASS: {"bias": 0.5, INPUT: -1}}, "phi2": {...}}.',
    advanced=True,
)  # fmt: skip
