"""The rules, on made-up results whose verdicts are plain."""

import pytest

from beliefscope.study import results
from beliefscope.study.panels import default_sweeps
from beliefscope.study.sweep import tasks_of
from beliefscope.study.verdicts import verdicts

POINTS = [task.case for task in tasks_of(default_sweeps())]


def made_up(fails, status="converged"):
    """Every run scores 90%, or 50% where `fails` says so."""
    return results.table(
        {"alpha": case.alpha, "rho": case.rho, "omega": case.omega, "seed": case.seed, "fold": 0}
        | {"method": method, "accuracy": 0.5 if failed else 0.9, "status": status if failed else "converged"}
        | {"link": f"{method} {case.alpha} {case.rho}"}
        for case in POINTS
        for method in case.methods
        for failed in [fails(method, case)]
    )


def as_the_study_says(method, case):
    dense, unlucky = case.alpha == 0.5, case.seed == 0
    if method == "mean-field":
        return dense and unlucky and case.rho in (0, 1)
    return method == "loopy-bp" and dense and unlucky and case.rho == 1


def holding(runs):
    return [[check.holds for check in verdict.checks] for verdict in verdicts(runs)]


def test_results_like_the_study_reproduce_it():
    judged = verdicts(made_up(as_the_study_says))
    assert [verdict.outcome for verdict in judged] == ["reproduced"] * 4
    assert [verdict.link for verdict in judged[1:]] == ["loopy-bp 0.5 1.0", "loopy-bp 0.5 1.0", None]
    assert judged[1].checks[0].numbers == "2 of 6 runs (33.3%) against 0 of 192 runs (0.0%)."


def test_methods_that_never_differ_reproduce_only_that_bp_is_good():
    outcomes = [verdict.outcome for verdict in verdicts(made_up(lambda method, case: False))]
    assert outcomes == ["not reproduced", "partly reproduced", "not reproduced", "not reproduced"]


def test_a_failure_that_did_not_converge_is_neither_stuck_nor_misleading():
    stuck, _, misleading, _ = holding(made_up(as_the_study_says, status="capped"))
    assert stuck == misleading == [False, False]


def test_pure_noise_counts_for_nothing():
    noisy = made_up(lambda method, case: method == "loopy-bp" and case.omega == 1)
    assert holding(noisy) == holding(made_up(lambda method, case: False))


def test_accuracy_is_split_by_convergence():
    split = results.by_convergence(made_up(as_the_study_says, status="cycling")).set_index(["method", "converged"])
    assert split.loc[("loopy-bp", False), ["runs", "mean"]].tolist() == [11, 0.5]
    assert split.loc[("loopy-bp", True), "mean"] == pytest.approx(0.9)
