"""A decision tree's explanation is its path."""

import numpy as np
import pytest

import beliefscope as bs
from support import random_graph


def test_a_trees_explanation_has_each_test_and_the_leaf():
    table = np.array([[0, 0], [0, 1], [1, 0], [1, 0], [1, 1], [1, 1], [1, 1], [1, 1]], dtype=float)
    graph = bs.from_arrays(np.zeros((8, 8)), [0, 0, 0, 0, 1, 1, 0, 1], table).replace(known=np.arange(8) < 7)
    explanation = bs.run(graph, "features", classifier="tree").explain("7", iteration=0)
    assert sorted((term.label, term.weight, term.note) for term in explanation.terms) == [
        (name, 1, "> 0.5") for name in graph.feature_names
    ]
    assert explanation.sentence.endswith("training examples are 1 of class 0, 2 of class 1.")
    assert explanation.result == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize(("classes", "features"), [(3, 4), (8, 100), (3, 0)])
def test_every_test_on_a_path_is_true_of_the_node(classes, features):
    graph = random_graph(1, size=80, classes=classes, degree=5, known=0.6, features=features, directed=True)
    trace = bs.run(graph, "iterative", classifier="tree", max_iterations=1)
    terms = [term for row in np.flatnonzero(~graph.known) for term in trace.explain(graph.nodes[row], 1).terms]
    assert len(terms) > len(graph) / 2
    for term in terms:
        sign, threshold = term.note.split()
        assert (term.weight > float(threshold)) == (sign == ">")
