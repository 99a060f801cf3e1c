"""Lessons on the command line: serving one's own, and writing one as a file."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import beliefscope as bs
from beliefscope import exports
from beliefscope.methods import comparison
from beliefscope_ui.hosts.cli.arguments import flags
from beliefscope_ui.hosts.cli.commands import run_aloud, run_side_by_side
from beliefscope_ui.hosts.cli.opening import graph_and_settings
from beliefscope_ui.hosts.cli.output import note, progress

if TYPE_CHECKING:
    from beliefscope.workspace import Workspace
    from beliefscope_ui.hosts.file.standalone import Standalone

Course = Annotated[
    Path | None, typer.Option(metavar="PATH", help="A lesson's Markdown file, or a folder of them, in place of ours.")
]


def use_course(course: Path | None) -> None:
    """Have the app show this course, once it is known to have no mistake."""
    if course is None:
        return
    from beliefscope_ui.course.contents import contents
    from beliefscope_ui.course.lesson_file import read_lesson
    from beliefscope_ui.hosts.app.navigation import COURSE_VARIABLE, TITLES

    for entry in contents(course, TITLES):
        read_lesson(entry.path)
    os.environ[COURSE_VARIABLE] = str(course)


@flags(running=True)
def export(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE",
            help="A lesson's Markdown file, the files of one graph, a workspace or a sample's name.",
        ),
    ],
    output: Annotated[Path, typer.Option(help="The HTML file to write.")],
    method: Annotated[
        list[str] | None,
        typer.Option(help=f"Repeat it for up to {comparison.MOST_COMPARED} side by side. Default: the source's own."),
    ] = None,
    **given: Any,
) -> None:
    """Write a whole lesson, or a run, as one HTML file that needs no server and no network."""
    from beliefscope_ui.course.contents import is_lesson

    if output.suffix.lower() not in (".html", ".htm"):
        raise bs.InputError(f"A one-file lesson is HTML, so its name ends in .html, unlike {output}.")
    if not any(is_lesson(Path(source)) for source in sources):
        page = _run_page(sources, list(dict.fromkeys(method or ())), given)
    elif len(sources) > 1:
        raise bs.InputError("A file holds one lesson, which names its own graphs. Give that lesson alone.")
    elif method or given:
        unused = ", ".join(f"--{name.replace('_', '-')}" for name in ["method"] * bool(method) + list(given))
        raise bs.InputError(f"A lesson's cases say how they are run, so it does not take {unused}.")
    else:
        page = _lesson_page(Path(sources[0]))
    data = page.html.encode()
    exports.save({output: data})
    note(" ".join([f"Wrote {output} ({len(data) / 1e6:.1f} MB).", *page.omitted]))


def _lesson_page(path: Path) -> Standalone:
    from beliefscope_ui.course.lesson_file import read_lesson
    from beliefscope_ui.hosts.file.standalone import lesson_page

    with progress("Writing the sums") as advance:
        return lesson_page(read_lesson(path), advance)


def _run_page(sources: list[str], names: list[str], given: dict[str, Any]) -> Standalone:
    from beliefscope_ui.desk.scene import Scene
    from beliefscope_ui.hosts.file.recording import check_size
    from beliefscope_ui.hosts.file.standalone import run_page

    if len(names) > comparison.MOST_COMPARED:
        raise bs.InputError(f"Up to {comparison.MOST_COMPARED} methods go side by side.")
    saved = None if names else _saved(sources)
    names = list(saved.compared) if saved else names
    graph, settings = graph_and_settings(sources, given, names)
    check_size(graph)
    if len(names) > 1:
        own = {name: comparison.taken_by(name, its) for name, its in saved.each.items()} if saved else {}
        traces = run_side_by_side(graph, names, settings, own)
    else:
        traces = [run_aloud(graph, names[0] if names else None, settings)]
    with progress("Writing the sums") as advance:
        return run_page(Scene(traces, caption=graph.title), advance, step=saved.step if saved else 0)


def _saved(sources: list[str]) -> Workspace | None:
    """A workspace opens with the methods and at the step that it was saved with."""
    from beliefscope import formats, workspace

    if len(sources) > 1 or not Path(sources[0]).is_file():
        return None
    (file,) = formats.open_files(sources)
    return workspace.loads(file.data) if workspace.is_workspace(file.data) else None
