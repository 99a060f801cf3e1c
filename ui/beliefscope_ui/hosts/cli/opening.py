"""From a command's arguments to a graph, and the settings that are left for its methods."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import beliefscope as bs
from beliefscope.core.method import Method
from beliefscope.core.options import SEED
from beliefscope.methods.comparison import options_of
from beliefscope.methods.own import from_source
from beliefscope_ui.desk.sources import hide_some
from beliefscope_ui.hosts.cli.arguments import KNOWN, as_flag, take_reading
from beliefscope_ui.hosts.cli.output import note, progress

if TYPE_CHECKING:
    from beliefscope.formats import Reading


class Opened(NamedTuple):
    reading: Reading
    prepared: bool
    """Whether the source says which nodes are known, as a sample and a workspace do."""


def open_sources(sources: Sequence[str], choices: dict[str, Any]) -> Opened:
    from beliefscope import formats, workspace

    if len(sources) == 1 and not _is_file(sources[0]):
        if sources[0] not in bs.gallery():
            raise bs.InputError(
                f"'{sources[0]}' is neither a file nor a sample. The samples: {', '.join(bs.gallery())}."
            )
        with progress("Downloading") as advance:
            return Opened(bs.gallery()[sources[0]].reading(advance, **choices), True)
    for source in sources:
        if source in bs.gallery() and not _is_file(source):
            raise bs.InputError(f"The sample {source} is a whole graph, so it takes no other source beside it.")
    files = formats.open_files(sources)
    if len(files) == 1 and workspace.is_workspace(files[0].data):
        if choices:
            unused = ", ".join(f"--{name.replace('_', '-')}" for name in choices)
            note(f"A workspace opens as it was saved. Not used: {unused}.")
        saved = workspace.loads(files[0].data)
        graph = saved.graph.replace(settings={**saved.graph.settings, **saved.settings, "method": saved.method})
        return Opened(formats.Reading(graph, formats.Choices(), (), (), {}, {}, ("Read a workspace.",)), True)
    try:
        reading = formats.load(files, formats.Choices(**choices))
    except formats.Question as question:
        raise bs.InputError(question.worded(as_flag, " ")) from question
    return Opened(replace(reading, graph=reading.graph.replace(title=files[0].name)), False)


def _is_file(source: str) -> bool:
    """Whether a source is meant as a file, or a pipe, rather than as a sample's name."""
    path = Path(source)
    return bool(path.suffix) or (path.exists() and not path.is_dir())


@cache
def chosen_method(flag: str) -> type[Method]:
    """What --method names: one of ours, or the rule in a Python file. Only that flag ever leads to a user's code."""
    path = Path(flag)
    if path.suffix.lower() != ".py":
        return bs.methods.find(flag)
    try:
        text = decode_source(path.read_bytes())
    except (OSError, SyntaxError, ValueError) as error:
        raise bs.InputError(f"{flag} cannot be read: {getattr(error, 'strerror', error)}.") from None
    with redirect_stdout(sys.stderr):
        own = from_source(text, flag)
    own.name = own.title = path.name
    return own


def graph_and_settings(
    sources: Sequence[str], given: dict[str, Any], names: Sequence[str]
) -> tuple[bs.Graph, dict[str, Any]]:
    """The graph with its known nodes chosen, and the flags that are left for the methods."""
    chosen = list(map(chosen_method, names))
    settings = dict(given)
    choices, share = take_reading(settings), KNOWN.parse(settings.pop("known", None))
    seed = SEED.parse(settings.get("seed"))
    reading, prepared = open_sources(sources, choices)
    graph = reading.graph
    for text in () if prepared else reading.notes:
        note(text)
    if _is_file(settings.get("training", "")):
        settings["training"] = _training_graph(settings["training"].split(","), choices.get("label"))
    if share is not None:
        graph = graph.with_known(share, seed)
    elif not prepared:
        graph, said = hide_some(graph, seed)
        if said:
            note(f"{said} Choose another share with --known.")
    options = options_of(chosen or [graph.settings.get("method", bs.methods.DEFAULT)])
    if all(option.name != "seed" for option in options):
        settings.pop("seed", None)
    return graph, settings


def _training_graph(files: Sequence[str], label: str | None) -> bs.Graph:
    """Its classes come from the column that --label names, if it has that column."""
    reading = open_sources(files, {}).reading
    if label and label.casefold() in map(str.casefold, reading.node_columns):
        reading = open_sources(files, {"label": label}).reading
    for text in reading.notes:
        note(f"training: {text}")
    return reading.graph
