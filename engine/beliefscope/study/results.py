"""From rows to tables: every run, the mean at each point, and accuracy by how the run ended."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

_NOT_SETTINGS = ("seed", "fold", "method", "accuracy", "status", "iterations", "undecided", "problem", "link")


def table(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """A row for each run. Accuracy is from 0 to 1, and missing where the run could not be scored."""
    import pandas as pd

    runs = pd.DataFrame(list(rows))
    return (pd.DataFrame(columns=_NOT_SETTINGS) if runs.empty else runs).astype({"accuracy": float})


def point_columns(runs: pd.DataFrame) -> list[str]:
    """The columns that say at which point of a sweep a run lies."""
    return [column for column in runs.columns if column not in _NOT_SETTINGS]


def summary(runs: pd.DataFrame) -> pd.DataFrame:
    """For each point and method: the mean accuracy, and its spread over seeds and folds."""
    return _spread(runs, [*point_columns(runs), "method"])


def by_convergence(runs: pd.DataFrame) -> pd.DataFrame:
    """The same for each method's runs that converged, and for those that cycled or reached the cap."""
    return _spread(runs.assign(converged=converged(runs)), ["method", "converged"])


def converged(runs: pd.DataFrame) -> pd.Series[bool]:
    """Which runs reached a fixed point."""
    return runs["status"].isin(["converged", "solved"])


def problems(runs: pd.DataFrame) -> list[str]:
    """For each method with runs that have no accuracy: how many, and the first one's reason."""
    return [
        f"{method}: {len(own)} run{' has' if len(own) == 1 else 's have'} no score. {own['problem'].iloc[0]}"
        for method, own in runs[runs["problem"] != ""].groupby("method", sort=False)
    ]


def _spread(runs: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    groups = runs.groupby(keys, sort=False)["accuracy"]
    return groups.agg(runs="count", mean="mean", sd="std", worst="min", best="max").reset_index()
