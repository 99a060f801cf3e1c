"""A colour for each class, the same on screen and in every export."""

import colorsys
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from beliefscope.core.errors import InputError

OKABE_ITO = {
    "blue": "#0072B2",
    "orange": "#E69F00",
    "green": "#009E73",
    "red": "#D55E00",
    "purple": "#CC79A7",
    "sky blue": "#56B4E9",
    "yellow": "#F0E442",
    "black": "#000000",
}
"""Okabe and Ito's colours, which colour-blind readers can tell apart. Red is their vermilion."""

CHART_BLUE = "#2B93CE"
"""Halfway between their two blues, so that a thin line shows on a light page and on a dark one."""

_NAMED = {**OKABE_ITO, "white": "#FFFFFF"}
_GOLDEN = (5**0.5 - 1) / 2


def colours(classes: Sequence[str], chosen: Mapping[str, str] | None = None) -> list[str]:
    """A "#RRGGBB" for each class: the one chosen, else the colour that it is named after, else one that is free.

    The classes 0 and 1 are red and green, as in the lecture.

    >>> colours(["green", "red", "other"])
    ['#009E73', '#D55E00', '#0072B2']
    """
    given = {name: colour for name, colour in (chosen or {}).items() if name in classes}
    for name in classes:
        if name not in given and (colour := named_colour(name)) and colour not in given.values():
            given[name] = colour
    spare = _spare(set(given.values()))
    return [given.get(name) or next(spare) for name in classes]


def named_colour(name: str) -> str | None:
    """The colour that a class's name asks for, if any."""
    return _NAMED.get({"0": "red", "1": "green"}.get(name, name.strip().lower()))


def checked_colour(text: str) -> str:
    if not re.fullmatch("#[0-9A-Fa-f]{6}", text):
        raise InputError(f"A colour is written like #0072B2, not '{text[:60]}'.")
    return text.upper()


def _spare(taken: set[str]) -> Iterator[str]:
    """The palette's unused colours, then hues a golden angle apart in three shades."""
    yield from (colour for colour in OKABE_ITO.values() if colour not in taken)
    for number in count():
        lightness, saturation = (0.35, 0.65, 0.5)[number % 3], (0.7, 0.55)[number % 2]
        channels = colorsys.hls_to_rgb((0.75 + number * _GOLDEN) % 1, lightness, saturation)
        colour = "#" + "".join(f"{round(255 * channel):02X}" for channel in channels)
        if colour not in taken:
            taken.add(colour)
            yield colour
