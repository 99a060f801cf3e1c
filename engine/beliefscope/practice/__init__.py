"""Endless seeded problems to work by hand, with a diagnosis for the usual wrong answers."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import chain
from random import Random

from beliefscope.core.options import Option
from beliefscope.practice.kinds import KINDS
from beliefscope.practice.problem import ADVICE, Problem

__all__ = ["ADVICE", "KIND", "KINDS", "NUMBER", "Problem", "drawn", "problem", "varied"]

KIND = Option("kind", "Kind of problem", "choice", next(iter(KINDS)), "What to practise.", tuple(KINDS))
NUMBER = Option("number", "Problem", "int", 1, "The same number is always the same problem.", low=1, high=10**9)


@lru_cache(maxsize=256)
def problem(kind: str, number: int) -> Problem:
    return drawn(KIND.parse(kind), Random(f"{kind} {NUMBER.parse(number)}"))


def drawn(kind: str, rng: Random, wide: bool = False) -> Problem:
    """The first problem from this seed in which every diagnosed mistake shows.

    `wide` also varies the weights, ψ and the neighbours, so that few students of a class share an answer.
    """
    while True:
        found = KINDS[kind][1](rng, wide)
        if found and found.telling:
            return found


def varied(kind: str, first: int, count: int) -> list[int]:
    """Numbers of problems from `first` on, with as few answers repeated as the next hundred allow."""
    rounds: defaultdict[int, list[int]] = defaultdict(list)  # by how often the answer had come up before
    seen: Counter[str] = Counter()
    for later in range(100):
        number = (first + later - 1) % int(NUMBER.high) + 1
        answer = problem(kind, number).solution
        rounds[seen[answer]].append(number)
        seen[answer] += 1
        if len(seen) == count:
            break
    return list(chain(*rounds.values()))[:count]
