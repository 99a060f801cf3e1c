"""What a lesson's case adds to its scene."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

from beliefscope.methods.comparison import options_of
from beliefscope_ui.desk import links
from beliefscope_ui.desk.controls import Control, words
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Part

_FEW_CLASSES = 3


def _fields(desk: Desk) -> dict[str, Any]:
    state = desk.state
    if (case := state.case) is None:
        return {}
    options = [option for option in options_of(desk.methods) if option.name in case.controls]
    changed = links.write_settings(options, state.settings, state.presets)
    return {
        "title": case.title or " · ".join(trace.method.title for trace in desk.outcome.shown),
        "caption": case.caption,
        "printed": {} if changed else case.printed,
        "link": {**case.link, **changed},
        "strip": True,
        **case.fields,
    }


def _controls(desk: Desk) -> Iterator[Control]:
    """Beside a control for ψ, the ψ that was learned, if it fits in a line."""
    state, classes = desk.state, desk.state.graph.classes
    if state.case and "potential" in state.case.controls and not state.settings.keys() & {"potential", "agreement"}:
        learned = [
            psi for trace in desk.outcome.traces if (psi := getattr(trace.method, "potential", None)) is not None
        ]
        if learned and len(classes) <= _FEW_CLASSES:
            pairs = combinations_with_replacement(range(len(classes)), 2)
            yield words("Learned: " + ", ".join(f"{classes[a]}–{classes[b]} {learned[0][a][b]:.2f}" for a, b in pairs))


PART = Part(controls=_controls, fields=_fields)
