"""The features that `convolution` mixes, and how a mixture is shown."""

from dataclasses import replace

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.errors import InputError
from beliefscope.core.explanation import Explanation, Term, tex
from beliefscope.core.graph import Graph
from beliefscope.core.record import Record
from beliefscope.learning.classifiers.explaining import verdict
from beliefscope.learning.classifiers.linear import Linear

_MOST_NUMBERS = 50_000_000
_MOST_COLUMNS = 3


def dense_features(graph: Graph) -> Floats:
    """Mixing fills in the zeros, so the whole table must fit in memory."""
    if graph.features is None:
        raise InputError(
            "Graph convolution mixes the nodes' features, and this graph has none. "
            "Add columns of numbers to the node table, or use spreading, which mixes the known classes."
        )
    if len(graph) * graph.features.shape[1] > _MOST_NUMBERS:
        raise InputError(
            f"Graph convolution holds every feature of every node, at most {_MOST_NUMBERS:,} numbers, and this "
            f"graph has {len(graph):,} × {graph.features.shape[1]:,}. Keep fewer features, or use correct-smooth."
        )
    return graph.features.toarray()


def as_mixture(record: Record, classifier: Linear) -> Explanation:
    """A node's new features term by term, or those of them that sway the classifier most; and then its scores."""
    graph, node = record.method.graph, record.node
    mixed = record.moment.after["embeddings"][node.row]
    shown = np.sort(np.argsort(-np.abs(mixed) * np.ptp(classifier.weights, axis=1), kind="stable")[:_MOST_COLUMNS])
    terms = [Term("itself", node.embedding[shown].tolist(), node.loop, note="S")]
    terms += [Term(u.name, u.embedding[shown].tolist(), u.s, u.row, "S") for u in record.neighbours]
    sentence = f"Node {node.name} mixes its features with its neighbours'."
    if len(shown) < len(mixed):
        sentence += f" These are the {len(shown)} of {len(mixed):,} that count most."
    working = []
    if not node.known:
        sentence += f" The classifier, trained on this layer, {verdict(graph, node.row, np.array(record.belief))}."
        scores = classifier.scores(mixed)
        working = [rf"b + H_v W = ({', '.join(map(tex, scores.tolist()))})"] if len(scores) <= _MOST_COLUMNS else []
    columns = [graph.feature_names[column] for column in shown]
    return replace(record.as_sum(sentence, terms), columns=columns, working=working)
