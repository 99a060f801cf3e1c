"""A run that says it has converged is near its fixed point."""

import numpy as np
import pytest
from scipy.sparse import diags_array

import beliefscope as bs
from markov_support import GREEN, graph_of, path
from support import random_graph

TIED_TIGHTLY = graph_of([(0, 1, 1), (1, 2, 1e7)], {0: GREEN})


@pytest.mark.parametrize("schedule", ["in-order", "random", "simultaneous"])
def test_averaging_that_stands_still_far_from_its_limit_is_solved_whatever_the_cap(schedule):
    trace = bs.run(TIED_TIGHTLY, schedule=schedule, max_iterations=1000)
    assert trace.status == "solved"
    assert trace.beliefs()[:, GREEN].tolist() == [1, 1, 1]
    assert bs.solve(TIED_TIGHTLY, schedule=schedule, max_iterations=1000)[:, GREEN].tolist() == [1, 1, 1]


def test_a_cap_is_never_passed_to_solve():
    assert bs.run(TIED_TIGHTLY, max_iterations=1).outcome == "stopped at the cap after 1 iteration"


@pytest.mark.parametrize("schedule", ["in-order", "simultaneous"])
def test_a_rule_with_no_solver_that_only_creeps_is_capped(schedule):
    trace = bs.run(TIED_TIGHTLY, lambda node: sum(u.weight * u.belief for u in node.neighbours), schedule=schedule)
    assert trace.status == "capped"


@pytest.mark.parametrize("schedule", ["in-order", "simultaneous"])
@pytest.mark.parametrize("beside", [[], [(3, 4), (4, 5), (5, 6)]], ids=["alone", "beside a part that settles"])
def test_mean_field_follows_faint_evidence_that_grows(schedule, beside):
    graph = graph_of([(0, 1, 1e-9), (1, 2, 1.7), *beside], {0: GREEN, 3: GREEN})
    trace = bs.run(graph, "mean-field", agreement=0.8, schedule=schedule, damping=0.2)
    far = bs.solve(graph, "mean-field", agreement=0.8, tolerance=0, max_iterations=3000)
    assert far[1, GREEN] > 0.8
    assert trace.status == "converged"
    assert np.abs(trace.beliefs() - far).max() < 1e-4


@pytest.mark.parametrize("method", ["mean-field", "loopy-bp"])
@pytest.mark.parametrize("damping", [0, 0.95])
def test_converged_runs_are_near_where_they_would_end(method, damping):
    for seed in (1, 2):
        graph = random_graph(seed, size=12, weighted=True)
        options = {"agreement": 0.6, "damping": damping, "max_iterations": 5000}
        trace = bs.run(graph, method, **options)
        assert trace.status == "converged"
        assert np.abs(trace.beliefs() - bs.solve(graph, method, tolerance=1e-8, **options)).max() < 1e-4


def test_looking_ahead_adds_no_iteration_to_a_run_that_has_arrived():
    trace = bs.run(graph_of(path(60), {0: GREEN}), "loopy-bp", agreement=0.8, schedule="simultaneous")
    assert trace.changes[-1] < 1e-6 <= min(trace.changes[1:-1])


def test_a_history_too_large_for_a_table_is_refused():
    links = diags_array([np.ones(99_999)] * 2, offsets=[1, -1])
    trace = bs.run(bs.from_arrays(links, [0, *[-1] * 99_998, 1]), max_iterations=50, memory=0)
    with pytest.raises(bs.InputError, match="10,200,000 beliefs, and the limit for a table is 10,000,000"):
        trace.to_pandas()
