"""One fold of the study: three generated graphs, two to train on and one to test. It fits in a link."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.options import Option
from beliefscope.methods.comparison import taken_by
from beliefscope.study import training
from beliefscope.study.generator import generate
from beliefscope.study.settings import (
    COMPARED,
    FIRST_SEED,
    FOLDS,
    GENERATED,
    METHODS,
    REPEATS,
    as_text,
    checked,
    checked_methods,
    method_options,
)

MOST_OWN_TRAINING = 10_000
"""The limit on edges times classes when each method trains on its own inference."""

_FIELDS = (
    *GENERATED,
    replace(FIRST_SEED, high=FIRST_SEED.high + REPEATS.high),
    Option("fold", "Fold", "int", 0, "Which of the three graphs is the test.", high=FOLDS - 1),
)
_VERSION_1 = ("n", "alpha", "rho", "omega", "classes", "known", "training", "seed", "fold")
_LONGEST_TEXT = 1000


@dataclass(frozen=True)
class Case:
    """All that decides a run. Graph k of a seed is `generate(..., seed=3 * seed + k)`.

    >>> Case(rho=1, fold=2).to_text()
    '1~300~0.3~1~0.3~2~0~shared~0~2~features.ica.mean-field.loopy-bp'
    """

    n: int = 300
    alpha: float = 0.3
    rho: float = 0.8
    omega: float = 0.3
    classes: int = 2
    known: float = 0.0
    training: str = "shared"
    seed: int = 0
    fold: int = 0
    methods: tuple[str, ...] = METHODS
    options: tuple[tuple[str, Any], ...] = ()
    """Names and values of the methods' own options. Each goes to the methods that have it."""

    def __post_init__(self) -> None:
        values = {field.name: checked(_FIELDS, field.name, getattr(self, field.name)) for field in _FIELDS}
        values["methods"] = checked_methods(self.methods)
        allowed = method_options(values["methods"])
        values["options"] = tuple((k, checked(allowed, k, v)) for k, v in sorted(dict(self.options).items()))
        for name, value in values.items():
            object.__setattr__(self, name, value)
        size = self.n / (1 - self.alpha) * self.classes
        if self.training == "own" and size > MOST_OWN_TRAINING:
            raise InputError(
                f"Training on each method's own inference is limited to {MOST_OWN_TRAINING:,} edges times "
                f"classes, and these graphs have about {size:,.0f}. Lower n, or use shared weights."
            )

    def describe(self) -> str:
        """All that identifies the run besides its methods, in one sentence of plain text.

        >>> Case(known=0.1, options=(("damping", 0.5),)).describe()  # doctest: +NORMALIZE_WHITESPACE
        'A generated graph of 2 classes and 300 nodes, 10% of them known, with α = 0.3, ρ = 0.8, ω = 0.3,
        damping = 0.5, shared training, seed 0 and fold 0.'
        """
        known = f"{100 * self.known:g}%" if self.known else "none"
        settings = (("α", self.alpha), ("ρ", self.rho), ("ω", self.omega), *self.options)
        listed = ", ".join(f"{name.replace('_', ' ')} = {as_text(value)}" for name, value in settings)
        return (
            f"A generated graph of {self.classes} classes and {self.n:,} nodes, {known} of them known, "
            f"with {listed}, {self.training} training, seed {self.seed} and fold {self.fold}."
        )

    def to_text(self) -> str:
        """Short text that needs no escaping in a URL. Every value is spelled out, so no default matters."""
        fields = [as_text(getattr(self, name)) for name in _VERSION_1]
        options = [f"{name}.{as_text(value)}" for name, value in self.options]
        return "~".join(["1", *fields, ".".join(self.methods), *options])

    @classmethod
    def from_text(cls, text: str) -> Case:
        """The case that `to_text` wrote, checked against the same limits as the controls."""
        version, *parts = text.strip().split("~")
        if version != "1" and version.isdecimal() and parts:
            raise InputError("This link to a run comes from a later release of Beliefscope.")
        if version != "1" or len(parts) <= len(_VERSION_1) or len(text) > _LONGEST_TEXT:
            raise InputError("This link to a run is damaged or cut short.")
        fields: dict[str, Any] = dict(zip(_VERSION_1, parts, strict=False))
        names, *options = parts[len(_VERSION_1) :]
        pairs = tuple(option.partition(".")[::2] for option in options)
        return cls(**fields, methods=tuple(names.split(".")), options=pairs)

    def setup(self) -> tuple[Graph, dict[str, dict[str, Any]]]:
        """The test graph, and each method's options: `run(graph, method, **options)` is this very run."""
        graphs = list(_graphs(self.n, self.alpha, self.rho, self.omega, self.classes, self.seed))
        test = graphs.pop(self.fold).with_known(self.known, FOLDS * self.seed + self.fold)
        lessons = training.joined(graphs)
        shared = cache(lambda: training.pseudo_likelihood(lessons))

        def options_of(method: str) -> dict[str, Any]:
            chosen = taken_by(method, dict(self.options))
            # An agreement or a classifier replaces the study's weights, and the method learns the rest.
            if not taken_by(method, {"potential": None}) or chosen.keys() & {"agreement", "classifier"}:
                return chosen | taken_by(method, {"training": lessons})
            own = self.training == "own" and method in COMPARED
            return chosen | (training.own_inference(lessons, method) if own else shared()).options(test)

        return test, {method: options_of(method) for method in self.methods}


@lru_cache(maxsize=1)  # the three folds of a seed share their graphs
def _graphs(n: int, alpha: float, rho: float, omega: float, classes: int, seed: int) -> tuple[Graph, ...]:
    return tuple(generate(n, alpha, rho, omega, classes, FOLDS * seed + k) for k in range(FOLDS))
