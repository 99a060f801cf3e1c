"""The relational classifier's reference values, its endings and its explanations."""

from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

import beliefscope as bs
from support import random_graph

UNKNOWN_ROWS = [2, 3, 4, 7, 8]  # nodes 3, 4, 5, 8 and 9
LIMIT = np.array([19, 57, 97, 107, 112]) / 112
SCHEDULES = ["in-order", "random", "simultaneous"]


@pytest.fixture(scope="module")
def lecture():
    return bs.sample("lecture")


def green(trace, iteration=None):
    return trace.beliefs(iteration)[UNKNOWN_ROWS, trace.graph.column("green")]


def path(size):
    """A path whose ends are known, and opposite."""
    return bs.from_arrays(nx.to_scipy_sparse_array(nx.path_graph(size)), [0, *[-1] * (size - 2), 1])


def test_the_lectures_table(lecture):
    trace = bs.run(lecture)
    assert green(trace, 0).tolist() == [0.5] * 5
    assert green(trace, 1) == pytest.approx([0.1667, 0.4167, 0.7292, 0.9097, 1], abs=5e-5)
    assert green(trace, 2) == pytest.approx([0.1389, 0.4670, 0.8442, 0.9481, 1], abs=5e-5)
    assert green(trace, 3) == pytest.approx([0.1557, 0.5000, 0.8620, 0.9540, 1], abs=5e-5)
    assert green(trace, 4) == pytest.approx([0.1667, 0.5072, 0.8653, 0.9551, 1], abs=5e-5)
    assert green(trace) == pytest.approx(LIMIT, abs=1e-6)
    assert trace.status == "converged"
    assert [trace.predictions[node] for node in "34589"] == ["red", "green", "green", "green", "green"]


def test_node_4_leans_red_before_it_ends_green(lecture):
    trace = bs.run(lecture)
    assert green(trace, 3)[1] == pytest.approx(0.49996, abs=5e-6)
    assert [lecture.classes[trace.predicted(n)[3]] for n in (1, 2, 3, 4)] == ["red", "red", "red", "green"]


def test_the_lectures_limit_is_exact(lecture):
    assert bs.solve(lecture)[UNKNOWN_ROWS, lecture.column("green")] == pytest.approx(LIMIT, abs=1e-15)


def test_simultaneous_reaches_the_same_limit_later(lecture):
    trace = bs.run(lecture, schedule="simultaneous")
    assert green(trace, 1) == pytest.approx([1 / 6, 0.5, 0.75, 5 / 6, 1])
    assert green(trace) == pytest.approx(LIMIT, abs=1e-5)
    assert trace.iterations > bs.run(lecture).iterations


def test_carrying_two_decimals_gives_the_slides_first_three_iterations(lecture):
    trace = bs.run(lecture, carry=2)
    assert [green(trace, number).tolist() for number in (1, 2, 3, 4)] == [
        [0.17, 0.42, 0.73, 0.91, 1],
        [0.14, 0.47, 0.85, 0.95, 1],
        [0.16, 0.50, 0.86, 0.95, 1],
        [0.17, 0.51, 0.87, 0.96, 1],
    ]
    assert trace.status == "converged"
    assert np.array_equal(bs.solve(lecture, carry=2), trace.beliefs())


@pytest.mark.parametrize("seed", range(5))
def test_the_carry_equals_arithmetic_in_fractions(seed):
    graph = random_graph(seed, size=15, classes=2)
    trace = bs.run(graph, carry=2)
    values = [Fraction(round(100 * p), 100) for p in trace.beliefs(0)[:, 0]]
    for number in range(1, trace.iterations + 1):
        for row in np.flatnonzero(~graph.known):
            if read := [values[other] for other in graph.adjacency[[row]].indices]:
                values[row] = Fraction(int(100 * sum(read) / len(read) + Fraction(1, 2)), 100)
        assert trace.beliefs(number)[:, 0].tolist() == [float(value) for value in values]


def test_a_carried_explanation_gives_the_sum_before_rounding(lecture):
    trace = bs.run(lecture, carry=2)
    assert trace.explain("3", 1).sentence.endswith("P(green) comes to 0.1667, carried as 0.17.")
    assert trace.explain("9", 1).sentence == "Node 9 copies its one neighbour."


def test_rounding_can_make_a_simultaneous_run_cycle_and_the_run_says_so():
    traces = [bs.run(path(size), carry=1, schedule="simultaneous") for size in range(4, 12)]
    traces += [bs.run(random_graph(seed, size=12), carry=1, schedule="simultaneous") for seed in range(20)]
    cycling = [trace for trace in traces if trace.status == "cycling"]
    assert cycling
    assert {trace.status for trace in traces} == {"cycling", "converged"}
    for trace in cycling:
        assert np.array_equal(trace.beliefs(), trace.beliefs(trace.iterations - trace.period))
        assert "can cycle" in trace.notes[0]


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("cap", [None, 500, 16])
def test_the_middle_of_a_path_is_a_tie(schedule, cap):
    trace = bs.run(path(5), schedule=schedule, max_iterations=cap)
    if trace.changes[-1] < 1e-4:
        assert list(trace.predictions.values()) == ["0", "0", None, "1", "1"]
    else:
        assert trace.status == "capped"


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_a_long_path_ends_with_the_solved_limit(schedule):
    trace = bs.run(path(100), schedule=schedule)
    assert (trace.status, trace.iterations) == ("solved", 501)
    assert trace.beliefs()[:, 1] == pytest.approx(np.linspace(0, 1, 100), abs=1e-14)
    assert list(trace.predictions.values()) == ["0"] * 50 + ["1"] * 50
    assert trace.outcome == "limit solved directly after 500 iterations"
    assert "solved directly" in trace.explain("7").sentence
    assert "solved" not in trace.explain("7", 500).sentence


def test_a_run_that_stops_far_from_its_limit_is_solved_too():
    trace = bs.run(path(20), tolerance=1e-3)
    assert trace.status == "solved"
    assert trace.iterations < 500
    assert trace.changes[-1] > 1e-4


def test_a_cap_that_the_user_set_is_kept():
    trace = bs.run(path(100), max_iterations=500)
    assert (trace.status, trace.iterations) == ("capped", 500)
    assert np.array_equal(bs.solve(path(100), max_iterations=500), trace.beliefs())
    assert bs.run(path(100), max_iterations=0).iterations == 0


@pytest.mark.parametrize("seed", range(10))
def test_rounding_noise_is_no_cycle(seed):
    graph = random_graph(seed, size=10, weighted=True)
    assert bs.run(graph, schedule="simultaneous", tolerance=0, max_iterations=1000).status != "cycling"


@pytest.mark.parametrize("classes", [1, 2, 3])
def test_nodes_that_no_evidence_reaches_have_no_prediction(classes):
    links = nx.to_scipy_sparse_array(nx.disjoint_union_all(map(nx.path_graph, (2, 2, 1))))
    graph = bs.from_arrays(links, [0] * 5, classes="abc"[:classes]).replace(known=np.arange(5) == 0)
    trace = bs.run(graph)
    assert list(trace.predictions.values()) == ["a", "a", None, None, None]
    assert (trace.undecided, trace.accuracy) == (3, 0.25)
    assert trace.beliefs()[2:] == pytest.approx(1 / classes)
    assert "No known node reaches it" in trace.explain("2").sentence
    assert "no neighbour" in trace.explain("4").sentence


def test_no_known_node(lecture):
    trace = bs.run(lecture.with_known(0))
    assert trace.undecided == 9
    assert trace.notes == ["No node is known, so there is nothing to spread."]


@pytest.mark.parametrize(("direction", "expected"), [("incoming", 1), ("outgoing", 0), ("both", 0.25)])
def test_direction_and_weights(direction, expected):
    graph = bs.from_arrays([[0, 1, 0], [0, 0, 3], [0, 0, 0]], [0, -1, 1])
    assert bs.run(graph, direction=direction).beliefs()[1, 0] == expected


@pytest.mark.parametrize("scale", [5e-324, 1e-300, 1e-200, 1e200, 1e308])
@pytest.mark.parametrize("directed", [False, True])
def test_the_scale_of_the_weights_changes_nothing(scale, directed):
    graph = random_graph(0, directed=directed, degree=8)
    doubled = graph.replace(weighted=True)
    scaled = doubled.replace(adjacency=graph.adjacency * scale)
    options = {"direction": "outgoing"}
    trace = bs.run(scaled, **options)
    assert trace.beliefs() == pytest.approx(bs.run(doubled, **options).beliefs(), abs=1e-12)
    assert bs.solve(scaled, **options) == pytest.approx(bs.solve(doubled, **options), abs=1e-12)
    assert np.isfinite(bs.run(scaled).beliefs()).all()
    assert all("nan" not in str(trace.explain(node)) for node in graph.nodes)


def test_huge_and_tiny_weights_in_one_graph():
    links = np.diag([1e308, 1e308, 5e-324, 1e-323], 1)
    beliefs = bs.solve(bs.from_arrays(links + links.T, [0, -1, 1, -1, 0]))
    assert beliefs[[1, 3], 0] == pytest.approx([1 / 2, 2 / 3])


def test_the_explanation_prints_the_sum(lecture):
    assert str(bs.run(lecture).explain("4", 1)).splitlines()[:2] == [
        "Node 4 averages its 4 neighbours.",
        "P(green) = (0 + 0.1667 + 0.5000 + 1) / 4 = 0.4167",
    ]
