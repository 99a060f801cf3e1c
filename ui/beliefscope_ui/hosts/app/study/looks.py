"""How each method is drawn: by colour, marker and dash together, so that no one of them is needed."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from beliefscope import methods
from beliefscope.core.palette import CHART_BLUE, OKABE_ITO

GREY = "#8A8F98"


@dataclass(frozen=True)
class Look:
    colour: str
    symbol: str
    outline: str
    """The marker as an SVG path around the origin, for the legend."""
    dash: str
    """Lengths of line and gap, in pixels."""
    size: int = 9
    """Such that the markers look alike in size."""


_LOOKS = {
    "features": Look(GREY, "triangle-down", "M-6-4H6L0 6Z", "2,4"),
    "ica": Look(OKABE_ITO["orange"], "square", "M-5-5H5V5H-5Z", "9,4", 7),
    "mean-field": Look(OKABE_ITO["purple"], "diamond", "M0-7L7 0L0 7L-7 0Z", "10,3,2,3", 7),
    "loopy-bp": Look(CHART_BLUE, "circle", "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "1,0", 8),
    "relational": Look(OKABE_ITO["green"], "triangle-up", "M-6 4H6L0-6Z", "4,3"),
    "iterative": Look(OKABE_ITO["red"], "cross", "M-2-6H2V-2H6V2H2V6H-2V2H-6V-2H-2Z", "16,4"),
    "spreading": Look("#44AA99", "triangle-left", "M4-6V6L-6 0Z", "6,6"),
    "correct-smooth": Look("#999933", "triangle-right", "M-4-6V6L6 0Z", "14,3,5,3"),
    "convolution": Look("#AA4499", "pentagon", "M0-6L6-2L4 5H-4L-6-2Z", "2,2,2,7"),
    "gibbs": Look("#A6761D", "bowtie", "M-6-5V5L6-5V5Z", "1,2"),
    "max-product": Look("#7570B3", "hexagon", "M0-6L5-3V3L0 6L-5 3V-3Z", "22,7"),
}
_ANY_OTHER = Look(OKABE_ITO["sky blue"], "hourglass", "M-5-5H5L-5 5H5Z", "8,3,2,3,2,3")


def look(method: str) -> Look:
    return _LOOKS.get(method, _ANY_OTHER)


def title(method: str) -> str:
    return methods.find(method).title


def faint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def legend(names: Sequence[str]) -> str:
    """One legend for a whole grid of charts, as HTML."""
    keys = "".join(
        f'<span style="white-space:nowrap"><img alt="" src="data:image/svg+xml,{quote(_key(look(name)))}" '
        f'style="vertical-align:middle"> {escape(title(name))}</span>'
        for name in names
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:0.1rem 1.4rem">{keys}</div>'


def _key(look: Look) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="52" height="16" viewBox="-26 -8 52 16">'
        f'<path d="M-26 0H26" stroke="{look.colour}" stroke-width="2.5" stroke-dasharray="{look.dash}"/>'
        f'<path d="{look.outline}" fill="{look.colour}"/></svg>'
    )
