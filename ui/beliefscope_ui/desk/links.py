"""Settings to and from a link's query. What is read passes the same checks as the controls' values."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from beliefscope.core.options import Option

STEP = Option("step", "Step", "int", 0, "Where the player opens.", high=2**53)


def write_settings(
    options: Iterable[Option], settings: Mapping[str, Any], presets: Mapping[str, Any]
) -> dict[str, str]:
    """The settings that differ from the presets. An empty value takes a preset away."""
    return {
        option.name: _text(settings.get(option.name))
        for option in options
        if settings.get(option.name) != presets.get(option.name)
    }


def read_settings(options: Iterable[Option], query: Mapping[str, str], presets: Mapping[str, Any]) -> dict[str, Any]:
    """The presets, changed as the query says."""
    given = {o.name: o.parse(query[o.name]) if query[o.name] else None for o in options if o.name in query}
    return {name: value for name, value in {**presets, **given}.items() if value is not None}


def damaged(error: Exception) -> str:
    return f"This link cannot be used, so the page opened as usual. {error}"


def _text(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
