"""What the reader asks where a file can be read in two ways."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Any, NamedTuple

from beliefscope.core.errors import InputError


class Answer(NamedTuple):
    title: str
    choices: Mapping[str, Any]
    """The fields of `Choices` that read the files in this way."""


@dataclass(eq=False)
class Question(InputError):
    """A host shows the answers as buttons over the rows, or prints the message, which names the choices."""

    text: str
    answers: Sequence[Answer]
    rows: Sequence[Sequence[str]] = ()
    """The top of the table in doubt."""

    def __str__(self) -> str:
        return self.worded(lambda name, value: f"{name}={value!r}")

    def worded(self, spell: Callable[[str, Any], str], between: str = ", ") -> str:
        """The question and its answers, with each choice spelled as the user would give it."""
        ways = (f"{title} ({between.join(starmap(spell, made.items()))})" for title, made in self.answers)
        return f"{self.text} Choose one: {'; '.join(ways)}."
