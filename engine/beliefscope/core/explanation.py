"""The arithmetic of one update, as data. The player draws it, and `str` prints it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any, Literal, NamedTuple

Form = Literal[
    "average",  # result = sum of weight * values, over the sum of the weights
    "product",  # result = product of the values, normalised
    "draw",  # totals as for "product". A label is drawn by them, and result = the shares of the draws so far
    "sum",  # totals = sum of weight * values, by column; the sentence says how the result follows
    "score",  # totals = sum of weight * values; result = their softmax, a lone total standing against 0
    "threshold",  # totals as for "score"; result = 1 for the highest total, shared if they tie
    "given",  # the terms, if any, are inputs to something that is not shown
]

MOST_TERMS, MOST_MESSAGES = 60, 20
"""How many are printed. The rest are counted."""

_SURE, _BRIEF, _WHOLE = (Context(prec=digits, rounding=ROUND_HALF_UP) for digits in (12, 3, 400))


class Term(NamedTuple):
    """One thing that the node reads."""

    label: str
    values: Sequence[float]
    """One number for each class. In a score with two classes, one number, which favours the second."""
    weight: float = 1.0
    row: int | None = None
    """The row of the neighbour that the term comes from."""
    note: str = ""


class Message(NamedTuple):
    """A message that the node sends: the product of its terms but the recipient's, through a potential."""

    to: int
    label: str
    product: Sequence[float]
    """Normalised. It and `potential` are empty if the message's rule has another shape."""
    potential: Sequence[Sequence[float]]
    result: Sequence[float]
    """Normalised."""
    damping: float = 0.0
    """The share of `previous` that `result` keeps; the product and the potential give the rest."""
    previous: Sequence[float] = ()
    largest: bool = False
    """Whether it takes the largest of product times potential, and not their sum."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a node has the belief that it has after an iteration."""

    sentence: str
    form: Form
    classes: Sequence[str]
    result: Sequence[float]
    """The belief."""
    terms: Sequence[Term] = ()
    totals: Sequence[float] = ()
    """The last numbers before `result`: [the divisor], the products (to any common scale), or the scores."""
    line: int | None = None
    """The line of the method's pseudocode, from 0. The messages are made by the line after it."""
    messages: Sequence[Message] = ()
    damping: float = 0.0
    """The share of `previous` that `result` keeps; the terms give the rest."""
    previous: Sequence[float] = ()
    working: Sequence[str] = ()
    """Lines of TeX that show how a term comes about. They hold no names, only numbers."""
    columns: Sequence[str] = ()
    """What the values and totals of a "sum" are of, if not the classes."""

    def __str__(self) -> str:
        if self.form == "average":
            return "\n".join([self.sentence, *map(self._average, range(len(self.classes)))])
        multiplied = self.form in ("product", "draw")
        lines = [self.sentence, *([f"  columns: {', '.join(self.columns)}"] if self.columns else [])]
        for term in self.terms[:MOST_TERMS]:
            times = "" if term.weight == 1 and multiplied else f"{number(term.weight)} × "
            values = f"{times}{_vector(term.values)}" if term.values else number(term.weight)
            lines.append(f"  {term.label}: {values} {term.note}".rstrip())
        lines += _rest(self.terms, MOST_TERMS, "  … and {} more")
        if self.totals:
            lines.append(
                f"  {'product' if multiplied else 'sum' if self.form == 'sum' else 'score'}: {_vector(self.totals)}"
            )
        if self.damping:
            lines.append(f"  keeping {number(self.damping)} of the last belief {_vector(self.previous)}")
        lines.append(", ".join(f"P({c}) = {number(p)}" for c, p in zip(self.classes, self.result, strict=True)))
        lines += [f"  message to {sent.label}: {_vector(sent.result)}" for sent in self.messages[:MOST_MESSAGES]]
        lines += _rest(self.messages, MOST_MESSAGES, "  … and messages to {} more")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from beliefscope.core.display import explanation_html

        return explanation_html(self)

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))

    def _average(self, column: int) -> str:
        printed = [
            ("" if term.weight == 1 else f"{number(term.weight)} × ") + number(term.values[column])
            for term in self.terms[:MOST_TERMS]
        ]
        terms = " + ".join(printed + _rest(self.terms, MOST_TERMS, "{} more terms"))
        return f"P({self.classes[column]}) = ({terms}) / {number(self.totals[0])} = {number(self.result[column])}"


def fixed(value: float, decimals: int) -> str:
    """Rounded half up, as by hand and as in the player. Twelve digits first, so 0.845 does not pass for 0.84499….

    >>> fixed(0.845, 2), fixed(0.125, 2), fixed(1, 2)
    ('0.85', '0.13', '1.00')
    """
    units = abs(value) * 10**decimals
    if units < 1e6 and abs(units % 1 - 0.5) > 1e-4:  # nowhere near a half, so the quick way gives the same
        return f"{value:z.{decimals}f}"
    rounded = _WHOLE.quantize(_SURE.create_decimal_from_float(value), Decimal(f"1e-{decimals}"))
    return f"{_WHOLE.plus(rounded):f}"  # plus drops a zero's sign. The format z would too, but Pyodide lacks it.


def percent(share: float, decimals: int = 1) -> str:
    """Rounded half up, with more decimals where it would otherwise pass for all or for none.

    >>> percent(13 / 16), percent(1 / 8, 0), percent(0.9996)
    ('81.3%', '13%', '99.96%')
    """
    while 0 < share < 1 and decimals < 9 and float(fixed(100 * share, decimals)) in (0, 100):
        decimals += 1
    return f"{fixed(100 * share, decimals)}%"


def number(value: float, decimals: int = 4) -> str:
    """A number as a person writes it: rounded half up, and bare if it is whole."""
    if abs(value) < 1e15 and value == round(value):
        return str(round(value))
    if not 1e-4 <= abs(value) < 1e15:
        return f"{float(_BRIEF.plus(_SURE.create_decimal_from_float(value))):.3g}"
    return fixed(value, decimals)


def tex(value: float) -> str:
    """Four digits of a number, as TeX.

    >>> tex(0.8), tex(1 / 3), tex(2e-9)
    ('0.8', '0.3333', '2 \\\\cdot 10^{-9}')
    """
    digits, _, power = f"{value:.4g}".partition("e")
    return rf"{digits} \cdot 10^{{{int(power)}}}" if power else digits


def _rest(items: Sequence[object], most: int, words: str) -> list[str]:
    return [words.format(f"{len(items) - most:,}")] if len(items) > most else []


def _vector(values: Sequence[float]) -> str:
    return f"[{', '.join(map(number, values))}]"
