import itertools

import numpy as np
import pytest
from scipy.special import logsumexp

from beliefscope.study import generate, training
from beliefscope.study.training import Weights


def score(graph, weights, labels):
    sources, targets, _ = graph.edges()
    nodes = graph.features @ weights.node[:-1] + weights.node[-1]
    return nodes[np.arange(len(graph)), labels].sum(axis=-1) + weights.edge[
        labels[..., sources], labels[..., targets]
    ].sum(axis=-1)


def log_prior(weights):
    return -((weights.node**2).sum() + (weights.edge**2).sum()) / 2


def log_likelihood(graph, weights):
    every = np.array(list(itertools.product(range(len(graph.classes)), repeat=len(graph))))
    return score(graph, weights, graph.truth) - logsumexp(score(graph, weights, every))


def log_pseudo_likelihood(graph, weights):
    total = 0
    for node in range(len(graph)):
        changed = np.tile(graph.truth, (len(graph.classes), 1))
        changed[:, node] = range(len(graph.classes))
        total += score(graph, weights, graph.truth) - logsumexp(score(graph, weights, changed))
    return total


def direction(seed, classes):
    stacked = np.random.default_rng(seed).normal(size=(11 + classes, classes)) / 3
    stacked[-classes:] = (stacked[-classes:] + stacked[-classes:].T) / 2
    return stacked


def slope(objective, graph, stacked, towards):
    ends = [Weights.of(stacked + step * towards) for step in (1e-5, -1e-5)]
    ahead, behind = (objective(graph, end) + log_prior(end) for end in ends)
    return (ahead - behind) / 2e-5


@pytest.mark.parametrize("classes", [2, 3])
def test_shared_weights_maximise_the_pseudo_likelihood(classes):
    graph = training.joined([generate(20, classes=classes, seed=seed) for seed in (0, 1)])
    best = training.pseudo_likelihood(graph)
    for seed in range(4):
        towards = direction(seed, classes)
        assert abs(slope(log_pseudo_likelihood, graph, np.vstack([best.node, best.edge]), towards)) < 5e-3


@pytest.mark.parametrize("classes", [2, 3])
def test_on_a_tree_the_gradient_of_loopy_bp_is_the_exact_one(classes):
    graph = training.joined([generate(7, alpha=0, rho=0.6, classes=classes, seed=2)])
    at = direction(9, classes)
    found = training.gradient(graph, "loopy-bp", Weights.of(at))
    for seed in range(4):
        towards = direction(seed, classes)
        assert np.vdot(found, towards) == pytest.approx(slope(log_likelihood, graph, at, towards), abs=2e-3)


@pytest.mark.parametrize("method", ["ica", "mean-field", "loopy-bp"])
@pytest.mark.parametrize("rho", [0.2, 0.8])
def test_own_inference_finds_the_odds_of_a_same_class_edge(method, rho):
    edge = training.own_inference(training.joined([generate(600, alpha=0, rho=rho)]), method).edge
    assert (edge[0, 0] + edge[1, 1]) / 2 - edge[0, 1] == pytest.approx(np.log(rho / (1 - rho)), abs=0.4)


def test_weights_stay_finite_when_no_edge_joins_two_classes():
    edge = training.pseudo_likelihood(training.joined([generate(rho=1, omega=0)])).edge
    assert 0 < edge[0, 0] - edge[0, 1] < 10
