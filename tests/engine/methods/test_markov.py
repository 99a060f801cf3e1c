"""The four methods against reference values, brute force and the formulas."""

import numpy as np
import pytest

import beliefscope as bs
from markov_support import (
    ALL,
    GREEN,
    ITERATIVE,
    RED,
    brute_force,
    by_the_formulas,
    clique,
    free_energy,
    graph_of,
    path,
    random_case,
)


def green(graph, method, **options):
    return bs.solve(graph, method, **options)[~graph.known, graph.column("green")]


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("exact", [0.1141, 0.5345, 0.9642, 0.9780, 0.8]),
        ("loopy-bp", [0.1141, 0.5345, 0.9642, 0.9780, 0.8]),
        ("mean-field", [0.0643, 0.5344, 0.9854, 0.9840, 0.8]),
        ("ica", [0.0154, 0.5, 0.9412, 0.9846, 0.8]),
    ],
)
def test_the_lecture(method, expected):
    assert green(bs.sample("lecture"), method, agreement=0.8) == pytest.approx(expected, abs=5e-5)


def test_a_tied_node_keeps_its_label_but_has_no_prediction():
    trace = bs.run(bs.sample("lecture"), "ica", agreement=0.8)
    assert trace.predictions["4"] is None
    assert trace.explain("4").sentence.endswith("It is tied, so it keeps the label red.")
    notes = [term.note for term in trace.explain("4", 1).terms]
    assert notes == ["", "known red", "label red", "no label yet", "known green"]


@pytest.mark.parametrize(("method", "near"), [("exact", 0.6531), ("loopy-bp", 0.6531), ("mean-field", 0.6979)])
def test_the_path_of_four(method, near):
    graph = graph_of(path(4), {0: GREEN, 3: RED})
    assert green(graph, method, agreement=0.8) == pytest.approx([near, 1 - near], abs=5e-5)


@pytest.mark.parametrize(
    ("method", "first", "others"),
    [("exact", 0.55, 0.5464), ("loopy-bp", 0.9593, 0.9542), ("mean-field", 0.9854, 0.9824)],
)
def test_the_clique_converges_and_is_wrong(method, first, others):
    assert bs.run(bs.sample("clique"), method).status == "converged"
    assert green(bs.sample("clique"), method) == pytest.approx([first, *[others] * 3], abs=5e-5)


@pytest.mark.parametrize("method", ALL)
@pytest.mark.parametrize("reds", [400, 20_000])
def test_a_hub(method, reds):
    leaves = range(1, 2 * reds + 2)
    graph = graph_of([(0, leaf) for leaf in leaves], {leaf: RED if leaf <= reds else GREEN for leaf in leaves})
    assert green(graph, method, agreement=0.9) == pytest.approx([0.9])
    tied = bs.run(graph.with_classes({str(leaves[-1]): None}), method, agreement=0.9)
    assert tied.predictions["0"] is None


@pytest.mark.parametrize("method", ALL)
def test_a_hub_is_explained_in_readable_numbers(method):
    graph = graph_of([(0, leaf) for leaf in range(1, 2002)], {leaf: 1 - leaf % 2 for leaf in range(1, 2002)})
    assert bs.run(graph, method, agreement=0.9).explain("0").totals == pytest.approx([1, 1 / 9])


@pytest.mark.parametrize("zeros", [False, True])
@pytest.mark.parametrize(("method", "forest"), [("loopy-bp", True), ("exact", True), ("exact", False)])
def test_against_brute_force(method, forest, zeros):
    for seed in range(30):
        graph, options = random_case(seed, forest, zeros, size=7)
        expected = brute_force(graph, options)
        if expected is None:
            with pytest.raises(bs.InputError, match="impossible"):
                bs.run(graph, method, **options)
        else:
            strict = {"tolerance": 1e-12} if method == "loopy-bp" else {}
            np.testing.assert_allclose(bs.solve(graph, method, **options, **strict), expected, atol=1e-9)


@pytest.mark.parametrize("schedule", ["in-order", "random", "simultaneous"])
@pytest.mark.parametrize(
    ("method", "damping"), [*((method, None) for method in ITERATIVE), ("mean-field", 0.4), ("loopy-bp", 0.4)]
)
def test_against_the_formulas(method, damping, schedule):
    for seed in range(8):
        graph, options = random_case(seed, size=12)
        trace = bs.run(graph, method, schedule=schedule, damping=damping, max_iterations=3, **options)
        orders = [trace.schedule.order(number + 1) for number in range(trace.iterations)]
        beliefs, messages = by_the_formulas(method, graph, options, orders, schedule == "simultaneous", damping or 0)
        np.testing.assert_allclose(trace.beliefs(), beliefs, atol=1e-12)
        if method == "loopy-bp":
            senders, recipients, values = trace.method.messages(trace.moment().after)
            pairs = list(zip(senders, recipients, strict=True))
            assert sorted(pairs) == sorted(pair for pair in messages if not graph.known[pair[1]])
            np.testing.assert_allclose(values, [messages[pair] for pair in pairs], atol=1e-12)


@pytest.mark.parametrize("schedule", ["in-order", "random", "simultaneous"])
@pytest.mark.parametrize("method", ITERATIVE)
@pytest.mark.parametrize(("count", "agreement"), [(2, 0.7), (4, 0.1), (4, 0.6)])
def test_many_classes_follow_the_formulas(method, schedule, count, agreement):
    rng = np.random.default_rng(count)
    edges = [pair for pair in clique(40) if rng.random() < 0.1]
    graph = graph_of(edges, {node: node % count for node in range(0, 40, 7)}, 40, "abcd"[:count])
    priors = rng.dirichlet(np.ones(count), 40)
    trace = bs.run(graph, method, schedule=schedule, agreement=agreement, priors=priors, max_iterations=3)
    options = {"priors": priors, "potential": np.where(np.eye(count), agreement, (1 - agreement) / (count - 1))}
    orders = [trace.schedule.order(number + 1) for number in range(trace.iterations)]
    beliefs, _ = by_the_formulas(method, graph, options, orders, schedule == "simultaneous")
    np.testing.assert_allclose(trace.beliefs(), beliefs, atol=1e-12)


@pytest.mark.parametrize("schedule", ["in-order", "random", "simultaneous"])
@pytest.mark.parametrize("contrast", [2, 1e9, 1e90])
@pytest.mark.parametrize("damping", [0, 0.3])
def test_stark_potentials_follow_the_formulas(schedule, contrast, damping):
    rng = np.random.default_rng(1)
    graph = graph_of([pair for pair in clique(40) if rng.random() < 0.07], {0: 0, 7: 1, 14: 2}, 40, "abc")
    psi = contrast ** rng.random((3, 3))
    options = {"priors": rng.dirichlet(np.ones(3), 40), "potential": psi + psi.T}
    trace = bs.run(graph, "loopy-bp", schedule=schedule, damping=damping, max_iterations=3, **options)
    orders = [trace.schedule.order(number + 1) for number in range(trace.iterations)]
    beliefs, _ = by_the_formulas("loopy-bp", graph, options, orders, schedule == "simultaneous", damping)
    np.testing.assert_allclose(trace.beliefs(), beliefs, atol=1e-12)


def test_many_short_paths_are_exact_and_keep_their_ties():
    edges = [(first + node, first + node + 1) for first in range(0, 1500, 5) for node in range(4)]
    graph = graph_of(edges, {node: node % 5 // 4 for node in range(1500) if node % 5 in (0, 4)}, classes="abc")
    beliefs = bs.solve(graph, "loopy-bp", agreement=0.7, schedule="simultaneous")
    np.testing.assert_allclose(beliefs, bs.solve(graph, "exact", agreement=0.7), atol=1e-14)
    assert (beliefs[2::5, 0] == beliefs[2::5, 1]).all()


def test_messages_follow_the_formula_under_zeros():
    graph = graph_of(path(4), {0: GREEN})
    trace = bs.run(graph, "loopy-bp", agreement=1)
    sent = {message.to: message.result for message in trace.explain("2").messages}
    assert sent == {1: pytest.approx([0.5, 0.5]), 3: [1, 0]}


@pytest.mark.parametrize("method", ALL)
@pytest.mark.parametrize(("leaves", "rescaled"), [(4, False), (400, True)])
def test_an_explanation_says_when_its_product_is_rescaled(method, leaves, rescaled):
    star = graph_of([(0, leaf) for leaf in range(1, leaves + 2)], {leaf: leaf % 2 for leaf in range(1, leaves + 1)})
    said = bs.run(star, method, agreement=0.8).explain("0")
    product = np.prod([term.values for term in said.terms], axis=0)
    assert ("The product is too small to read, so it is rescaled" in said.sentence) == rescaled
    assert said.totals == pytest.approx(product / product.max() if rescaled else product)


def test_an_explanation_says_when_a_factor_is_rescaled():
    said = bs.run(graph_of([(0, 1, 100)], {1: GREEN}), "mean-field", potential=[[9, 1], [1, 9]]).explain("0")
    assert "A factor is too large to read" in said.sentence
    assert said.terms[1].values[0] == 1


def test_a_hub_prints_its_first_terms_and_messages_and_counts_the_rest():
    star = graph_of([(0, leaf) for leaf in range(1, 1201)], {1: GREEN})
    said = bs.run(star, "loopy-bp").explain("0")
    lines = str(said).splitlines()
    assert (len(said.terms), len(said.messages), len(lines)) == (1201, 1199, 85)
    assert (lines[61], lines[-1]) == ("  … and 1,141 more", "  … and messages to 1,179 more")
    assert " + 1,140 more terms) / 1200 = " in str(bs.run(star, "relational").explain("0", 1))


@pytest.mark.parametrize("damping", [0, 0.5])
def test_mean_field_never_raises_its_free_energy(damping):
    for seed in range(12):
        graph, options = random_case(seed)
        trace = bs.run(graph, "mean-field", damping=damping, max_iterations=5, **options)
        energies = [free_energy(graph, options, trace.beliefs_at_step(step)) for step in range(trace.steps + 1)]
        assert np.diff(energies).max() < 1e-12
        assert energies[-1] < energies[0]


@pytest.mark.parametrize("method", ["loopy-bp", "exact"])
def test_heavy_edges_that_pull_against_each_other_lose_nothing(method):
    graph = graph_of([(0, 1, 5000), (1, 2, 9000), (2, 3, 9000), (3, 4, 5001)], {0: GREEN, 4: RED})
    assert green(graph, method, agreement=0.8) == pytest.approx([0.2] * 3)


@pytest.mark.parametrize("method", ["mean-field", "loopy-bp", "exact"])
def test_the_middle_of_a_path_stays_tied(method):
    predictions = bs.run(graph_of(path(5), {0: GREEN, 4: RED}), method, agreement=0.7).predictions
    assert list(predictions.values()) == ["green", "green", None, "red", "red"]


@pytest.mark.parametrize("method", ALL)
@pytest.mark.parametrize("count", [2, 3, 7])
def test_rounding_never_tips_a_cluster_that_has_no_evidence(method, count):
    edges = clique(6) + [(6 + a, 6 + b) for a, b in path(40)]
    graph = graph_of(edges, {45: 0}, classes="abcdefg"[:count])
    assert np.ptp(bs.solve(graph, method, agreement=0.9)[:6]) < 1e-12


@pytest.mark.parametrize("method", ALL)
def test_a_lopsided_potential_is_not_evidence(method):
    trace = bs.run(graph_of([(0, 1), (2, 3)], {0: GREEN}, size=5), method, potential=[[5, 1], [1, 2]])
    assert list(trace.predictions.values()) == ["green", "green", None, None, None]


def test_damping_calms_a_swing():
    graph = bs.sample("flip")
    assert bs.run(graph, "mean-field", agreement=0.95).status == "cycling"
    assert bs.run(graph, "mean-field", agreement=0.95, damping=0.5).status == "converged"


def test_exact_handles_large_graphs_with_few_loops():
    parents = np.random.default_rng(0).integers(np.arange(1, 600))
    tree = graph_of(list(zip(parents.tolist(), range(1, 600), strict=True)), {5: GREEN, 77: RED, 500: RED})
    np.testing.assert_allclose(
        bs.solve(tree, "exact", agreement=0.9),
        bs.solve(tree, "loopy-bp", agreement=0.9, tolerance=1e-12),
        atol=1e-9,
    )
    expected = 0.5 + 0.998 ** np.arange(1, 2000) / 2
    assert green(graph_of(path(2000), {0: GREEN}), "exact", agreement=0.999) == pytest.approx(expected)
    assert bs.run(bs.sample("karate"), "exact").accuracy > 0.9


@pytest.mark.parametrize("edges", [clique(30), clique(200), path(100_002)])
def test_exact_refuses_what_is_too_large(edges):
    with pytest.raises(bs.InputError, match=r"too large for exact marginals.*loopy-bp"):
        bs.run(graph_of(edges, {0: GREEN}), "exact", agreement=0.8)


def test_the_tree_sample_is_exact():
    graph = bs.sample("tree")
    np.testing.assert_allclose(bs.solve(graph), bs.solve(graph, "exact"), atol=1e-12)


def test_the_flip_sample_cycles_until_the_nodes_take_turns():
    trace = bs.run(bs.sample("flip"))
    assert (trace.status, trace.period) == ("cycling", 2)
    assert bs.run(bs.sample("flip"), schedule="in-order").status == "converged"


def test_the_stuck_sample_is_a_local_minimum():
    graph = bs.sample("stuck")
    assert green(graph, "mean-field").max() < 0.05
    assert min(green(graph, "exact").min(), green(graph, "loopy-bp").min()) > 0.85
    options = {"potential": [[0.9, 0.1], [0.1, 0.9]], "priors": np.full((len(graph), 2), 0.5)}
    stuck, freed = bs.solve(graph), bs.solve(graph, schedule=graph.nodes[::-1])
    assert free_energy(graph, options, freed) < free_energy(graph, options, stuck) - 1


def test_exact_explains_evidence_that_underflows_on_both_sides():
    graph = graph_of([(0, 1, 5000), (1, 2, 9000), (2, 3, 5001)], {0: GREEN, 3: RED})
    assert bs.run(graph, "exact", agreement=0.8).explain("1").totals == pytest.approx([0.25, 1])
