"""Each student's own problems. They follow from a secret, so no problem number or link leads to them."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Sequence
from random import Random

from beliefscope.core.errors import InputError
from beliefscope.practice import KIND, KINDS, Problem, drawn
from beliefscope.practice.roster import Student, plain

MOST_PROBLEMS = 50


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
