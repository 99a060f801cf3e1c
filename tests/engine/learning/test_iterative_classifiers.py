"""The classifiers against scikit-learn and SciPy, training graphs, and refusals."""

import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax, softmax
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LinearRegression, RidgeClassifier
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier

import beliefscope as bs
from beliefscope.learning.classifiers import feature_beliefs
from beliefscope.learning.classifiers.logistic import Vote, fit_logistic
from beliefscope.learning.classifiers.scaling import columns
from support import random_graph


def test_logistic_regression_finds_the_optimum():
    rng = np.random.default_rng(0)
    labels = rng.integers(3, size=60)
    inputs, votes = rng.normal(size=(60, 4)) + labels[:, None], rng.normal(size=(60, 3)) + np.eye(3)[labels]
    spread = np.array([0.5, 1, 2, 1])

    def scores(point):
        return (inputs - inputs.mean(axis=0)) @ point[:12].reshape(4, 3) + point[12:15] + point[15] * votes

    def loss(point):
        standard = np.append(point[:15] / np.repeat([*spread, 2], 3), (point[15] - 1) / 0.3)
        return standard @ standard / 2 - log_softmax(scores(point), axis=1)[np.arange(60), labels].sum()

    best = softmax(scores(minimize(loss, np.zeros(16)).x), axis=1)
    for table in (inputs, csr_array(inputs)):
        model, (share,) = fit_logistic(table, labels, 3, spread, [Vote(votes, 1, 0.3)])
        np.testing.assert_allclose(model.from_scores(model.scores(table) + share * votes), best, atol=0.02)


@pytest.mark.parametrize(("features", "peer"), [(6, BernoulliNB()), (80, MultinomialNB())])
def test_naive_bayes_as_a_linear_score_equals_scikit_learns(features, peer):
    graph = random_graph(1, features=features)
    expected = peer.fit(graph.features[graph.known], graph.truth[graph.known]).predict_proba(graph.features)
    np.testing.assert_allclose(feature_beliefs(graph, "naive-bayes").beliefs, expected, atol=1e-12)


@pytest.mark.parametrize("classifier", ["logistic", "naive-bayes", "svm", "neural"])
@pytest.mark.parametrize(("factor", "offset"), [(1e-9, 0), (1e200, 0), (1, 2e6)])
def test_a_features_unit_and_origin_do_not_matter(classifier, factor, offset):
    graph = random_graph(1, size=60)
    table = np.random.default_rng(0).normal(size=(60, 2)) + graph.truth[:, None]
    plain, moved = (
        feature_beliefs(bs.from_arrays(graph.adjacency, graph.labels, values), classifier).beliefs
        for values in (table, table * [factor, 1] + [offset, 0])
    )
    np.testing.assert_allclose(moved, plain, atol=0.02)


def test_an_estimator_is_trained_on_f_and_z_as_a_plain_loop_would():
    graph = random_graph(2, size=50, features=4, known=0.4)
    estimator = KNeighborsClassifier(3, weights="distance", algorithm="brute")
    trace = bs.run(graph, "iterative", classifier=estimator, start="priors", max_iterations=1)
    assert not hasattr(estimator, "classes_")
    f, links, known = graph.features.toarray(), graph.adjacency.toarray(), graph.known

    def inputs():
        return np.hstack([f, links @ np.eye(4, 3)[labels]])

    labels = trace.predicted(0).copy()
    estimator.fit(inputs()[known], labels[known])
    for node in np.flatnonzero(~known):
        assert trace.beliefs(1)[node] == pytest.approx(estimator.predict_proba(inputs()[[node]])[0])
        labels[node] = trace.predicted(1)[node]
    assert trace.explain(graph.nodes[node]).form == "given"


@pytest.mark.parametrize(
    "estimator", [RandomForestClassifier(5), RidgeClassifier(), HistGradientBoostingClassifier(max_iter=3)]
)
def test_any_estimator_runs_and_is_seeded(estimator):
    graph = random_graph(3, features=70)
    first, second = (bs.solve(graph, "iterative", classifier=estimator, max_iterations=2) for _ in range(2))
    np.testing.assert_array_equal(first, second)
    np.testing.assert_allclose(first.sum(axis=1), 1)


def test_held_out_beliefs_do_not_remember_their_own_class():
    rng = np.random.default_rng(0)
    graph = bs.from_arrays(np.zeros((200, 200)), np.arange(200) % 2, rng.random((200, 400)) < 0.1)
    graph = graph.with_known(0.5)
    phi1 = feature_beliefs(graph)
    assert (phi1.beliefs.argmax(axis=1) == graph.truth)[graph.known].mean() > 0.95
    assert (phi1.held_out.argmax(axis=1) == graph.truth)[graph.known].mean() < 0.65
    np.testing.assert_array_equal(phi1.held_out[~graph.known], phi1.beliefs[~graph.known])


@pytest.mark.parametrize("features", [4, 30])
def test_a_training_graph_is_matched_by_name_and_keeps_its_truth_hidden(features):
    graph, training = (
        random_graph(0, features=features, known=0),
        random_graph(1, features=features, known=0.7),
    )
    reversed_ = training.replace(
        classes=training.classes[::-1],
        truth=np.where(training.known, 2 - training.truth, 0),
        features=training.features[:, ::-1],
        feature_names=training.feature_names[::-1],
    )
    plain, other = (bs.run(graph, "iterative", training=source) for source in (training, reversed_))
    assert plain.undecided == 0
    np.testing.assert_allclose(other.beliefs(), plain.beliefs(), atol=1e-6)


def test_a_samples_training_graph_can_be_set_aside():
    graph = bs.sample("web-pages").with_known(0.5)
    assert bs.run(graph, classifier="logistic", training="known").notes == []


def hand_set(**phi2):
    return {"classifier": "hand-set", "weights": {"phi1": {}, "phi2": phi2}}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classifier": "forest"}, "one of logistic"),
        ({"classifier": LinearRegression()}, "scikit-learn classifier"),
        ({"classifier": RidgeClassifier}, "scikit-learn classifier"),
        ({"classifier": 3}, "scikit-learn classifier"),
        ({"classifier": KNeighborsClassifier(50)}, "KNeighborsClassifier could not classify"),
        ({"classifier": "hand-set"}, "needs the option weights to give phi1"),
        ({"classifier": "hand-set", "weights": [1]}, "needs the option weights"),
        (hand_set(blue={}), "no class 'blue'"),
        (hand_set(**{"1": {"I[0]": 1}}), r"no input 'I\[0\]'.*z\[0\]"),
        (hand_set(**{"1": {"f1": "x"}}), "must be a number"),
        (hand_set(**{"1": {"f1": float("nan")}}), "must be a number"),
        ({"training": 3}, "a graph or the name of a sample"),
        ({"training": "nothing"}, "no sample 'nothing'"),
        ({"training": "lecture"}, "has the class 'green'"),
        ({"training": "web-pages"}, "no known node"),
        ({"training": random_graph(0)}, "none of this graph's features"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(bs.InputError, match=message):
        bs.run(random_graph(0, features=2), "iterative", **options)


def test_the_default_classifier_does_not_import_scikit_learn():
    script = "import sys, beliefscope as bs; bs.run(bs.sample('web-large')); sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_yes_or_no_feature_has_its_one_value_as_its_unit():
    for size in range(1, 60):
        assert (columns(csr_array(3 * np.tri(size))).unit == 3).all()


def test_weights_that_a_trained_classifier_ignores_are_mentioned():
    graph, note = bs.sample("web-pages"), "The weights were not used: they are for the classifier hand-set."
    assert note not in bs.run(graph, classifier="logistic").notes
    assert note in bs.run(graph, classifier="logistic", weights={"phi1": {}}).notes
