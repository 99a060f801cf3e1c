"""What a sweep can vary or hold fixed. The controls, the command and links share these limits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from beliefscope import methods
from beliefscope.core.errors import InputError
from beliefscope.core.options import SEED, Option
from beliefscope.methods.comparison import BASELINE, options_of
from beliefscope.study.generator import PARAMETERS

COMPARED = ("ica", "mean-field", "loopy-bp")
METHODS = (BASELINE, *COMPARED)
FOLDS = 3

KNOWN = Option(
    "known", "Share of nodes known", "float", 0.0, "The share of each class that the methods are shown.",
    high=0.99, step=0.05,
)  # fmt: skip
TRAINING = Option(
    "training", "Training", "choice", "shared",
    "shared: one set of pseudo-likelihood weights for all methods. "
    "own: each method uses its own inference in the gradient, which takes far longer.",
    choices=("shared", "own"),
)  # fmt: skip
FIRST_SEED = replace(SEED, label="First seed", help="The same seed gives the same figures.", high=999_999)
REPEATS = Option("repeats", "Seeds", "int", 3, "How many seeds each point is run with.", low=1, high=1000)

_LOWER = {"n": 10_000, "classes": 10}
GENERATED = (
    *(replace(p, high=_LOWER.get(p.name, p.high)) for p in PARAMETERS if p.name != "seed"),
    KNOWN,
    TRAINING,
)
"""The settings of a run on generated graphs, besides the methods' own options."""
GIVEN = (replace(KNOWN, default=0.2),)
"""The same for a run on a graph that the user gives."""


def checked_methods(names: Sequence[str]) -> tuple[str, ...]:
    """The methods' names, each once."""
    if not names:
        raise InputError("Choose at least one method.")
    return tuple(dict.fromkeys(methods.find(name).name for name in names))


def method_options(names: Sequence[str]) -> tuple[Option, ...]:
    """The methods' options that fit in a table and a link: one number or one plain choice.

    Seeds belong to the sweep itself.
    """
    return tuple(
        replace(option, kind="choice", objects=False) if option.choices else option
        for option in options_of(names)
        if option.kind in ("int", "float", "bool", "choice", "schedule") and option.name != "seed"
    )


def checked(options: Sequence[Option], name: str, value: Any) -> Any:
    """One value of the named setting."""
    for option in options:
        if option.name == name:
            return option.parse(value)
    names = ", ".join(option.name for option in options) or "none"
    raise InputError(f"There is no setting '{name[:60]}' here. The settings: {names}.")


def values_in(text: str) -> list[str]:
    """The values in a typed list.

    >>> values_in("0.1, 0.5  1,")
    ['0.1', '0.5', '1']
    """
    return text.replace(",", " ").split()


def as_text(value: Any) -> str:
    """A setting's value, in the shortest text that reads back exactly."""
    return str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")
