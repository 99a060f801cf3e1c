"""Averaging as by hand: carrying a few decimals from one update to the next, and saying what was done."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from beliefscope.core.explanation import Explanation, number
from beliefscope.core.options import Option
from beliefscope.core.record import Record

CARRY = Option(
    "carry", "Decimals carried", "int", None, "Round each belief half up to this many decimals, as by hand.",
    low=1, high=6, unset="exact", advanced=True,
)  # fmt: skip


def carried(belief: Any, decimals: int | None) -> Any:
    """Round half up, if asked. With two classes one carries the first and takes the other from 1."""
    if not decimals:
        return belief
    rounded = np.floor(np.asarray(belief) * 10.0**decimals + (0.5 + 1e-9)) / 10.0**decimals
    if rounded.shape[-1] == 2:
        rounded[..., 1] = np.round(1 - rounded[..., 0], decimals)
    return rounded


def carrying_notes(settings: Mapping[str, Any]) -> list[str]:
    cycles = settings["carry"] and settings["schedule"] == "simultaneous"
    return ["Rounded beliefs that update simultaneously can cycle. Exact ones converge."] if cycles else []


def explain_average(record: Record, reached: bool, decimals: int | None) -> Explanation:
    name, count, solved = record.node.name, len(record.neighbours), record.moment.solved
    if record.moment.iteration == 0:
        return record.starting()
    if not count:
        return record.said(f"Node {name} has no neighbour to read, so it stays undecided.", line=2)
    whom = "its one neighbour" if count == 1 else f"its {count} neighbours"
    whom += ", each counted by its weight" if len({u.weight for u in record.neighbours}) > 1 else ""
    sentence = f"Node {name} {'copies' if count == 1 else 'averages'} {whom}."
    if solved:
        sentence = f"This is the limit, solved directly: node {name} equals {'the average of ' * (count > 1)}{whom}."
    said = record.as_average(sentence, line=3 if solved else 2)
    more = _carrying_words(said, decimals) if reached else " No known node reaches it, so it stays undecided."
    return replace(said, sentence=sentence + more)


def _carrying_words(average: Explanation, decimals: int | None) -> str:
    """What an average came to, where carrying has changed it."""
    if not decimals:
        return ""
    exact = np.average([term.values for term in average.terms], axis=0, weights=[t.weight for t in average.terms])
    for name, before, after in zip(average.classes, exact.tolist(), average.result, strict=True):
        if abs(before - after) > 1e-9:
            return f" P({name}) comes to {number(before, decimals + 2)}, carried as {after:.{decimals}f}."
    return ""
