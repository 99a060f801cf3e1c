"""Gibbs sampling against the exact marginals, and max-product against every labelling."""

import itertools

import numpy as np
import pytest

import beliefscope as bs
from beliefscope.methods import ica, loopy_bp, max_product
from markov_support import GREEN, RED, brute_force, graph_of, path, potentials, random_case

UNKNOWN = [2, 3, 4, 7, 8]
LEANING = {"agreement": 0.8, "priors": {"4": [0.48, 0.52]}}


def scores(graph, options):
    """Every labelling, and the product of its potentials."""
    phi, psi = potentials(graph, options)
    labellings = np.array(list(itertools.product(range(len(graph.classes)), repeat=len(graph))))
    products = phi[np.arange(len(graph)), labellings].prod(axis=1)
    for (a, b), table in psi.items():
        products *= table[labellings[:, a], labellings[:, b]] if a < b else 1
    return labellings, products


def test_node_4_is_probably_green_but_red_in_the_best_labelling():
    graph = bs.sample("lecture")
    best, drawn = bs.run(graph, "max-product", **LEANING), bs.run(graph, "gibbs", max_iterations=2000, **LEANING)
    assert best.beliefs()[UNKNOWN, GREEN] == pytest.approx([0.1875, 0.48, 0.9412, 0.9846, 0.8], abs=6e-5)
    assert best.findings["labelling"] == best.predictions
    assert best.predictions["4"] == "red"
    assert np.exp(best.findings["log_score"]) == pytest.approx(0.5**4 * 0.52 * 0.8**12 * 0.2**2)
    missed = np.abs(drawn.beliefs()[UNKNOWN, GREEN] - [0.1104, 0.5146, 0.9629, 0.9778, 0.8])
    assert (missed < 4 * drawn.findings["error"][UNKNOWN, GREEN]).all()
    assert drawn.findings["error"].max() < 0.025


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize("seed", range(15))
def test_max_product_finds_a_best_labelling_of_a_forest(seed, ties):
    graph, options = random_case(seed, forest=True, size=7)
    count = len(graph.classes)
    if ties:
        options = {
            "potential": 2 - np.eye(count) if seed % 4 else 1 + np.eye(count),
            "priors": np.ones((7, count)) / count,
        }
    labellings, products = scores(graph, options)
    trace = bs.run(graph, "max-product", **options)
    labels = [graph.column(name) for name in trace.findings["labelling"].values()]
    assert products[(labellings == labels).all(axis=1)] == pytest.approx(products.max())
    assert np.exp(trace.findings["log_score"]) == pytest.approx(products.max())
    best = np.array([[products[column == c].max() for c in range(count)] for column in labellings.T])
    np.testing.assert_allclose(trace.beliefs(), best / best.sum(axis=1, keepdims=True), atol=1e-9)


def test_tied_nodes_agree_on_one_cut_and_a_lone_node_has_no_prediction():
    trace = bs.run(graph_of(path(6), {0: GREEN, 5: RED}, size=7), "max-product", agreement=0.8)
    assert np.count_nonzero(np.diff(trace.predicted()[:6])) == 1
    assert trace.predictions["6"] is None
    assert "5 are tied" in " ".join(trace.notes)


def test_a_labelling_of_a_graph_with_loops_is_not_called_the_best():
    assert "another may score more" in " ".join(bs.run(bs.sample("clique"), "max-product").notes)


@pytest.mark.parametrize("seed", [0, 1, 5])
def test_gibbs_closes_in_on_the_marginals(seed):
    graph, options = random_case(seed)
    trace = bs.run(graph, "gibbs", max_iterations=1500, seed=seed, **options)
    assert (np.abs(trace.beliefs() - brute_force(graph, options)) <= 0.01 + 4 * trace.findings["error"]).all()


def test_the_belief_is_the_share_of_the_draws_after_the_burn_in():
    trace = bs.run(bs.sample("lecture"), "gibbs", max_iterations=30, burn_in=10, **LEANING)
    draws = np.array([trace.method.drawn(trace.moment(number)) for number in range(11, 31)])
    np.testing.assert_allclose(trace.beliefs()[:, RED], draws.mean(axis=0))
    assert [trace.phase(10), trace.phase(11)] == ["Burn-in", "Counting"]
    other = bs.run(trace.graph, "gibbs", max_iterations=30, burn_in=10, seed=1, **LEANING)
    assert not np.array_equal(other.beliefs(), trace.beliefs())


def test_stuck_labels_are_sampled_and_never_converged():
    trace = bs.run(bs.sample("clique"), "gibbs", agreement=0.999, max_iterations=100)
    assert (trace.status, trace.iterations) == ("sampled", 100)
    assert "4 of the 4 unknown nodes drew one class every time" in trace.notes[-1]


def test_a_burn_in_must_leave_something_to_count():
    with pytest.raises(bs.InputError, match="leaves none of the 500 iterations"):
        bs.run(bs.sample("lecture"), "gibbs", burn_in=500)


def test_a_students_rule_can_be_checked():
    assert bs.check(ica.belief, "gibbs").passed
    assert not bs.check(lambda node: node.prior, "gibbs").passed
    assert bs.check(loopy_bp.belief, "max-product", message=max_product.message).passed
    assert "largest" in bs.check(loopy_bp.belief, "max-product", message=loopy_bp.message).mistake
    assert bs.check(lambda v: 0.8 * sum(u.s * u.score for u in v.neighbours) + 0.2 * v.anchor, "spreading").passed
    assert bs.check(lambda v: v.loop * v.embedding + sum(u.s * u.embedding for u in v.neighbours), "convolution").passed
    assert not bs.check(lambda v: v.embedding, "convolution").passed
