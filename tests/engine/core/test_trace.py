"""Random access to a run, whatever memory it is given."""

import numpy as np
import pytest
from scipy.sparse import diags_array

import beliefscope as bs
from beliefscope.core.runner import Runner
from support import random_graph

FRAME = 30 * 3 * 8  # the bytes of one iteration's beliefs in `random_graph`


@pytest.fixture(scope="module")
def trace():
    return bs.run(bs.sample("lecture"))


@pytest.fixture
def advances(monkeypatch):
    """The numbers of the iterations that have been computed."""
    numbers, advance = [], Runner.advance
    monkeypatch.setattr(Runner, "advance", lambda *given: numbers.append(given[2]) or advance(*given))
    return numbers


@pytest.mark.parametrize("memory", [0, FRAME, 5 * FRAME, 20 * FRAME])
@pytest.mark.parametrize("schedule", ["in-order", "random", "simultaneous"])
@pytest.mark.parametrize("method", ["relational", "loopy-bp"])
def test_any_budget_gives_the_same_bits_in_any_order(method, schedule, memory):
    graph, options = random_graph(1), {"schedule": schedule, "tolerance": 0, "max_iterations": 13}
    frames = [iteration.beliefs for iteration in bs.iterate(graph, method, **options)]
    whole, small = bs.run(graph, method, **options), bs.run(graph, method, memory=memory, **options)
    assert (len(small.kept) - 1) * FRAME <= memory
    node = graph.nodes[np.flatnonzero(~graph.known)[5]]
    for number in [*np.random.default_rng(0).permutation(len(frames)), *range(len(frames))[::-1]]:
        assert np.array_equal(small.beliefs(number), frames[number])
        assert str(small.explain(node, number)) == str(whole.explain(node, number))


@pytest.mark.parametrize("schedule", ["in-order", "random", "simultaneous"])
def test_each_step_changes_its_own_node_alone(schedule):
    trace = bs.run(random_graph(2), schedule=schedule, max_iterations=3, memory=0)
    beliefs, step = trace.beliefs(0).copy(), 0
    for number in (1, 2, 3):
        for row in trace.schedule.order(number):
            assert np.array_equal(trace.beliefs_at_step(step), beliefs)
            beliefs[row], step = trace.beliefs(number)[row], step + 1
    assert step == trace.steps
    assert np.array_equal(trace.beliefs_at_step(step), beliefs)


def slow_run(memory):
    graph = bs.from_arrays(diags_array([np.ones(44)] * 2, offsets=[1, -1]), [0, *[-1] * 43, 1])
    return bs.run(graph, memory=memory)


def test_the_first_iterations_are_all_kept():
    trace = slow_run(40 * FRAME)
    assert trace.kept[:7] == list(range(7))
    assert len(trace.kept) <= 31
    assert np.diff(trace.kept).max() <= 32


def test_rewinding_recomputes_little(advances):
    trace = slow_run(20 * FRAME)
    advances.clear()
    for number in range(trace.iterations, -1, -1):
        trace.beliefs(number)
    assert len(advances) < 4 * trace.iterations


def test_steps_within_one_iteration_recompute_nothing(advances):
    trace = slow_run(0)
    trace.beliefs_at_step(43 * 100 + 20)
    advances.clear()
    for part in range(43):
        trace.beliefs_at_step(43 * 100 + part)
    assert advances == []


def test_a_solved_frame_is_one_step():
    trace = slow_run(0)
    assert (trace.status, trace.steps) == ("solved", 500 * 43 + 1)
    assert np.array_equal(trace.beliefs_at_step(trace.steps - 1), trace.beliefs(500))
    assert np.array_equal(trace.beliefs_at_step(trace.steps), trace.beliefs())
    assert len(trace.changes) == trace.iterations + 1


def test_iterating_is_lazy(advances):
    iterations = bs.iterate(bs.sample("lecture"))
    assert (next(iterations).number, advances) == (0, [])
    assert (next(iterations).number, advances) == (1, [1])


def test_beliefs_are_read_only(trace):
    assert not any(trace.beliefs(number).flags.writeable for number in range(trace.iterations + 1))


def test_the_history_as_a_table(trace):
    table = trace.to_pandas()
    assert table.shape == (9 * (trace.iterations + 1), 2)
    assert table.loc[(1, "4"), "green"] == pytest.approx(5 / 12)


def test_progress_sees_every_iteration():
    seen = []
    trace = bs.run(bs.sample("lecture"), progress=lambda iteration: seen.append(iteration.number))
    assert seen == list(range(trace.iterations + 1))


@pytest.mark.parametrize("bad", [-1, 10_000, 1.5, "2"])
def test_an_iteration_or_step_that_the_run_does_not_have(trace, bad):
    for ask in (trace.beliefs, trace.predicted, trace.beliefs_at_step, lambda n: trace.explain("4", n)):
        with pytest.raises(bs.InputError, match="The run has"):
            ask(bad)


def test_a_node_that_the_graph_does_not_have(trace):
    with pytest.raises(bs.InputError, match="no node '10'"):
        trace.explain(10)
