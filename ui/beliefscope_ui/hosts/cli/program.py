"""The commands, and how any of them ends."""

import sys
from importlib import metadata
from typing import Annotated

import typer

from beliefscope import InputError
from beliefscope_ui.hosts.app.server import serve
from beliefscope_ui.hosts.cli.commands import compare, inspect, run
from beliefscope_ui.hosts.cli.homework import homework
from beliefscope_ui.hosts.cli.lessons import Course, export, use_course
from beliefscope_ui.hosts.cli.output import checked_output, note
from beliefscope_ui.hosts.cli.site import site
from beliefscope_ui.hosts.cli.study import study
from beliefscope_ui.hosts.cli.why import why

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    epilog="Try: beliefscope run lecture. Each command has its own --help.",
)
for command in (run, inspect, compare, export, site, why, homework, study):
    app.command()(command)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    course: Course = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default the first free one from 8501.")] = None,
    host: Annotated[str | None, typer.Option(help="An address to serve a class on, such as 0.0.0.0.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the app in a browser.")] = True,
    version: Annotated[bool, typer.Option("--version", help="Print the version, and stop.")] = False,
) -> None:
    """See collective classification. With no command, start the app, for this computer only."""
    if version:
        print(metadata.version("beliefscope"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        use_course(course)
        serve(port, host, browser)


def run_program() -> None:
    try:
        with checked_output():
            app()
    except InputError as error:
        note(f"Error: {error}")
        sys.exit(2)
    except BrokenPipeError:  # the reader, such as head, has seen enough
        sys.exit(1)
    except OSError as error:
        note(f"Error: {error.strerror or error}. The output is incomplete.")
        sys.exit(1)
