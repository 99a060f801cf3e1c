"""Work behind the page, in real worker processes."""

import os
import sys
import time

import psutil
import pytest

import beliefscope as bs
from beliefscope.study import Sweep
from beliefscope.study.sweep import tasks_of
from beliefscope_ui.hosts.app import executor
from beliefscope_ui.hosts.app.study.live import Runs


def errand(action):
    """A task that does as it is told. It is a closure, so it travels to the worker by value."""

    def task():
        action()
        return [{"pid": os.getpid()}]

    task.runs = task.effort = 1
    return task


@pytest.fixture(autouse=True)
def _no_job_outlives_its_test():
    yield
    until(lambda: not executor._queue)


def until(condition, *watched):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        for job, visitor in watched:
            job.watch(visitor)
        time.sleep(0.02)


def endless():
    """One quick task, then tasks that would take an hour."""
    return Runs([errand(lambda number=number: time.sleep(3600 * number)) for number in range(3)])


def worker_of(job):
    return job.rows(job.tasks)[0]["pid"]


def test_cancelling_ends_one_job_at_once_and_spares_another():
    sweep = Sweep("rho", [0, 1], fixed={"n": 40})
    slow, other = endless(), Runs(tasks_of([sweep]))
    until(lambda: slow.done, (slow, "ann"), (other, "bob"))
    if sys.platform != "win32":
        assert psutil.Process(worker_of(slow)).nice() == min(os.nice(0) + 10, 19)
    slow.leave("ann")
    until(lambda: other.finished and not psutil.pid_exists(worker_of(slow)), (other, "bob"))
    assert other.rows(other.tasks) == sweep.run(workers=1).to_dict("records")


def test_a_shared_job_runs_until_its_last_visitor_has_gone(monkeypatch):
    job = endless()
    until(lambda: job.done, (job, "ann"), (job, "bob"))
    job.leave("ann")
    time.sleep(0.3)
    assert psutil.pid_exists(worker_of(job))
    monkeypatch.setattr(executor, "PATIENCE", 0.1)
    until(lambda: not psutil.pid_exists(worker_of(job)))
    assert (job.done, job.problem) == (1, "")


def test_a_dead_worker_fails_the_job_which_can_be_tried_again(tmp_path):
    mended = tmp_path / "mended"
    job = Runs([errand(lambda: mended.exists() or os._exit(1))])
    until(lambda: job.problem, (job, "ann"))
    mended.touch()
    job.failure = None
    until(lambda: job.finished, (job, "ann"))


def test_a_long_job_gives_way_to_one_that_waits(monkeypatch):
    monkeypatch.setattr(executor, "MOST_AT_ONCE", 1)
    monkeypatch.setattr(executor, "TURN", 0.2)
    long = Runs([errand(lambda: time.sleep(0.05)) for _ in range(10_000)])
    short = Runs([errand(lambda: None)])
    long.watch("ann")
    short.watch("bob")
    assert short.waiting
    until(lambda: short.finished, (long, "ann"), (short, "bob"))
    assert not long.finished
    long.leave("ann")


@pytest.mark.parametrize(
    "sweep", [Sweep("rho", [0, 1], repeats=1000), Sweep("n", [10_000], fixed={"alpha": 0.9}, repeats=100)]
)
def test_a_sweep_past_the_limits_is_refused(sweep):
    with pytest.raises(bs.InputError, match="too big for the app"):
        Runs(tasks_of([sweep]))


def test_one_call_is_done_elsewhere_and_its_refusal_comes_back():
    assert executor.elsewhere(os.getpid) != os.getpid()
    with pytest.raises(bs.InputError, match="no sample 'nothing'"):
        executor.elsewhere(bs.sample, "nothing")
