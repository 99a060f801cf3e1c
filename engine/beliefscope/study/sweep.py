"""A sweep: one setting varied, the others held, and every point run with several seeds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from beliefscope.core.errors import InputError
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.options import Option
from beliefscope.study import results
from beliefscope.study.case import Case
from beliefscope.study.settings import (
    FIRST_SEED,
    GENERATED,
    GIVEN,
    METHODS,
    REPEATS,
    checked,
    checked_methods,
    method_options,
)
from beliefscope.study.tasks import Folds, Split, Task, perform

if TYPE_CHECKING:
    import pandas as pd

MOST_VALUES = 200


def sweepable(methods: Sequence[str], generated: bool = True) -> tuple[Option, ...]:
    """The settings that a sweep of these methods can vary or hold."""
    own = GENERATED if generated else GIVEN
    taken = {option.name for option in own}  # alpha is the generator's here, and not spreading's
    return (*own, *(option for option in method_options(methods) if option.name not in taken))


@dataclass(frozen=True)
class Sweep:
    """Run `methods` at each of the `values` of `parameter`, on `graph` or on generated graphs.

    >>> runs = Sweep("rho", [0.5, 1], ["ica"], {"omega": 0.8}, repeats=1).run(workers=1)
    >>> len(runs)  # 2 values x 3 folds
    6
    """

    parameter: str
    values: Sequence[Any]
    methods: Sequence[str] = METHODS
    fixed: Mapping[str, Any] = field(default_factory=dict)
    seed: int = FIRST_SEED.default
    repeats: int = REPEATS.default
    graph: Graph | None = None

    def __post_init__(self) -> None:
        methods = checked_methods(self.methods)
        allowed = sweepable(methods, self.graph is None)
        if not 1 <= len(self.values) <= MOST_VALUES:
            raise InputError(f"A sweep takes from 1 to {MOST_VALUES} values, not {len(self.values)}.")
        if self.parameter in self.fixed:
            raise InputError(f"The setting {self.parameter} cannot be both varied and held fixed.")
        if self.graph is not None and (self.graph.truth == UNKNOWN).all():
            raise InputError("No node of this graph has a class, so there is nothing to score.")
        values = list(dict.fromkeys(checked(allowed, self.parameter, value) for value in self.values))
        tidy = {
            "methods": methods,
            "values": tuple(values if isinstance(values[0], str) else sorted(values)),
            "fixed": {name: checked(allowed, name, value) for name, value in self.fixed.items()},
            "seed": FIRST_SEED.parse(self.seed),
            "repeats": REPEATS.parse(self.repeats),
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)

    @property
    def option(self) -> Option:
        """The declaration of the setting that varies."""
        return next(o for o in sweepable(self.methods, self.graph is None) if o.name == self.parameter)

    def task(self, value: Any, seed: int) -> Task:
        """The work of one point and one seed."""
        options = {**self.fixed, self.parameter: value}
        own = {o.name: options.pop(o.name, o.default) for o in (GENERATED if self.graph is None else GIVEN)}
        methods, rest = tuple(self.methods), tuple(options.items())
        if self.graph is None:
            return Folds(Case(**own, seed=seed, methods=methods, options=rest))
        return Split(self.graph, own["known"], seed, methods, rest)

    def run(self, workers: int | None = None) -> pd.DataFrame:
        """A row for each run. The table is the same with any number of workers."""
        return results.table(row for rows in perform(tasks_of([self]), workers) for row in rows)

    def select(self, runs: pd.DataFrame) -> pd.DataFrame:
        """This sweep's rows of a table that may hold other sweeps too."""
        if runs.empty:
            return runs
        inside = runs[self.parameter].isin(self.values)
        for name, value in self.fixed.items():
            inside &= runs[name] == value
        return runs[inside]


def tasks_of(sweeps: Iterable[Sweep]) -> list[Task]:
    """The tasks of some sweeps, each once. Every point gets its first seed before any gets its second."""
    places = [(turn, s, value) for s in sweeps for turn in range(s.repeats) for value in s.values]
    places.sort(key=lambda place: place[0])
    return list(dict.fromkeys(sweep.task(value, sweep.seed + turn) for turn, sweep, value in places))
