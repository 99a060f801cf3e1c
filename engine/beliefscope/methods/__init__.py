"""The methods, one a file. A `Method` subclass that has a `name` needs no other registration."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import Any

from beliefscope.core.errors import InputError
from beliefscope.core.method import Method
from beliefscope.methods.own import from_functions

DEFAULT = "relational"

type Rule = str | type[Method] | Callable[..., Any]
"""A method, its name, or a function of one node."""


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


def find(rule: Rule, message: Callable[..., Any] | None = None) -> type[Method]:
    """The method with this name, or the one that a user's functions make. No name ever leads to a user's code."""
    if callable(rule) and not isinstance(rule, type):
        return from_functions(rule, message)
    if message is not None:
        raise InputError("A message goes with a rule of your own. Give a function in place of the method's name.")
    if isinstance(rule, type) and issubclass(rule, Method):
        return rule
    if not isinstance(rule, str) or rule not in available():
        raise InputError(f"There is no method '{rule}'. The methods: {', '.join(available())}.")
    return available()[rule]
