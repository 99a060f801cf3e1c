"""Linear classifiers whose weights are set by hand. The class with the highest score wins outright."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.learning.classifiers.linear import Linear

_LARGEST = 1e12


def hand_set(graph: Graph, weights: Any, stage: str, inputs: Sequence[str]) -> Linear:
    """The classifier in `weights[stage]`: for each class, its weights by input. What is left out is 0."""
    by_class = weights.get(stage) if isinstance(weights, Mapping) else None
    if not isinstance(by_class, Mapping) or not all(isinstance(row, Mapping) for row in by_class.values()):
        raise InputError(
            f"The hand-set classifier needs the option weights to give {stage}, for example "
            f'{{"{stage}": {{"{graph.classes[-1]}": {{"bias": 0.5, "{inputs[0]}": -1}}}}}}. '
            "Or choose a classifier that is trained, such as logistic."
        )
    names = ["bias", *inputs]
    table = np.zeros((len(names), len(graph.classes)))
    for name, row in by_class.items():
        column = graph.column(name)
        for key, value in row.items():
            if names.count(key) > 1:
                raise InputError(f"Two inputs of {stage} are called '{key}'. Rename that feature.")
            if key not in names:
                listed = ", ".join(names if len(names) <= 12 else [*names[:4], "...", *names[-6:]])
                raise InputError(f"The hand-set {stage} has no input '{key}' here. Its inputs: {listed}.")
            if not isinstance(value, int | float | np.integer | np.floating) or not -_LARGEST <= value <= _LARGEST:
                raise InputError(
                    f"The weight of '{key}' in {stage} must be a number from {-_LARGEST:g} to {_LARGEST:g}, "
                    f"not '{str(value)[:60]}'."
                )
            table[names.index(key), column] = value
    return Linear(table[1:], table[0], hard=True)
