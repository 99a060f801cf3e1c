"""Options, declared once. The app's controls, the command line and links are built from them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph

Kind = Literal[
    "choice",  # one of `choices`; from Python, an object of the method's choosing too
    "int",
    "float",
    "bool",
    "schedule",  # one of `choices`, or a list of node ids
    "matrix",  # classes x classes, as a list of rows
    "edge-matrices",  # [[node, node, matrix], ...]
    "node-vectors",  # {node: [one number for each class]}
    "graph",  # another graph, or a sample's name
    "data",  # anything else that JSON holds
]

_TRUTH = {"true": True, "1": True, "false": False, "0": False}


@dataclass(frozen=True)
class Option:
    """One setting. A default of None means "not set", and `unset` says what happens then."""

    name: str
    label: str
    kind: Kind
    default: Any
    help: str
    choices: tuple[str, ...] = ()
    low: float = 0
    high: float = 1
    step: float | None = None
    unset: str = ""
    objects: bool = False
    """Whether Python callers may pass an object in place of a choice."""
    advanced: bool = False
    """Whether the app folds the control away."""
    rivals: tuple[str, ...] = ()
    """The options that the app unsets when this one is set."""

    def parse(self, value: Any) -> Any:
        """Check a value, given as itself or as the text of a link or a command line."""
        if value is None:
            return self.default
        if self.kind in ("int", "float"):
            return self._number(value)
        if self.kind == "bool":
            if str(value).lower() not in _TRUTH:
                raise self._refusal("true or false", value)
            return _TRUTH[str(value).lower()]
        if self.kind == "choice":
            if value in self.choices if isinstance(value, str) else self.objects:
                return value
            raise self._refusal(f"one of {', '.join(self.choices)}", value)
        if self.kind == "schedule":
            return self._schedule(value)
        if self.kind == "graph":
            if isinstance(value, str | Graph):
                return value
            raise self._refusal("a graph or the name of a sample", value)
        return self._json(value) if isinstance(value, str) else value

    def _number(self, value: Any) -> float:
        wanted = f"{'a whole' if self.kind == 'int' else 'a'} number from {self.low:g} to {self.high:.10g}"
        try:
            number = float(value)
        except TypeError, ValueError, OverflowError:
            raise self._refusal(wanted, value) from None
        if not self.low <= number <= self.high or (self.kind == "int" and number % 1):
            raise self._refusal(wanted, value)
        return int(number) if self.kind == "int" else number

    def _schedule(self, value: Any) -> str | list[str]:
        if isinstance(value, str):
            if value in self.choices:
                return value
            if value.startswith("["):
                value = self._json(value)
            elif "," in value:
                value = [node.strip() for node in value.split(",") if node.strip()]
        if isinstance(value, str) or not hasattr(value, "__iter__"):
            raise self._refusal(f"{', '.join(self.choices)}, or a list of nodes such as 9,8,5", value)
        return [str(node) for node in value]

    def _json(self, text: str) -> Any:
        try:
            return json.loads(text)
        except ValueError, RecursionError:
            raise self._refusal("written as JSON", text) from None

    def _refusal(self, wanted: str, value: Any) -> InputError:
        return InputError(f"The option {self.name} must be {wanted}, not '{str(value)[:60]}'.")


def resolve(
    owner: str, options: Sequence[Option], given: Mapping[str, Any], presets: Mapping[str, Any]
) -> dict[str, Any]:
    """A checked value for every option: the one given, else the preset, else the default."""
    names = [option.name for option in options]
    for name, value in given.items():
        if name not in names and value is not None:
            raise InputError(f"{owner} has no option {name}. Its options: {', '.join(names) or 'none'}.")
    chosen = {**presets, **{name: value for name, value in given.items() if value is not None}}
    return {option.name: option.parse(chosen.get(option.name)) for option in options}


DEFAULT_CAP = 500

SCHEDULE = Option(
    "schedule", "Schedule", "schedule", "in-order",
    "in-order: each node sees the newest values. random: a new order each iteration. "
    "simultaneous: all see the last iteration's values. Or a list of the unknown nodes.",
    choices=("in-order", "random", "simultaneous"),
)  # fmt: skip
SEED = Option("seed", "Seed", "int", 0, "The same seed gives the same run.", high=2**32 - 1, advanced=True)
MAX_ITERATIONS = Option(
    "max_iterations", "Most iterations", "int", None, "Stop after this many iterations.",
    high=100_000, unset=str(DEFAULT_CAP), advanced=True,
)  # fmt: skip
DAMPING = Option(
    "damping", "Damping", "float", 0.0,
    "The share of the old value that each update keeps. It calms a run that swings.", high=0.99, step=0.01,
)  # fmt: skip
TOLERANCE = Option(
    "tolerance", "Tolerance", "float", 1e-6, "The run has converged when no number changes by this much.",
    high=0.1, advanced=True,
)  # fmt: skip
