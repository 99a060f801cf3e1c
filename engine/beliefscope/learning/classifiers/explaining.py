"""A classifier's answer for one node, as an explanation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from beliefscope.core.arrays import Floats, csr_array
from beliefscope.core.explanation import Explanation, Form, Term
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.predictions import decide
from beliefscope.learning.classifiers.estimators import Model, Tree
from beliefscope.learning.classifiers.linear import Linear
from beliefscope.learning.classifiers.phi1 import FeatureBeliefs
from beliefscope.learning.classifiers.summaries import Summary

_MOST_TERMS = 6
"""Of the features, and of z. Past this, inputs that are 0 are left out and the least features are folded."""
_MOST_PRINTED = 4


class Input(NamedTuple):
    place: int
    """Its row in a linear classifier's weights."""
    name: str
    value: float
    note: str = ""


def explain_phi1(phi1: FeatureBeliefs, node: int, belief: Floats, line: int) -> Explanation:
    graph = phi1.graph
    if phi1.model is None:
        lack = "no known node to learn from" if phi1.width else "no features"
        sentence = f"With {lack}, φ1 gives node {graph.name(node)} no label."
        return Explanation(sentence, "given", graph.classes, belief.tolist(), line=line)
    sentence = f"From its features alone, φ1 {verdict(graph, node, belief)}."
    return explain_model(graph, phi1.model, node, [], sentence, belief, line)


def verdict(graph: Graph, node: int, belief: Floats, before: int = UNKNOWN) -> str:
    """What a classifier does to a node's label, as the end of a sentence."""
    name, label = graph.name(node), decide(belief[None])[0]
    if label == UNKNOWN:
        return f"finds a tie, so node {name} has no label"
    if before == UNKNOWN:
        return f"puts node {name} in class {graph.classes[label]}"
    if before == label:
        return f"keeps node {name} in class {graph.classes[label]}"
    return f"moves node {name} from class {graph.classes[before]} to class {graph.classes[label]}"


def summary_inputs(summary: Summary, z: Floats, first: int) -> list[Input]:
    """The parts of one node's z. They follow `first` features."""
    return list(map(Input, range(first, first + len(z)), summary.names, z.tolist(), summary.meanings, strict=False))


def explain_model(
    graph: Graph, model: Model, node: int, z: Sequence[Input], sentence: str, belief: Floats, line: int
) -> Explanation:
    """A linear classifier's score term by term, a tree's path, or any other classifier's inputs."""
    features, classes = _feature_inputs(graph, node), graph.classes
    if isinstance(model, Tree):
        return _path(graph, model, features, z, sentence, belief, line)
    z = [one for one in z if one.value or len(z) <= _MOST_TERMS]
    if not isinstance(model, Linear) or len(classes) == 1:
        shown, rest = _largest(features, np.abs([one.value for one in features]))
        terms = [Term(one.name, (), one.value, note=one.note) for one in [*shown, *z]]
        terms[len(shown) : len(shown)] = [Term("other features", (), len(rest), note="not 0")] if rest else []
        return Explanation(sentence, "given", classes, belief.tolist(), terms, line=line)

    def favour(scores: Floats) -> list[float]:
        values: list[float] = (np.diff(scores) if len(classes) == 2 else scores).tolist()
        return values

    def term(one: Input) -> Term:
        return Term(one.name, favour(model.weights[one.place]), one.value, note=one.note)

    def effects(inputs: Sequence[Input]) -> Floats:
        values: Floats = np.array([one.value for one in inputs])
        return model.weights[[one.place for one in inputs]] * values[:, None]

    shown, rest = _largest(features, np.ptp(effects(features), axis=1))
    folded = [Term(f"{len(rest)} other features", favour(effects(rest).sum(axis=0)))] if rest else []
    terms = [Term("bias", favour(model.bias)), *map(term, shown), *folded, *map(term, z)]
    totals = favour(model.bias + effects([*features, *z]).sum(axis=0))
    form: Form = "threshold" if model.hard else "score"
    return Explanation(sentence, form, classes, belief.tolist(), terms, totals, line)


def _path(
    graph: Graph, tree: Tree, features: Sequence[Input], z: Sequence[Input], sentence: str, belief: Floats, line: int
) -> Explanation:
    """A term for each test from the root to the leaf."""
    names = [*graph.feature_names, *(one.name for one in z)]
    values = np.zeros(len(names))
    for one in [*features, *z]:
        values[one.place] = one.value
    tests, examples = tree.path(csr_array(values[None]))
    terms = [
        Term(names[place], (), float(values[place]), note=f"{'>' if over else '≤'} {threshold:.6g}")
        for place, threshold, over in tests
    ]
    counts = [(round(share * examples), name) for share, name in zip(belief.tolist(), graph.classes, strict=True)]
    leaf = ", ".join(f"{count:,} of class {name}" for count, name in counts if count)
    sentence += f" The tree's tests lead to a leaf whose training examples are {leaf}."
    return Explanation(sentence, "given", graph.classes, belief.tolist(), terms, line=line)


def feature_cells(graph: Graph) -> dict[str, Floats]:
    """The features, if they are few enough to print beside each node."""
    return {} if graph.features is None or not printable(graph.features.shape[1]) else {"f": graph.features.toarray()}


def printable(width: int) -> bool:
    return 0 < width <= _MOST_PRINTED


def _feature_inputs(graph: Graph, node: int) -> list[Input]:
    if graph.features is None:
        return []
    span = slice(graph.features.indptr[node], graph.features.indptr[node + 1])
    values = dict.fromkeys(range(len(graph.feature_names)), 0.0) if len(graph.feature_names) <= _MOST_TERMS else {}
    for place, value in zip(graph.features.indices[span].tolist(), graph.features.data[span].tolist(), strict=True):
        values[place] = values.get(place, 0.0) + value
    return [Input(place, graph.feature_names[place], value) for place, value in values.items()]


def _largest(inputs: list[Input], sizes: Floats) -> tuple[list[Input], list[Input]]:
    """The inputs that get a term each, and the rest."""
    if len(inputs) <= _MOST_TERMS:
        return inputs, []
    ranked = [inputs[place] for place in np.argsort(-sizes, kind="stable").tolist()]
    return ranked[: _MOST_TERMS - 1], ranked[_MOST_TERMS - 1 :]
