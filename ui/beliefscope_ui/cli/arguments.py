"""From a command's arguments to a graph and settings. The flags are built from the options' declarations."""

import functools
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.markup import escape

import beliefscope as bs
from beliefscope.comparison import options_of
from beliefscope.options import Option
from beliefscope_ui.cli.output import note, progress
from beliefscope_ui.sources import hide_some

Sources = Annotated[list[str], typer.Argument(metavar="SOURCE", help="Files of one graph, or a sample's name.")]

READING = (
    Option("label", "", "data", None, "The column of classes."),
    Option("directed", "", "bool", None, "Whether edges have a direction."),
    Option("id", "", "data", None, "The column of node ids."),
    Option("name", "", "data", None, "The column of names to print."),
    Option("source", "", "data", None, "The column that edges start from."),
    Option("target", "", "data", None, "The column that edges go to."),
    Option("weight", "", "data", None, "The column of weights; '' for none."),
    Option("features", "", "data", None, "The feature columns, with commas between; '' for none."),
    Option("edge_table", "", "data", None, "The file or sheet that holds the edges."),
    Option("edge_header", "", "bool", None, "Whether the edge table's first row names its columns."),
    Option("node_header", "", "bool", None, "The same for the node table."),
    Option("na_is_class", "", "bool", None, "Whether NA is a class, or a missing one."),
    Option("decimal", "", "data", None, "The decimal mark."),
    Option("encoding", "", "data", None, "The files' text encoding."),
)
KNOWN = Option("known", "", "float", None, "Keep this share of each class known, and score the rest.")
_RUNNING = (KNOWN, *options_of(bs.methods.available()))


def flags(running: bool) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Turn a command's `**flags` into the readers' choices and, if it runs methods, all their options."""
    panels = {"Reading (guessed unless given)": READING, "Running": _RUNNING if running else ()}

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def given_only(**values: Any) -> None:
            command(**{name: value for name, value in values.items() if value is not None})

        own = [p for p in inspect.signature(command).parameters.values() if p.kind is not p.VAR_KEYWORD]
        added = [_parameter(option, panel) for panel, options in panels.items() for option in options]
        given_only.__signature__ = inspect.Signature(own + added)  # type: ignore[attr-defined]
        given_only.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
        return given_only

    return decorate


def _parameter(option: Option, panel: str) -> inspect.Parameter:
    about = option.help + (f" One of {', '.join(option.choices)}." if option.kind == "choice" else "")
    default = option.unset or option.default
    about += "" if default is None else f" Default: {default}."
    metavars = {"int": "N", "float": "X", "choice": "NAME", "schedule": "S", "graph": "SOURCE", "bool": ""}
    metavar = metavars.get(option.kind, "JSON" if option.label else "TEXT")
    flag = typer.Option(help=escape(about), metavar=metavar or None, show_default=False, rich_help_panel=panel)
    kind: Any = bool if option.kind == "bool" else str
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, flag]
    )


def take_reading(given: dict[str, Any]) -> dict[str, Any]:
    """Take the readers' choices out of a command's flags."""
    choices = {option.name: given.pop(option.name) for option in READING if option.name in given}
    if "features" in choices:
        choices["features"] = tuple(name.strip() for name in choices["features"].split(",") if name.strip())
    return choices


@dataclass(frozen=True)
class Opened:
    graph: bs.Graph
    summary: dict[str, Any]
    """The import report."""
    prepared: bool
    """Whether the source says which nodes are known, as a sample and a workspace do."""


def open_sources(sources: Sequence[str], choices: dict[str, Any]) -> Opened:
    from beliefscope import formats, workspace

    if len(sources) == 1 and not Path(sources[0]).is_file() and not Path(sources[0]).suffix:
        if sources[0] not in bs.gallery():
            raise bs.InputError(
                f"'{sources[0]}' is neither a file nor a sample. The samples: {', '.join(bs.gallery())}."
            )
        sample = bs.gallery()[sources[0]]
        with progress("Downloading") as advance:
            reading = sample.reading(advance, **choices)
        return Opened(reading.graph, reading.summary(), True)
    files = formats.open_files(sources)
    if len(files) == 1 and workspace.is_workspace(files[0].data):
        saved = workspace.loads(files[0].data)
        graph = saved.graph.replace(settings={**saved.graph.settings, **saved.settings, "method": saved.method})
        reading = formats.Reading(graph, formats.Choices(), (), (), {}, {}, ("Read a workspace.",))
        return Opened(graph, reading.summary(), True)
    reading = formats.load(files, formats.Choices(**choices))
    return Opened(reading.graph.replace(title=files[0].name), reading.summary(), False)


def graph_and_settings(
    sources: Sequence[str], given: dict[str, Any], names: Sequence[str]
) -> tuple[bs.Graph, dict[str, Any]]:
    """The graph with its known nodes chosen, and the flags that are left for the methods."""
    for name in names:
        bs.methods.find(name)
    settings = dict(given)
    choices, share = take_reading(settings), KNOWN.parse(settings.pop("known", None))
    seed = bs.options.SEED.parse(settings.get("seed"))
    for name in settings.keys() & {option.name for option in _RUNNING if option.kind == "graph"}:
        if Path(settings[name]).suffix:
            settings[name] = open_sources(settings[name].split(","), {}).graph
    opened = open_sources(sources, choices)
    graph = opened.graph
    if not opened.prepared:
        for text in opened.summary["notes"]:
            note(text)
    if share is not None:
        graph = graph.with_known(share, seed)
    elif not opened.prepared:
        graph, said = hide_some(graph, seed)
        if said:
            note(f"{said} Choose another share with --known.")
    if "seed" not in {
        option.name for option in options_of(names or [graph.settings.get("method", bs.methods.DEFAULT)])
    }:
        settings.pop("seed", None)
    return graph, settings
