"""The TOML in a lesson's fenced block, read key by key so that each mistake can name its line."""

import difflib
import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from beliefscope import InputError


class Mistake(InputError):
    """Something wrong in a lesson, at a line of its file."""

    def __init__(self, path: Path, line: int, what: str) -> None:
        super().__init__(f"{path}, line {line}: {what}")


@dataclass(frozen=True)
class Block:
    """A TOML table, and the numbered lines that it was written on. The first is its fence or its heading."""

    path: Path
    values: Mapping[str, Any] = field(compare=False)
    lines: tuple[tuple[int, str], ...]

    @classmethod
    def parse(cls, path: Path, fence: int, text: str) -> Block:
        lines = ((fence, ""), *enumerate(text.split("\n")[:-1], fence + 1))
        try:
            return cls(path, tomllib.loads(text), lines)
        except tomllib.TOMLDecodeError as error:
            number, line = lines[min(error.lineno, len(lines) - 1)]
            raise Mistake(path, number, f"This is not TOML: {error.msg}. {_advice(line)}".strip()) from None

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def line(self, *keys: str) -> int:
        """Where a key is set, and within it the next key, and so on, as far as they can be found."""
        at = 0
        for key in keys:
            written = re.compile(rf"""(^|[\[{{,.])\s*["']?{re.escape(key)}["']?\s*[=.\]]""")
            at = next((n for n in range(at, len(self.lines)) if written.search(self.lines[n][1])), at)
        return self.lines[at][0]

    @contextmanager
    def at(self, *keys: str) -> Iterator[None]:
        """Put any refusal inside down to this key's line."""
        try:
            yield
        except Mistake:
            raise
        except InputError as error:
            raise Mistake(self.path, self.line(*keys), str(error)) from error

    def get[T](self, key: str, check: Callable[[Any], T], default: T) -> T:
        """A key's checked value. `check` raises `Expected` for one of the wrong shape."""
        if key not in self:
            return default
        with self.at(key):
            try:
                return check(self.values[key])
            except Expected as wanted:
                raise InputError(f"{key} must be {wanted}.") from None

    def allow(self, keys: Collection[str], owner: str, advice: str = "") -> None:
        for key in self.values:
            with self.at(key):
                among(key, keys, f"{owner} has no key", advice)

    def parts(self, key: str, tables: Sequence[Mapping[str, Any]]) -> list[Block]:
        """The tables listed under a key, each with its own lines if it has a [[heading]] or a line to itself."""
        heading = re.compile(rf"\s*\[\[\s*{key}\s*\]\]")
        first = self.line(key) - self.lines[0][0]
        starts = [n for n, (_, text) in enumerate(self.lines) if heading.match(text)]
        starts = starts or [n for n, (_, text) in enumerate(self.lines) if n > first and text.lstrip().startswith("{")]
        starts = starts if len(starts) >= len(tables) else [first] * len(tables)
        return [Block(self.path, table, self.lines[start:]) for table, start in zip(tables, starts, strict=False)]


class Expected(Exception):
    """What a value should have been."""


def among(name: str, known: Collection[str], refusal: str, advice: str = "") -> str:
    """The name, or a refusal that offers the nearest of the known ones."""
    if name in known:
        return name
    near = difflib.get_close_matches(name, known, 1, 0.75)
    help = f"Did you mean {near[0]}?" if near else f"It takes: {', '.join(known) or 'none'}. {advice}"
    raise InputError(f"{refusal} '{name[:60]}'. {help}".strip())


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise Expected("text in quotation marks")
    return value


def words(value: Any) -> str:
    r"""Text for a reader. In double quotation marks TOML takes TeX's \rho for a carriage return and "ho"."""
    if re.search(r"[\x00-\x09\x0b-\x1f]", text(value)) or any(re.search(r"\n\w", s) for s in value.split("$")[1:-1:2]):
        raise Expected("in 'single quotation marks' if it has a backslash")
    return str(value).strip()


def one_or_more(value: Any) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in values):
        raise Expected('a name in quotation marks, or a list such as ["a", "b"]')
    return tuple(values)


def count(value: Any) -> int:
    if type(value) is not int or not 0 <= value < 2**53:
        raise Expected("a whole number, 0 or more")
    return value


def number(value: Any) -> float:
    if type(value) not in (int, float) or not abs(value) < float("inf"):
        raise Expected("a number")
    return float(value)


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise Expected("true or false")
    return value


def table(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Expected("a table such as { name = value }")
    return value


def tables(value: Any) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise Expected("a list of tables such as [{ name = value }]")
    return value


def _advice(line: str) -> str:
    if re.search("[“”‘’]", line):
        return 'Its quotation marks must be straight ones, like ".'
    if "\\" in line:
        return "Text with a backslash goes in 'single quotation marks'."
    return 'A line reads key = "text".' if re.match(r"\s*\w+\s*(:|=\s*[^\W\d])", line) else ""
