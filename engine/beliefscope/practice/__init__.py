"""Endless seeded problems to work by hand, with a diagnosis for the usual wrong answers."""

from functools import lru_cache
from random import Random

from beliefscope.options import Option
from beliefscope.practice.kinds import KINDS
from beliefscope.practice.problem import ADVICE, Problem

__all__ = ["ADVICE", "KIND", "KINDS", "NUMBER", "Problem", "problem"]

KIND = Option("kind", "Kind of problem", "choice", next(iter(KINDS)), "What to practise.", tuple(KINDS))
NUMBER = Option("number", "Problem", "int", 1, "The same number is always the same problem.", low=1, high=10**9)


@lru_cache(maxsize=256)
def problem(kind: str, number: int) -> Problem:
    """The first problem from this seed in which every diagnosed mistake shows."""
    attempt, rng = KINDS[KIND.parse(kind)][1], Random(f"{kind} {NUMBER.parse(number)}")
    while True:
        found = attempt(rng)
        if found and found.telling:
            return found
