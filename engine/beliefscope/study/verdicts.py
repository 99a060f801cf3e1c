"""The study's four conclusions, each judged by two fixed checks on the runs of all its panels.

Both checks hold: reproduced. One: partly reproduced. Neither: not reproduced.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from beliefscope import methods
from beliefscope.core.explanation import fixed, percent
from beliefscope.study.panels import ALPHAS, PANELS
from beliefscope.study.results import converged, point_columns
from beliefscope.study.settings import COMPARED

if TYPE_CHECKING:
    import pandas as pd

BEHIND = 0.10
RULES = (
    "A run fails when it ends at least 10 points behind the best method on the same graph, the baseline "
    "included. “At least twice as often” also needs at least 5 more runs of every 100. "
    "Runs at ω = 1 are left out, since with no evidence any result is luck. Conclusions 1 and 2 use the "
    "ρ panels alone, where every α and ρ meets the same noise. A conclusion is reproduced if both of its "
    "checks hold, and partly reproduced if one does."
)


@dataclass(frozen=True)
class Check:
    rule: str
    holds: bool
    numbers: str

    @property
    def answer(self) -> str:
        return "Yes" if self.holds else "No"


@dataclass(frozen=True)
class Verdict:
    claim: str
    checks: tuple[Check, Check]
    link: str | None
    """The query that opens the worst run of the kind that the claim is about, if any of them failed."""

    @property
    def outcome(self) -> str:
        return ("not reproduced", "partly reproduced", "reproduced")[sum(c.holds for c in self.checks)]


def verdicts(runs: pd.DataFrame) -> list[Verdict]:
    """Judge the conclusions by the runs of `default_sweeps`."""
    runs, point = runs[runs["omega"] < 1], point_columns(runs)
    best = runs.groupby([*point, "seed", "fold"])["accuracy"].transform("max")
    runs = runs.assign(behind=best - runs["accuracy"], converged=converged(runs))
    runs = runs.assign(failed=runs["behind"] >= BEHIND - 1e-9)
    balanced = runs[runs["omega"].isin(PANELS["alike"].rows)]
    return [
        _mean_field_sticks(balanced),
        _bp_suffers(balanced),
        _bp_misleads(runs),
        _ica_is_steady(runs, point),
    ]


def _mean_field_sticks(runs: pd.DataFrame) -> Verdict:
    own = runs[runs["method"] == "mean-field"]
    stuck = own["failed"] & own["converged"]
    strong, weak = (own["rho"] <= 0.1) | (own["rho"] >= 0.9), own["rho"].between(0.3, 0.7)
    dense, sparse = own["alpha"] == ALPHAS[-1], own["alpha"] == ALPHAS[0]
    rule = "Does it converge to a failure at least twice as often at {} as at {}?"
    checks = (
        _more_often(rule.format("ρ ≤ 0.1 or ρ ≥ 0.9", "ρ from 0.3 to 0.7"), stuck[strong], stuck[weak]),
        _more_often(rule.format("α = 0.5", "α = 0.1"), stuck[dense], stuck[sparse]),
    )
    claim = "Mean field sticks in local minima when links are strongly correlated or dense."
    return Verdict(claim, checks, _worst(own[stuck]))


def _bp_suffers(runs: pd.DataFrame) -> Verdict:
    hard, own = (runs["alpha"] == ALPHAS[-1]) & (runs["rho"] == 1), runs["method"] == "loopy-bp"
    means = runs[~hard].groupby("method")["accuracy"].mean()
    failed = runs["failed"]
    checks = (
        _more_often(
            "Does it fail at least twice as often at α = 0.5, ρ = 1 as elsewhere?",
            failed[own & hard],
            failed[own & ~hard],
        ),
        Check(
            "Elsewhere, is its mean accuracy within 1 point of the best method's?",
            bool(means["loopy-bp"] >= means.max() - 0.01),
            _each(means, "%"),
        ),
    )
    claim = "Loopy BP suffers when links are dense and perfectly assortative, and is good otherwise."
    return Verdict(claim, checks, _worst(runs[own & hard]))


def _bp_misleads(runs: pd.DataFrame) -> Verdict:
    own = runs[(runs["method"] == "loopy-bp") & runs["converged"]]
    failures = own[own["failed"]]
    lowest = f"The lowest scored {percent(failures['accuracy'].min())}." if len(failures) else "None did."
    checks = (
        Check("Does some run converge and yet fail?", len(failures) > 0, lowest),
        Check(
            "Does at least 1 in 100 of its converged runs fail?",
            bool(own["failed"].mean() >= 0.01),
            f"{_share(own['failed'])}.",
        ),
    )
    return Verdict("That loopy BP converges does not mean that its result is good.", checks, _worst(own))


def _ica_is_steady(runs: pd.DataFrame, point: list[str]) -> Verdict:
    points = runs.groupby([*point, "method"])["accuracy"].agg(mean="mean", sd="std").reset_index()
    points["behind"] = points.groupby(point)["mean"].transform("max") - points["mean"]
    groups = points[points["method"].isin(COMPARED)].groupby("method")

    def least(rule: str, values: pd.Series[float]) -> Check:
        return Check(rule, bool(values["ica"] < values.drop("ica").min()), _each(values, " points"))

    checks = (
        least("Is its standard deviation at a setting the smallest, on average?", groups["sd"].mean()),
        least("At its worst setting, is it the least far behind the best mean?", groups["behind"].max()),
    )
    return Verdict("ICA is the most consistent of the three.", checks, _worst(runs[runs["method"] == "ica"]))


def _more_often(rule: str, here: pd.Series[bool], there: pd.Series[bool]) -> Check:
    holds = here.mean() >= 2 * there.mean() and here.mean() - there.mean() >= 0.05 - 1e-9
    return Check(rule, bool(holds), f"{_share(here)} against {_share(there)}.")


def _share(flags: pd.Series[bool]) -> str:
    return f"{flags.sum():,} of {len(flags):,} runs ({percent(flags.sum() / max(len(flags), 1))})"


def _each(values: pd.Series[float], unit: str) -> str:
    return ", ".join(f"{methods.find(name).title} {fixed(100 * values[name], 1)}{unit}" for name in COMPARED) + "."


def _worst(runs: pd.DataFrame) -> str | None:
    failures = runs[runs["failed"]]
    return None if failures.empty else str(failures["link"].iloc[failures["behind"].argmax()])
