"""`beliefscope site`: the course as plain files, for any static host."""

import tempfile
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import beliefscope as bs
from beliefscope_ui.hosts.cli.opening import graph_and_settings
from beliefscope_ui.hosts.cli.output import note
from beliefscope_ui.hosts.cli.study import study as run_study

if TYPE_CHECKING:
    from beliefscope_ui.hosts.site.code import Exhibit

_TABLES = (".csv", ".tsv", ".txt")


def site(
    output: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write.")],
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Lessons, or a folder of them, in place of ours; and graphs for the gallery. "
            "The files of one graph have commas between them.",
        ),
    ] = None,
    title: Annotated[str | None, typer.Option(help="The course's name, for the home page.")] = None,
    study: Annotated[bool, typer.Option("--study", help="Run the study, and add its report.")] = False,
) -> None:
    """Write the lessons, the playground and practice as a site that needs no server: Python runs in the browser."""
    from beliefscope_ui.course.contents import OURS, contents, is_lesson
    from beliefscope_ui.hosts.site import building, runtime
    from beliefscope_ui.hosts.site.folder import write_site

    courses = [Path(path) for path in paths or () if is_lesson(Path(path)) or Path(path).is_dir()]
    entries = contents(courses or OURS, building.TAKEN)
    graphs = _gallery([path for path in paths or () if Path(path) not in courses])
    if not runtime.place().is_dir():
        note("Fetching Pyodide, numpy and the editor. This happens once.")
    runtime.fetch()
    files = building.build(entries, graphs, title, _report if study else None)
    write_site(output, files)
    note(f"Wrote a site of {sum(map(len, files.values())) / 1e6:.0f} MB in {output}")
    note(f"To try it: python -m http.server --bind 127.0.0.1 --directory {output}")


def _gallery(paths: Sequence[str]) -> dict[str, Exhibit]:
    """Each path is a graph, but the tables in one folder are one graph between them."""
    from beliefscope_ui.course.cases import slug
    from beliefscope_ui.desk.state import placed
    from beliefscope_ui.hosts.site.code import Exhibit, exhibit
    from beliefscope_ui.hosts.site.visit import RESOURCES

    groups: dict[object, list[str]] = {}
    for path in paths:
        files = [path] if Path(path).exists() else path.split(",")
        table = len(files) == 1 and Path(path).suffix.lower() in _TABLES
        groups.setdefault(Path(path).parent if table else path, []).extend(files)
    gallery: dict[str, Exhibit] = {}
    for files in groups.values():
        try:
            graph, _ = graph_and_settings(files, {}, [])
            RESOURCES.check(graph)
        except bs.InputError as error:
            raise bs.InputError(f"{', '.join(files)}: {error}") from error
        if files[0] in bs.gallery():
            gallery[files[0]] = exhibit(bs.gallery()[files[0]])
            continue
        title = graph.title if graph.title not in ("", *(Path(file).name for file in files)) else _title(files)
        name = slug(title) or "graph"
        while name in gallery or name in bs.gallery():
            name += "-own"
        about = f"{len(graph):,} nodes and {graph.edge_count:,} edges."
        gallery[name] = Exhibit(placed(graph.replace(title=title)), about)
    return gallery


def _title(files: Sequence[str]) -> str:
    """What the files' names share, or else their folder's name."""
    paths = [Path(file).resolve() for file in files]
    letters = zip(*(path.stem for path in paths), strict=False)
    shared = "".join(same[0] for same in takewhile(lambda each: len(set(each)) == 1, letters)).strip("-_. ")
    return shared if len(shared) > 1 or len(paths) == 1 else paths[0].parent.name


def _report() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        run_study(output=Path(folder))
        return Path(folder, "study.html").read_bytes()
