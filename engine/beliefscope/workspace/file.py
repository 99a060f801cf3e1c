"""The workspace file. People keep these, so every later release must open each version whole."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from beliefscope import methods
from beliefscope.core import limits
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.untrusted import Fields
from beliefscope.edits.fitting import declared_options
from beliefscope.methods.comparison import MOST_COMPARED
from beliefscope.workspace.graph_json import graph_from_json, graph_to_json

FORMAT = "beliefscope-workspace"
VERSION = 2
"""The newest. A workspace that version 1 can hold is written as that, so that older releases open it too."""

_MARK = re.compile(rb'"format"\s*:\s*"%s"' % FORMAT.encode())
_MOST_BRACKETS = 3_000_000
"""An empty list costs 3 bytes in a file and about 70 in memory."""


@dataclass(frozen=True)
class Workspace:
    """A graph, how it is run, and where the player stands."""

    graph: Graph
    method: str = methods.DEFAULT
    settings: Mapping[str, Any] = field(default_factory=dict)
    step: int = 0
    compared: tuple[str, ...] = ()
    """The methods side by side, if there were several. `settings` serves them all."""
    each: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By method, the settings that are for that method alone. They overrule `settings`."""


def dumps(workspace: Workspace) -> bytes:
    """The workspace as UTF-8 JSON. Numbers keep every bit."""
    everyone = (workspace.settings, *workspace.each.values())
    trained_on = [value for settings in everyone for value in settings.values() if isinstance(value, Graph)]
    graphs = list(dict.fromkeys(trained_on))

    def written(settings: Mapping[str, Any]) -> dict[str, Any]:
        return {k: {"graph": graphs.index(v)} if isinstance(v, Graph) else v for k, v in settings.items()}

    newer = {
        "each": {method: written(settings) for method, settings in workspace.each.items()},
        "graphs": [graph_to_json(graph) for graph in graphs],
    }
    document = {
        "format": FORMAT,
        "version": VERSION if any(newer.values()) else 1,
        "method": workspace.method,
        "settings": written(workspace.settings),
        "step": workspace.step,
        **({"compared": workspace.compared} if workspace.compared else {}),
        "graph": graph_to_json(workspace.graph),
        **(newer if any(newer.values()) else {}),
    }
    try:
        data = _encoded(document)
    except (TypeError, ValueError) as error:
        raise InputError(f"A workspace holds only text and finite numbers: {error}.") from error
    _check_size(data)
    return data


def is_workspace(data: bytes) -> bool:
    """Whether a file is meant as a workspace, of any version, whole or not."""
    return data[:100].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") and bool(_MARK.search(data))


def loads(data: bytes) -> Workspace:
    """The workspace that `dumps` wrote."""
    _check_size(data)
    if not is_workspace(data):
        raise InputError("This is not a Beliefscope workspace.")
    try:
        document = Fields(json.loads(data), "The workspace")
    except json.JSONDecodeError as error:
        raise InputError(
            f"The workspace is damaged or cut short at line {error.lineno}, column {error.colno}."
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError("The workspace is damaged: it is not readable JSON.") from error
    version = document.count("version")
    if version > VERSION:
        raise InputError(
            f"This workspace is from a newer release of Beliefscope: it has version {version}, and this "
            f"release reads up to version {VERSION}. Upgrade Beliefscope to open it."
        )
    if version < 1:
        raise document.refusal("version", "1 or more")
    method, graph = methods.find(document.text("method")).name, document.part("graph")
    presets = graph.part("settings")
    own_method = presets.text("method") if "method" in presets.data else method
    graphs = _graphs(document)
    each = document.part("each") if document.has("each") else Fields({}, "")
    return Workspace(
        graph_from_json(graph).replace(settings=_settings(presets, own_method, [])),
        method,
        _settings(document.part("settings"), method, graphs),
        document.count("step"),
        _compared(document),
        {methods.find(name).name: _settings(each.part(name), name, graphs) for name in each.data},
    )


def check_settings(settings: Mapping[str, Any], method: str) -> None:
    """Refuse settings that a workspace could not hold, or that no control could give."""
    _settings(Fields(settings, "The settings"), method, [])


def _graphs(document: Fields) -> list[Graph]:
    listed = document.data.get("graphs", [])
    if not isinstance(listed, list) or len(listed) > MOST_COMPARED + 1:
        raise document.refusal("graphs", f"a list of up to {MOST_COMPARED + 1} graphs")
    return [graph_from_json(Fields(graph, "A training graph in the workspace")) for graph in listed]


def _compared(document: Fields) -> tuple[str, ...]:
    names = document.texts("compared") if document.has("compared") else ()
    if len(names) > MOST_COMPARED:
        raise document.refusal("compared", f"a list of up to {MOST_COMPARED} methods")
    return tuple(dict.fromkeys(methods.find(name).name for name in names))


def _settings(settings: Fields, method: str, graphs: Sequence[Graph]) -> dict[str, Any]:
    """The values as they were saved, once they have passed the same checks as the controls' values."""
    level = list(settings.data.values())
    for _ in range(limits.NESTING):
        level = [
            item
            for value in level
            if isinstance(value, list | dict)
            for item in (value.values() if isinstance(value, dict) else value)
        ]
    if level:
        raise InputError(f"The settings are nested more than {limits.NESTING} deep.")
    try:
        _encoded(settings.data)
    except ValueError:
        raise InputError("The settings must hold only text and finite numbers.") from None
    options, values = declared_options(method), dict(settings.data)
    for name in options.keys() & values.keys():
        match options[name].kind, values[name]:
            case "choice", _ if settings.has(name):
                settings.text(name)
            case "graph", {"graph": int(index)} if 0 <= index < len(graphs):
                values[name] = graphs[index]
        options[name].parse(values[name])
    return values


def _check_size(data: bytes) -> None:
    limits.check(len(data), limits.BYTES, "bytes", "The workspace")
    limits.check(data.count(b"[") + data.count(b"{"), _MOST_BRACKETS, "lists and objects", "The workspace")


def _encoded(document: Mapping[str, Any]) -> bytes:
    text = json.dumps(document, ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain)
    return text.encode("utf-8")


def _plain(value: object) -> Any:
    """What JSON holds in place of a value that it does not know."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a {type(value).__name__} cannot be saved")
