"""The lecture's web pages, the summaries, and what the method does with little evidence."""

from collections import Counter

import numpy as np
import pytest

import beliefscope as bs
from beliefscope.learning.classifiers.summaries import SUMMARY
from support import random_graph

TRAINED = ("logistic", "naive-bayes", "tree", "svm", "neural")


def cells(trace, iteration):
    return {name: values.tolist() for name, values in trace.method.cells(trace.moment(iteration)).items()}


def path(labels, features=None, classes=None):
    links = np.eye(len(labels), k=1)
    return bs.from_arrays(links + links.T, labels, features, classes=classes)


def test_the_web_pages_give_the_lectures_table():
    trace = bs.run(bs.sample("web-pages"))
    assert trace.graph.nodes == ("A", "B", "C", "D")
    assert not trace.graph.known.any()
    assert [trace.predicted(n).tolist() for n in range(3)] == [[1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 1, 0]]
    first = {
        "f": [[0, 0], [0, 1], [1, 0], [1, 1]],
        "I": [[0, 1], [1, 0], [0, 1], [1, 0]],
        "O": [[1, 0], [0, 1], [1, 1], [0, 0]],
    }
    assert cells(trace, 0) == cells(trace, 1) == first
    assert cells(trace, 2) == first | {"I": [[0, 1]] * 4, "O": [[0, 1], [0, 1], [1, 1], [0, 0]]}
    assert (trace.status, trace.iterations, trace.accuracy) == ("converged", 2, 1)
    assert "set by hand" in trace.notes[0]


def test_page_c_is_explained_term_by_term():
    trace = bs.run(bs.sample("web-pages"))
    assert trace.explain("C", 0).totals == [-0.5]
    explanation = trace.explain("C", 1)
    assert [(term.label, term.weight, *term.values) for term in explanation.terms] == [
        ("bias", 1, 1.5), ("f1", 1, -3), ("f2", 0, 0),
        ("I[0]", 0, -2), ("I[1]", 1, 1), ("O[0]", 1, 1), ("O[1]", 1, 1),
    ]  # fmt: skip
    assert (explanation.form, explanation.totals) == ("threshold", [1.5])
    assert "moves node C from class 0 to class 1" in explanation.sentence


def test_the_training_pages_give_the_lectures_table_and_the_hand_set_phi2_fits_them():
    graph = bs.sample("web-training")
    table = cells(bs.run(graph), 0)
    assert graph.labels.tolist() == [0, 1, 0, 0, 1]
    assert table == {
        "f": [[1, 0], [0, 1], [1, 0], [0, 0], [1, 0]],
        "I": [[1, 1], [1, 0], [0, 0], [1, 0], [0, 1]],
        "O": [[1, 1], [0, 1], [1, 0], [0, 0], [1, 0]],
    }
    phi2 = bs.run(bs.sample("web-pages")).method.phi2.model
    assert phi2.beliefs(np.hstack(list(table.values())))[:, 1].tolist() == [0, 1, 0, 0, 1]


@pytest.mark.parametrize("classifier", TRAINED)
def test_a_classifier_trained_on_the_five_pages_does_not_give_the_slides(classifier):
    trace = bs.run(bs.sample("web-pages"), classifier=classifier)
    assert "5 known nodes of a separate graph" in trace.notes[0]
    assert trace.predicted(0)[0] == 0  # as T4, which has the same features


@pytest.mark.parametrize("classifier", TRAINED)
def test_links_beat_features_on_the_generated_web(classifier):
    graph = bs.sample("web-large")
    alone, linked = (bs.run(graph, m, classifier=classifier).accuracy for m in ("features", "iterative"))
    assert linked > max(0.85, alone + 0.1)


def summarised(kind, links, labels, count):
    weights = Counter()
    for neighbour in np.flatnonzero(links * (labels >= 0)):
        weights[labels[neighbour]] += links[neighbour]
    best = [label for label in weights if weights[label] == max(weights.values())]
    return {
        "count": [weights[c] for c in range(count)],
        "fraction": [weights[c] / (weights.total() or 1) for c in range(count)],
        "presence": [c in weights for c in range(count)],
        "most-common": [(c in best) / (len(best) or 1) for c in range(count)],
        "distinct": [len(weights)],
    }[kind]


@pytest.mark.parametrize("kind", SUMMARY.choices)
@pytest.mark.parametrize(("directed", "weighted", "features"), [(False, False, 0), (True, True, 3)])
def test_each_node_reads_the_summary_of_the_newest_labels(kind, directed, weighted, features):
    graph = random_graph(4, directed=directed, weighted=weighted, features=features)
    trace = bs.run(graph, "iterative", summary=kind, schedule="random")
    links, labels, shown = graph.adjacency.toarray(), trace.predicted(0).copy(), cells(trace, 1)
    for node in trace.schedule.order(1):
        for part, matrix in ({"I": links.T, "O": links} if directed else {"z": links}).items():
            expected = np.array(summarised(kind, matrix[node], labels, 3), dtype=float)
            assert shown[part][node] == pytest.approx(expected)
        labels[node] = trace.predicted(1)[node]


def test_cells_leave_out_what_is_too_wide():
    assert list(cells(bs.run(random_graph(0, features=5), "iterative"), 0)) == ["z"]
    assert cells(bs.run(random_graph(0, classes=5, features=2), "iterative"), 0) == {}


def test_many_features_fold_into_one_term():
    explanation = bs.run(random_graph(0, features=60).with_classes({"0": None}), "iterative").explain("0")
    assert len(explanation.terms) == 1 + 6 + 3
    assert explanation.terms[6].label.endswith("other features")


def test_two_nodes_that_copy_each_other_cycle():
    weights = {"phi1": {"1": {"bias": -0.5, "f1": 1}}, "phi2": {"1": {"z[1]": 1, "z[0]": -1}}}
    graph = path([-1, -1], [[0], [1]], classes=["0", "1"])
    options = {"classifier": "hand-set", "weights": weights}
    trace = bs.run(graph, "iterative", schedule="simultaneous", **options)
    assert (trace.status, trace.period) == ("cycling", 2)
    assert bs.run(graph, "iterative", **options).status == "converged"


@pytest.mark.parametrize("features", [0, 4, 30])
def test_links_between_opposite_classes_are_learned(features):
    rng, truth = np.random.default_rng(0), np.arange(200) % 2
    links = np.triu((rng.random((200, 200)) < 0.08) & (truth[:, None] != truth))
    table = rng.normal(size=(200, features)) + truth[:, None] / features**0.5 if features else None
    assert bs.run(bs.from_arrays(links + links.T, truth, table).with_known(0.3), "iterative").accuracy > 0.95


@pytest.mark.parametrize("classifier", TRAINED)
def test_without_features_it_runs_on_z_alone(classifier):
    graph = path([0, -1, -1, -1, 1])
    options = {"classifier": classifier, "schedule": "simultaneous", "max_iterations": 2}
    assert bs.run(graph, "iterative", **options).predicted(0).tolist() == [0, 0, -1, 1, 1]
    trace = bs.run(graph, "iterative", start="priors", **options)
    assert trace.predicted(0).tolist() == [0, -1, -1, -1, 1]
    assert trace.predicted().tolist() == [0, 0, -1, 1, 1]
    assert "z alone" in trace.notes[0]
    alone = bs.run(graph, "features", classifier=classifier)
    assert alone.undecided == 3
    assert "no features" in alone.notes[0]


@pytest.mark.parametrize("classes", [["a"], ["a", "b"]])
def test_a_node_that_no_evidence_reaches_has_no_prediction(classes):
    links = np.zeros((5, 5))
    links[[0, 1, 3], [1, 2, 4]] = 1
    graph = bs.from_arrays(links + links.T, [0, 0, -1, -1, -1], classes=classes)
    trace = bs.run(graph, "iterative")
    assert list(trace.predictions.values()) == ["a", "a", "a", None, None]
    assert "No neighbour" in trace.explain("3").sentence


@pytest.mark.parametrize("method", ["features", "iterative"])
@pytest.mark.parametrize("classifier", TRAINED)
@pytest.mark.parametrize("features", [3, 70])
class TestFewKnownNodes:
    def test_none(self, method, classifier, features):
        trace = bs.run(random_graph(0, known=0, features=features), method, classifier=classifier)
        assert trace.undecided == 30
        assert "No node is known" in trace.notes[0]

    def test_one_known_class(self, method, classifier, features):
        graph = random_graph(0, features=features)
        trace = bs.run(graph.replace(known=graph.known & (graph.truth == 1)), method, classifier=classifier)
        assert set(trace.predictions.values()) == {"1"}
        assert "no known node: 0, 2" in trace.notes[0]

    def test_a_class_without_a_known_node_is_never_predicted(self, method, classifier, features):
        graph = random_graph(0, features=features)
        trace = bs.run(graph.replace(known=graph.known & (graph.truth != 1)), method, classifier=classifier)
        assert set(trace.predictions.values()) - {None} == {"0", "2"}


@pytest.mark.parametrize("method", ["features", "iterative"])
@pytest.mark.parametrize("copies", [1, 10])
@pytest.mark.parametrize("known", [(1, 1, 1), (1, 5, 5)])
def test_a_class_with_one_known_node_is_found(method, copies, known):
    truth = np.repeat([0, 1, 2], 10)
    graph = path(truth, np.tile(np.eye(3)[truth], copies))
    graph = graph.replace(known=np.arange(30) % 10 < np.repeat(known, 10))
    assert bs.run(graph, method).accuracy > 0.9


@pytest.mark.parametrize("factor", [1e-6, 1e6])
def test_the_unit_of_the_weights_does_not_matter(factor):
    graph = random_graph(5, weighted=True, features=3)
    heavier = graph.replace(adjacency=graph.adjacency * factor)
    np.testing.assert_allclose(bs.solve(heavier, "iterative"), bs.solve(graph, "iterative"), atol=1e-6)


@pytest.mark.parametrize("schedule", ["in-order", "random"])
def test_a_long_chain_of_changes_gives_the_result_of_one_node_at_a_time(schedule):
    start = np.random.default_rng(0).integers(2, size=60)
    graph = bs.from_arrays(np.eye(60, k=1), np.full(60, -1), start[:, None], classes=["0", "1"])
    oppose = {"phi1": {"1": {"bias": -0.5, "f1": 1}}, "phi2": {"1": {"bias": 0.5, "I[1]": -1}}}
    trace = bs.run(graph, "iterative", classifier="hand-set", weights=oppose, schedule=schedule, max_iterations=1)
    for node in trace.schedule.order(1):
        start[node] = 1 - start[node - 1] if node else 1
    assert trace.predicted(1).tolist() == start.tolist()


def test_a_class_without_a_known_node_does_not_win_where_opposites_attract():
    links = np.eye(61, k=1)
    links[:, -1] = np.arange(61) < 12  # the unknown node has six neighbours of each known class
    graph = bs.from_arrays(links + links.T, [0, 1] * 30 + [-1], classes=["a", "b", "c"])
    belief = bs.solve(graph, "iterative")[-1]
    assert belief[2] < max(belief[:2]) / 10
