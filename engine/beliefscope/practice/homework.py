"""Each student's own problems. They follow from a secret, so no problem number or link leads to them."""

import hashlib
import hmac
import signal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from beliefscope.core.errors import InputError
from beliefscope.practice import KIND, KINDS, Problem, drawn
from beliefscope.practice.roster import Student, plain

MOST_PROBLEMS = 50
_FEW = 60
"""Fewer sheets than this are done before other processes would have started."""


class Homework:
    """A sheet depends only on the secret, the student's id and the kinds, so students can join or leave."""

    def __init__(self, secret: str, kinds: Sequence[str] = tuple(KINDS)) -> None:
        if not secret.strip():
            raise InputError("The secret is empty. Choose a few words that no student can guess.")
        if not 0 < len(kinds) <= MOST_PROBLEMS:
            raise InputError(f"A sheet has from 1 to {MOST_PROBLEMS} problems, not {len(kinds):,}.")
        self.kinds: tuple[str, ...] = tuple(map(KIND.parse, kinds))
        # A student can test guesses against their own sheet, so each guess is made slow.
        self._key = hashlib.scrypt(secret.encode(errors="surrogatepass"), salt=b"homework", n=2**14, r=8, p=1)

    def problems(self, student: Student) -> list[Problem]:
        seen: Counter[str] = Counter()
        sheet = []
        for kind in self.kinds:
            seen[kind] += 1
            seed = hmac.digest(self._key, f"{kind} {seen[kind]} {plain(student.id)}".encode(), "sha256")
            sheet.append(drawn(kind, Random(seed), wide=True))
        return sheet


def for_each[Result](work: Callable[..., Result], arguments: Sequence[tuple[Any, ...]]) -> Iterator[Result]:
    """Work on each student's sheet, in order. A big class is shared among the cores."""
    from joblib import Parallel, delayed

    pool = Parallel(-1 if len(arguments) > _FEW else 1, return_as="generator", initializer=_leave_ctrl_c_to_the_parent)
    yield from pool(delayed(work)(*each) for each in arguments)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
