"""The arguments that the commands share. The flags are built from the options' declarations."""

import functools
import inspect
import shlex
from collections.abc import Callable
from typing import Annotated, Any

import typer
from rich.markup import escape

import beliefscope as bs
from beliefscope.core.options import Option
from beliefscope.methods.comparison import options_of, taken_by
from beliefscope_ui.desk.sources import DEFAULT_KNOWN

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE", help="The files of one graph, a saved workspace, or a sample's name, such as lecture."
    ),
]

READING = (
    Option("label", "", "data", None, "The column of classes."),
    Option("directed", "", "bool", None, "Whether edges have a direction."),
    Option("id", "", "data", None, "The column of node ids."),
    Option("name", "", "data", None, "The column of names to print."),
    Option("source", "", "data", None, "The column that edges start from."),
    Option("target", "", "data", None, "The column that edges go to."),
    Option("weight", "", "data", None, "The column of weights; '' for none."),
    Option("features", "", "data", None, "The feature columns, with commas between; '' for none."),
    Option("shape", "", "data", None, "What a row holds: edges (one edge), neighbours, pairs, mixed or matrix."),
    Option("edge_table", "", "data", None, "The file or sheet that holds the edges."),
    Option("edge_header", "", "bool", None, "Whether the edge table's first row names its columns."),
    Option("node_header", "", "bool", None, "Whether the node table's first row names its columns."),
    Option("na_is_class", "", "bool", None, "Whether NA, None or -1 is a class, or a missing one."),
    Option("decimal", "", "data", None, "The decimal mark, '.' or ',', for numbers such as 1,234."),
    Option("encoding", "", "data", None, "The files' text encoding, such as cp1251."),
)
KNOWN = Option(
    "known", "", "float", None, "Keep this share of each class known, from 0 to 1, and score the rest.",
    unset=f"as the source says, or {DEFAULT_KNOWN} if every node of a file has a class",
)  # fmt: skip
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
    about += " Files have commas between them." if option.kind == "graph" else ""
    about += "" if default is None else f" Default: {default}."
    takers = [name for name in bs.methods.available() if taken_by(name, {option.name: None})]
    about += f" For {', '.join(takers)}." if takers and option.name != "seed" else ""
    metavars = {"int": "N", "float": "X", "choice": "NAME", "schedule": "S", "graph": "SOURCE", "bool": ""}
    metavar = metavars.get(option.kind, "JSON" if option.label else "TEXT")
    flag = typer.Option(help=escape(about), metavar=metavar or None, show_default=False, rich_help_panel=panel)
    kind: Any = bool if option.kind == "bool" else str
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, flag]
    )


def as_flag(name: str, value: Any) -> str:
    """A choice as it is typed."""
    flag = name.replace("_", "-")
    return f"--{'' if value else 'no-'}{flag}" if isinstance(value, bool) else f"--{flag} {shlex.quote(value)}"


def take_reading(given: dict[str, Any]) -> dict[str, Any]:
    """Take the readers' choices out of a command's flags."""
    choices = {option.name: given.pop(option.name) for option in READING if option.name in given}
    if "features" in choices:
        choices["features"] = tuple(name.strip() for name in choices["features"].split(",") if name.strip())
    return choices
