"""What a lesson's case adds to its scene."""

from typing import Any

from beliefscope.methods.comparison import options_of
from beliefscope_ui.desk import links
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Part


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


PART = Part(fields=_fields)
