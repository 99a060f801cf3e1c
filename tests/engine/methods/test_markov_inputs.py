"""Potentials as users give them: right, odd, impossible and wrong."""

import numpy as np
import pytest

import beliefscope as bs
from markov_support import ALL, GREEN, ITERATIVE, RED, brute_force, clique, graph_of, path, random_case

PAIR = graph_of([(0, 1)], {0: GREEN}, size=3)
OPPOSED = [[1, 3], [3, 1]]


def second(graph=PAIR, **options):
    return bs.solve(graph, "loopy-bp", **options)[1, GREEN]


def test_the_callers_potential_beats_the_graphs():
    assert second(PAIR.replace(settings={"agreement": 0.9}), potential=OPPOSED) == pytest.approx(0.25)
    assert second(PAIR.replace(settings={"agreement": 0.9}), potential=np.array(OPPOSED)) == pytest.approx(0.25)
    assert second(PAIR.replace(settings={"potential": OPPOSED}), agreement=0.9) == pytest.approx(0.9)
    assert second(PAIR.replace(settings={"potential": np.array(OPPOSED)}), agreement=0.9) == pytest.approx(0.9)


@pytest.mark.parametrize("preset", [{}, {"agreement": 0.7}, {"potential": [[2, 1], [1, 2]]}])
def test_two_potentials_from_the_caller_are_refused(preset):
    with pytest.raises(bs.InputError, match="not both"):
        second(PAIR.replace(settings=preset), agreement=0.9, potential=OPPOSED)


def test_options_may_be_typed_as_text():
    assert second(potential="[[1, 3], [3, 1]]", priors='{"1": [3, 1]}') == pytest.approx(0.5)
    assert second(agreement="0.9", edge_potentials='[["1", "0", [[1, 3], [3, 1]]]]') == pytest.approx(0.25)


def test_the_potential_in_use_and_its_source_are_shown():
    trace = bs.run(PAIR, "mean-field", agreement=0.9, priors={2: [1, 3]})
    assert trace.method.potential == pytest.approx(np.array([[0.9, 0.1], [0.1, 0.9]]))
    assert trace.notes == [
        "The priors φ are uniform, but for the 1 given.",
        "The edge potential ψ is set by the agreement 0.9.",
    ]
    assert trace.beliefs()[2].tolist() == pytest.approx([0.25, 0.75])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"potential": [[1, 2], [3, 1]]}, "symmetric, but has 2 for green with red and 3"),
        ({"potential": [[1, 2, 3]]}, r"a row and a column for each class \(green, red\)"),
        ({"potential": [[1, 2], [2]]}, "a row and a column"),
        ({"potential": [["a", 1], [1, 1]]}, "only numbers"),
        ({"potential": {"a": 1}}, "only numbers"),
        ({"potential": [[1, -1], [-1, 1]]}, "negative"),
        ({"potential": [[1, None], [None, 1]]}, "finite"),
        ({"potential": [[0, 0], [0, 0]]}, "impossible"),
        ({"agreement": 1.2}, "from 0 to 1"),
        ({"damping": 1}, "from 0 to 0.99"),
        ({"priors": {"9": [1, 1]}}, "no node '9'"),
        ({"priors": {"1": [1, 1, 1]}}, "prior of node '1' must have one number for each class"),
        ({"priors": {"1": [0, 0]}}, "0 for every class"),
        ({"priors": np.ones((2, 2))}, "each of the 3 nodes"),
        ({"edge_potentials": [["0", "2", OPPOSED]]}, "no edge between '0' and '2'"),
        ({"edge_potentials": [["0", "1", OPPOSED], ["1", "0", OPPOSED]]}, "two potentials"),
        ({"edge_potentials": [["0", "1"]]}, "must be a list such as"),
        ({"edge_potentials": {"0": 1}}, "must be a list such as"),
    ],
)
def test_a_wrong_option_names_its_fault(options, message):
    with pytest.raises(bs.InputError, match=message):
        second(**options)


@pytest.mark.parametrize("method", ALL)
@pytest.mark.parametrize(
    ("graph", "options"),
    [
        (graph_of(path(3), {0: GREEN, 1: RED}), {"agreement": 1}),
        (graph_of(path(3), {0: GREEN, 2: RED}), {"agreement": 1}),
        (graph_of(path(50), {0: GREEN, 49: RED}), {"agreement": 1}),
        (graph_of(clique(60), {0: GREEN, 1: RED}), {"agreement": 1}),
        (graph_of(path(3), {0: GREEN}), {"agreement": 1, "priors": {"2": [0, 1]}}),
        (graph_of(clique(3), {}), {"agreement": 0}),
    ],
    ids=["known pair", "between two", "far apart", "dense", "prior", "odd loop"],
)
def test_impossible_evidence_is_refused(method, graph, options):
    with pytest.raises(bs.InputError, match="evidence is impossible"):
        bs.run(graph, method, **options)


@pytest.mark.parametrize("method", ITERATIVE)
@pytest.mark.parametrize("schedule", ["in-order", "simultaneous"])
def test_zeros_give_beliefs_and_explanations_without_nan(method, schedule):
    for seed in range(20):
        graph, options = random_case(seed, zeros=True, size=6)
        if brute_force(graph, options) is None:
            continue
        trace = bs.run(graph, method, schedule=schedule, max_iterations=8, **options)
        np.testing.assert_allclose(trace.beliefs().sum(axis=1), 1)
        for row in np.flatnonzero(~graph.known):
            explanation = trace.explain(row)
            assert np.isfinite([term.values for term in explanation.terms]).all()
            assert np.divide(explanation.totals, sum(explanation.totals)) == pytest.approx(explanation.result)


@pytest.mark.parametrize("method", ALL)
def test_the_heaviest_weights_work_and_heavier_ones_are_refused(method):
    def heavy(weight):
        return graph_of([(0, 1, weight), (1, 2, weight), (2, 3, 1)], {0: GREEN, 3: RED})

    assert bs.solve(heavy(1e290), method, agreement=0.7)[:3, GREEN] == pytest.approx(1)
    with pytest.raises(bs.InputError, match="Scale the weights down"):
        bs.solve(heavy(1e308), method, agreement=0.7)


@pytest.mark.parametrize("method", ALL)
def test_full_agreement_copies_the_known_class(method):
    assert bs.solve(graph_of(path(6), {5: RED}), method, agreement=1)[:, RED] == pytest.approx(1)


@pytest.mark.parametrize("method", ALL)
@pytest.mark.parametrize("agreement", [None, 0.8])
def test_graphs_with_next_to_nothing(method, agreement):
    def predictions(*arguments, **more):
        return list(bs.run(graph_of(*arguments, **more), method, agreement=agreement).predictions.values())

    assert predictions([], {0: GREEN, 1: RED}, size=3) == ["green", "red", None]
    assert predictions(path(3), {}) == [None] * 3
    assert predictions(path(2), {0: GREEN, 1: RED}) == ["green", "red"]
    assert predictions(path(3), {2: 0}, size=4, classes=["only"]) == ["only"] * 3 + [None]
