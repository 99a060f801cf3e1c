"""A colour for each class, the same on screen and in every export."""

import colorsys
from collections.abc import Iterator, Sequence
from itertools import count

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


def colours(classes: Sequence[str]) -> list[str]:
    """A different "#RRGGBB" for each class. A class named after a colour gets that colour.

    The classes 0 and 1 are red and green, as in the lecture.

    >>> colours(["green", "red", "other"])
    ['#009E73', '#D55E00', '#0072B2']
    """
    aliases = {"0": "red", "1": "green"}
    wanted = [_NAMED.get(aliases.get(name, name.strip().lower())) for name in classes]
    chosen = [None if colour in wanted[:place] else colour for place, colour in enumerate(wanted)]
    spare = _spare({colour for colour in chosen if colour})
    return [colour or next(spare) for colour in chosen]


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
