"""Shares, gains and rates of averaging, against the lecture's values and dense algebra."""

import json
import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import csr_array

import beliefscope as bs
from beliefscope import insight
from beliefscope.insight.energies import descent
from beliefscope.insight.settling import settling
from beliefscope.insight.walk import Walk
from beliefscope.insight.walkers import release
from support import random_graph

LECTURE = {
    "3": ([52, 41, 15, 4], 1.625, 0.6089),
    "4": ([44, 11, 45, 12], 1.875, 0.3482),
    "5": ([12, 3, 53, 44], 1.875, 0.6445),
    "8": ([4, 1, 55, 52], 1.625, 0.7892),
    "9": ([0, 0, 0, 112], 1, 0.8393),
}
SHAPES = [
    (seed, size, directed, direction)
    for seed, size in enumerate([12, 25, 40, 40])
    for directed, direction in [(False, "both"), (True, "both"), (True, "incoming"), (True, "outgoing")]
]


@pytest.fixture(scope="module")
def lecture():
    return bs.run(bs.sample("lecture"))


def path(size, ends=(0, 1)):
    truth = np.full(size, -1)
    truth[[0, -1]] = ends
    return bs.from_arrays(csr_array(([1.0] * (size - 1), (range(size - 1), range(1, size))), (size, size)), truth)


def dense_steps(graph, direction="both"):
    links = graph.adjacency.toarray()
    reads = {"both": graph.undirected.toarray(), "outgoing": links, "incoming": links.T}[direction]
    steps = reads / np.maximum(reads.sum(axis=1, keepdims=True), 1e-300)
    still = graph.known | ~reads.any(axis=1)
    steps[still] = np.eye(len(graph))[still]
    return steps


def dense_ends(graph, direction):
    """Where walks are after 2**26 steps."""
    return np.linalg.matrix_power(dense_steps(graph, direction), 2**26)


def dense_limit(graph, direction):
    count = len(graph.classes)
    met = dense_ends(graph, direction)[:, graph.known] @ np.eye(count)[graph.truth[graph.known]]
    return met + (1 - met.sum(axis=1, keepdims=True)) / count


def dense_rate(graph, direction, order, simultaneous):
    reached = dense_ends(graph, direction)[:, graph.known].sum(axis=1) > 0
    order = order[reached[order]]
    steps, matrix = dense_steps(graph, direction)[np.ix_(order, order)], np.eye(len(order))
    for row in range(len(order)):
        matrix[row] = steps[row] if simultaneous else steps[row] @ matrix
    return np.abs(np.linalg.eigvals(matrix)).max(initial=0)


@pytest.mark.parametrize("node", LECTURE)
def test_the_lectures_shares_steps_and_mistakes(lecture, node):
    shares, steps, left = LECTURE[node]
    found = insight.influence(lecture, node)
    assert [112 * found[known] for known in "1267"] == pytest.approx(shares, abs=1e-10)
    assert list(found.values()) == sorted(found.values(), reverse=True)
    assert insight.why(lecture, node).steps == pytest.approx(steps)
    assert insight.rank(lecture).mistakes == pytest.approx(0.8393, abs=5e-5)
    assert 47 / 56 - dict(insight.next_to_label(lecture))[node] == pytest.approx(left, abs=5e-5)


def test_the_lectures_rates_and_energy(lecture):
    rates = {course.schedule: course.rate for course in settling(lecture).courses}
    assert rates == pytest.approx({"in-order": 0.1932, "simultaneous": 0.4396, "random": None}, abs=5e-5)
    energies = descent(lecture).values
    assert len(energies) == lecture.steps + 1
    assert (energies[0], energies[-1]) == pytest.approx((2.25, 0.8482), abs=5e-5)
    assert np.diff(energies).max() < 1e-15


def test_the_error_falls_at_the_rate(lecture):
    for course in settling(lecture).courses:
        if course.rate:
            assert (course.errors[-1] / course.errors[-3]) ** 0.5 == pytest.approx(course.rate, rel=0.01)


@pytest.mark.parametrize(("seed", "size", "directed", "direction"), SHAPES)
def test_shares_gains_and_rates_agree_with_dense_algebra(seed, size, directed, direction):
    graph = random_graph(seed, size, degree=2, known=0.15, directed=directed, weighted=True)
    trace = bs.run(graph, direction=direction)
    ends, limit = dense_ends(graph, direction), dense_limit(graph, direction)
    gains = dict(insight.next_to_label(trace))
    assert len(gains) == (~graph.known).sum()
    for row, node in enumerate(graph.nodes):
        shares = insight.influence(trace, node)
        found = [shares.get(graph.nodes[known], 0) for known in np.flatnonzero(graph.known)]
        assert found == pytest.approx(ends[row, graph.known], abs=1e-7)
        assert insight.why(trace, node).belief == pytest.approx(limit[row], abs=1e-7)
        if not graph.known[row]:
            after = [dense_limit(graph.with_classes({node: name}), direction) for name in graph.classes]
            left = limit[row] @ [(1 - beliefs.max(axis=1)).sum() for beliefs in after]
            assert gains[node] == pytest.approx((1 - limit.max(axis=1)).sum() - left, abs=1e-6)
    for schedule in ("in-order", "simultaneous", list(graph.nodes[::-1])):
        run = bs.run(graph, direction=direction, schedule=schedule)
        wanted = dense_rate(graph, direction, run.schedule.order(1), schedule == "simultaneous")
        assert insight.rate(run) == pytest.approx(wanted, abs=1e-8)


@pytest.mark.parametrize("direction", ["both", "outgoing"])
@pytest.mark.parametrize("schedule", ["in-order", "simultaneous"])
def test_a_middling_graph_has_the_dense_rate_and_shares(direction, schedule):
    graph = random_graph(5, 400, known=0.03, directed=True, weighted=True)
    trace = bs.run(graph, direction=direction, schedule=schedule, max_iterations=1)
    wanted = dense_rate(graph, direction, trace.schedule.order(1), schedule == "simultaneous")
    assert insight.rate(trace) == pytest.approx(wanted, abs=1e-8)
    shares = insight.influence(trace, 7)
    ends = dense_ends(graph, direction)[7]
    assert shares
    assert shares == pytest.approx({node: ends[int(node)] for node in shares}, abs=1e-7)


def test_a_long_path_has_the_textbook_shares_steps_and_rates():
    size = 5001
    trace = bs.run(path(size), max_iterations=0)
    assert insight.influence(trace, 1000) == pytest.approx({"0": 0.8, "5000": 0.2}, abs=1e-9)
    assert insight.why(trace, 1000).steps == pytest.approx(1000 * 4000)
    assert 1 - insight.rate(trace) == pytest.approx(np.sin(np.pi / 5000) ** 2, rel=1e-6)


@pytest.mark.parametrize("direction", ["both", "outgoing"])
def test_a_large_tangled_graph_ranks_a_stated_shortlist(direction):
    random, size = np.random.default_rng(0), 3400
    links = csr_array((np.ones(4 * size), tuple(random.integers(size, size=(2, 4 * size)))), (size, size))
    graph = bs.from_arrays(links, random.integers(2, size=size)).with_known(0.05)
    trace = bs.run(graph, direction=direction, tolerance=1e-11)
    ranking = insight.rank(trace)
    assert len(ranking.rows) == 20
    assert "shortlist is ranked: the 20 of the 3,230 nodes" in ranking.meaning
    node, belief = graph.nodes[ranking.rows[0]], trace.beliefs()[ranking.rows[0]]
    after = [bs.solve(graph.with_classes({node: name}), direction=direction) for name in graph.classes]
    left = belief @ [(1 - beliefs.max(axis=1)).sum() for beliefs in after]
    assert ranking.gains[0] == pytest.approx(ranking.mistakes - left, abs=1e-4)
    assert insight.why(trace, node).belief == pytest.approx(belief, abs=1e-8)
    assert insight.rate(trace) == pytest.approx(trace.changes[-1] / trace.changes[-2], abs=2e-3)


def test_only_one_fixed_matrix_has_a_rate():
    graph = bs.sample("lecture")
    for settings in ({"schedule": "random"}, {"carry": 2}, {"method": "ica"}, {"method": "loopy-bp"}):
        assert insight.rate(bs.run(graph, **settings)) is None
    assert insight.rate(bs.run(path(3))) == insight.rate(bs.run(path(2))) == 0
    assert insight.rate(bs.run(path(500), direction="outgoing")) == 0


def test_a_known_node_a_tie_and_a_node_that_nothing_reaches_each_get_a_true_sentence():
    links = np.zeros((7, 7))
    links[[0, 1, 2, 3, 5], [1, 2, 3, 4, 6]] = 1
    graph = bs.from_arrays(links + links.T, [-1] * 7).with_classes({"0": "green", "4": "red"})
    trace = bs.run(graph)
    assert [insight.why(trace, node).sentence for node in (0, 1, 2, 5)] == [
        "Node 0 is known to be green, so it owes nothing to any other node.",
        "Node 1 is classed as green: at the limit, 75% of its belief comes from known green nodes. "
        "Node 0 has the largest share, 75%.",
        "Node 2 is tied between green and red: at the limit, 50% of its belief comes from each. "
        "Node 0 and node 4 have the largest share, 50% each.",
        "No walk from node 5 can meet a known node, so it has no prediction.",
    ]
    assert insight.influence(trace, 0) == {"0": 1, "4": 0}
    assert insight.influence(trace, 5) == {}
    with pytest.raises(bs.InputError, match="no node 'Zed'"):
        insight.influence(trace, "Zed")


def test_walks_that_follow_arrows_can_be_lost():
    links = np.zeros((3, 3))
    links[0, [1, 2]] = 3, 1
    graph = bs.from_arrays(links, [-1] * 3).with_classes({"1": "green"}).with_class_names(["red"])
    found = insight.why(bs.run(graph, direction="outgoing"), 0)
    assert (found.lost, *found.values, *found.belief) == pytest.approx((0.25, 0.75, 0.875, 0.125))
    assert "75% of its belief comes from known green nodes" in found.sentence
    assert "25% of walks never meet a known node" in found.sentence


@pytest.mark.parametrize("direction", ["both", "outgoing"])
def test_walkers_follow_edges_and_their_tally_closes_in_on_the_shares(direction):
    graph = random_graph(3, 25, known=0.2, directed=True, weighted=True)
    walk = Walk(bs.run(graph, direction=direction))
    row = int(np.flatnonzero(walk.moving)[0])
    walkers, (stops, visits) = release(walk, row, 20_000), walk.ends(row)
    for trail in np.split(walkers.rows, walkers.starts[1:-1])[:200]:
        assert trail[0] == row
        assert dense_steps(graph, direction)[trail[:-1], trail[1:]].all()
        assert not graph.known[trail[:-1]].any()
    assert np.bincount(walkers.ends, minlength=25) / 20_000 == pytest.approx(stops, abs=0.012)
    assert np.diff(walkers.starts).mean() - 1 == pytest.approx(visits.sum(), rel=0.03)
    assert walk.flows(visits).toarray().sum(axis=0) == pytest.approx(stops - np.eye(25)[row])
    assert np.array_equal(release(walk, row, seed=1).rows, release(walk, row, seed=1).rows)
    assert not np.array_equal(release(walk, row, seed=1).ends, release(walk, row, seed=2).ends)


def test_endless_walks_are_refused():
    with pytest.raises(bs.InputError, match="too long to follow"):
        release(Walk(bs.run(path(400), max_iterations=0)), 200)


ANSWERS = """
import json, sys
if sys.argv[1] == "numpy alone":
    sys.modules.update(dict.fromkeys(["scipy", "pandas", "pyarrow", "sklearn"]))
import numpy as np
import beliefscope as bs
from beliefscope.insight import difference, energies, walk, walkers

random, found = np.random.default_rng(0), []
links = (random.random((500, 500)) < 0.005) * random.uniform(0.5, 2, (500, 500))
graph = bs.from_arrays(links, random.integers(3, size=500)).with_known(0.05)
runs = [bs.run(graph, direction=direction, max_iterations=3) for direction in ("both", "outgoing")]
for trace in runs:
    steps = walk.Walk(trace)
    row = int(np.flatnonzero(steps.moving)[0])
    found += [*trace.influence(row).values(), *(gain for _, gain in trace.next_to_label()), trace.rate]
    found += [*walkers.release(steps, row, 20).ends.tolist(), steps.flows(steps.ends(row)[1]).data.max()]
print(json.dumps([*found, *energies.descent(runs[0]).values, len(difference(*runs).flipped)]))
"""


def test_numpy_alone_gives_the_same_answers():
    alone, usual = (
        json.loads(subprocess.check_output([sys.executable, "-c", ANSWERS, way])) for way in ("numpy alone", "scipy")
    )
    assert len(usual) > 700
    assert alone == pytest.approx(usual, abs=1e-7)
