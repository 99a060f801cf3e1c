"""The methods, one a file. A `Method` subclass that has a `name` needs no other registration."""

import importlib
import pkgutil
from functools import cache

from beliefscope.core.errors import InputError
from beliefscope.core.method import Method

DEFAULT = "relational"


@cache
def available() -> dict[str, type[Method]]:
    """Every method by name, in menu order."""
    found = {
        value
        for module in pkgutil.iter_modules(__path__)
        for value in vars(importlib.import_module(f"{__name__}.{module.name}")).values()
        if isinstance(value, type) and issubclass(value, Method) and "name" in vars(value)
    }
    return {method.name: method for method in sorted(found, key=lambda m: (m.place, m.name))}


def find(name: str) -> type[Method]:
    """The method with this name."""
    if name not in available():
        raise InputError(f"There is no method '{name}'. The methods: {', '.join(available())}.")
    return available()[name]
