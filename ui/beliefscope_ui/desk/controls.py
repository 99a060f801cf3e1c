"""Controls as data, which the player's panels/fields.js draws.

Each holds the message that it sends. The player adds the control's new `value` to that.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from beliefscope.core.options import Option

type Control = dict[str, Any]
type Send = Mapping[str, Any]


def control(kind: str, label: str, send: Send | None = None, value: Any = None, **details: Any) -> Control:
    """The kinds: switch, slider, number, line, text, colour, button, files, and those made below."""
    # The player keeps a control, and its focus, while its key stays the same. Two methods can bound one option apart.
    key = json.dumps([kind, send or label, *(details[name] for name in ("low", "high", "unset") if name in details)])
    return {"kind": kind, "key": key, "label": label, "send": send, "value": value, **details}


def choice(
    label: str,
    send: Send,
    value: Any,
    choices: Mapping[Any, str],
    kind: Literal["menu", "tabs", "ticks"] = "menu",
    **details: Any,
) -> Control:
    """`choices` gives each value's text. The value of ticks is a list."""
    return control(kind, label, send, value, choices=list(choices.items()), **details)


def words(text: str, tone: Literal["quiet", "remark", "problem"] = "quiet") -> Control:
    return control("words", tone, value=text)


def notes(texts: Iterable[str]) -> Control:
    return control("notes", "", value=list(texts))


def row(label: str, *children: Control) -> Control:
    """Side by side. The label is for a screen reader."""
    return control("row", label, children=children)


def table(caption: str, head: Sequence[str], rows: Iterable[Sequence[Any]], send: Send | None = None) -> Control:
    """The first column names the rows. With `send`, the numbers can be changed: the value is [row, column, number]."""
    return control("table", caption, send, [list(each) for each in rows], head=head)


def chart(label: str, shape: Literal["line", "log", "bars"], values: Sequence[float], **details: Any) -> Control:
    """Bars have `names` and `colours`. A line's values are those of iterations 1, 2 and so on."""
    return control("chart", label, value=values, shape=shape, **details)


def for_option(option: Option, send: Send, value: Any) -> Control:
    """The control for a choice, a switch or a number. Where the option may be unset, so may the control."""
    about = {"help": option.help, "unset": (option.unset or "none") if option.default is None else None}
    if option.kind == "choice":
        unset = {None: about["unset"]} if about["unset"] else {}
        return choice(option.label, send, value, unset | {each: each for each in option.choices}, help=option.help)
    if option.kind == "bool":
        return control("switch", option.label, send, value, help=option.help)
    sliding = option.kind == "float" and option.high - option.low >= 0.5
    step = option.step or (1 if option.kind == "int" else 0.01 if sliding else "any")
    kind = "slider" if sliding else "number"
    return control(kind, option.label, send, value, low=option.low, high=option.high, step=step, **about)
