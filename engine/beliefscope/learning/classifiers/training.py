"""What a classifier learns from: the graph's own known nodes, or another graph's."""

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints, csr_array
from beliefscope.core.errors import InputError
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.learning.classifiers.choices import OWN_NODES

FOLDS = 5


def training_graph(graph: Graph, training: Graph | str | None) -> Graph:
    """The graph to learn from: `graph` itself, or `training` with the classes and features of `graph`.

    Both are matched by name. A feature that `training` lacks is 0 there, so nothing is learned about it.
    """
    if training is None or training is graph or training == OWN_NODES:
        return graph
    assert isinstance(training, Graph), "a sample is opened before the method is set up"
    if not training.known.any():
        raise InputError("The training graph has no known node to learn from.")
    columns = np.full(len(training.classes) + 1, UNKNOWN)
    for used in np.unique(training.truth[training.known]):
        name = training.classes[used]
        if name not in graph.classes:
            raise InputError(
                f"The training graph has the class '{name}', which is not among this graph's classes: "
                f"{', '.join(graph.classes)}."
            )
        columns[used] = graph.column(name)
    matched = training.replace(classes=graph.classes, truth=columns[training.labels])
    if training.feature_names == graph.feature_names:
        return matched
    if graph.features is None:
        return matched.replace(features=None, feature_names=())
    places = {name: place for place, name in enumerate(graph.feature_names)}
    pairs = [(old, places[name]) for old, name in enumerate(training.feature_names) if name in places]
    if training.features is None or not pairs:
        raise InputError(f"The training graph has none of this graph's features, such as '{graph.feature_names[0]}'.")
    shape = (len(training.feature_names), len(places))
    rename = csr_array((np.ones(len(pairs)), tuple(np.transpose(pairs))), shape=shape)
    return matched.replace(features=training.features @ rename, feature_names=graph.feature_names)


def training_notes(graph: Graph, source: Graph) -> list[str]:
    """What the user should know about learning from `source`."""
    examples = np.bincount(source.labels[source.known], minlength=len(graph.classes))
    if not examples.any():
        return ["No node is known, so there is nothing to learn from."]
    notes = []
    if source is not graph:
        notes.append(f"Trained on the {examples.sum()} known nodes of a separate graph.")
    if not examples.all():
        missing = ", ".join(graph.classes[column] for column in np.flatnonzero(examples == 0))
        notes.append(f"Nothing could be learned about a class with no known node: {missing}.")
    return notes


def folds(labels: Ints, seed: int) -> Ints:
    """A fold number for each example, with every class spread evenly over the folds.

    The only example of a class gets `FOLDS`, and is never held out: without it, its class would be ruled out.
    """
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    fold = np.empty(len(labels), dtype=np.int64)
    fold[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(labels)) % FOLDS
    return np.where(np.bincount(labels)[labels] > 1, fold, FOLDS)


def clearly_beats(one: Bools | Floats, other: Bools | Floats) -> bool:
    """Whether `one` scores more on the same examples, by 1.5 standard deviations. For hits it is the sign test."""
    gains = np.subtract(one, other, dtype=float)
    return bool(gains.sum() > 1.5 * np.sqrt(gains @ gains) + 1e-9)
