"""`beliefscope study`: the experiments page's tables and figures, as files."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from beliefscope.core.errors import InputError
from beliefscope_ui.hosts.cli.opening import open_sources
from beliefscope_ui.hosts.cli.output import note, progress

if TYPE_CHECKING:
    import pandas as pd

    from beliefscope.study import Sweep

PARTS = ("alike", "unlike", "noise", "convergence", "verdicts", "graphs", "degrees")
_OWN = "Your own sweep"


def study(
    panel: Annotated[str | None, typer.Argument(help=f"One of {', '.join(PARTS)}. All by default.")] = None,
    output: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write.")] = Path("study"),
    training: Annotated[
        str | None,
        typer.Option(help="shared (the default): pseudo-likelihood weights. own: each method's own inference."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The first seed.")] = 0,
    repeats: Annotated[int, typer.Option(help="How many seeds each point is run with.")] = 3,
    workers: Annotated[int | None, typer.Option(min=1, max=1024, help="Processes. One a core by default.")] = None,
    dask: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
    ] = None,
    vary: Annotated[
        str | None,
        typer.Option(metavar="NAME=VALUES", help="Such as known=0.1,0.3,0.5.", rich_help_panel=_OWN),
    ] = None,
    hold: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Such as omega=0.8. Repeat it for more.", rich_help_panel=_OWN),
    ] = None,
    method: Annotated[
        list[str] | None,
        typer.Option(help="Repeat it for more. The study's by default.", rich_help_panel=_OWN),
    ] = None,
    graph: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE", help="A sample or files, in place of generated graphs.", rich_help_panel=_OWN),
    ] = None,
    label: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column with the classes.", rich_help_panel=_OWN)
    ] = None,
) -> None:
    """Rerun Sen and Getoor's comparison, or a sweep of your own, and write its tables and figures."""
    from beliefscope.study.panels import PANELS
    from beliefscope.study.settings import TRAINING

    if panel not in (None, "all", *PARTS):
        raise InputError(f"There is no panel '{panel}'. The panels: {', '.join(PARTS)}.")
    if vary is None and (hold or method or graph or label):
        raise InputError("--hold, --method, --graph and --label belong to a sweep of your own. Add --vary.")
    if vary is not None and panel:
        raise InputError("Name a panel or give --vary, not both.")
    parts = () if vary is not None else [panel] if panel in PARTS else PARTS
    panels = {name: each.sweeps(TRAINING.parse(training), seed, repeats) for name, each in PANELS.items()}
    if vary is not None:
        held = [*(hold or ()), *([f"training={training}"] if training else ())]
        sweeps = [_own_sweep(vary, held, method, graph, label, seed, repeats)]
    else:
        needed = panels if {"convergence", "verdicts"} & {*parts} else [p for p in parts if p in panels]
        sweeps = [sweep for name in needed for sweep in panels[name]]
    try:
        output.mkdir(parents=True, exist_ok=True)  # a fault here should show before the long runs
    except OSError as error:
        raise InputError(f"Cannot write to {output}: {error.strerror}.") from error

    from beliefscope_ui.hosts.app.study.report import Report

    with _cluster(dask):
        runs = _runs(sweeps, workers)
    report = Report("sweep" if vary is not None else panel if panel in PARTS else "study", runs)
    for part in parts:
        report.add(part, panels, seed)
    if vary is not None:
        report.add_sweep(sweeps[0])
    trained = "" if vary else f" Training: {TRAINING.parse(training)}."
    written = report.write(output, f"Seeds {seed} to {seed + repeats - 1}.{trained}")
    print(report.text, end="")
    note(f"Wrote {', '.join(path.name for path in written)} in {output}")


def _own_sweep(
    vary: str,
    held: Sequence[str],
    methods: Sequence[str] | None,
    sources: Sequence[str] | None,
    label: str | None,
    seed: int,
    repeats: int,
) -> Sweep:
    from beliefscope.study import Sweep
    from beliefscope.study.settings import METHODS, values_in

    for pair in (vary, *held):
        if "=" not in pair:
            raise InputError(f"Write a setting as NAME=VALUE, not '{pair}'.")
    name, _, values = vary.partition("=")
    fixed = {name.strip(): value.strip() for name, _, value in (pair.partition("=") for pair in held)}
    graph = open_sources(sources, {"label": label} if label else {}).reading.graph if sources else None
    return Sweep(name.strip(), values_in(values), methods or METHODS, fixed, seed, repeats, graph)


def _runs(sweeps: Sequence[Sweep], workers: int | None) -> pd.DataFrame:
    from beliefscope.study import results
    from beliefscope.study.sweep import tasks_of
    from beliefscope.study.tasks import Row, perform

    tasks = tasks_of(sweeps)
    rows: list[Row] = []
    with progress("Running") as advance:
        for number, done in enumerate(perform(tasks, workers), 1):
            rows += done
            advance(number, len(tasks))
    runs = results.table(rows)
    problems = results.problems(runs)
    if problems and runs["accuracy"].isna().all():
        raise InputError(problems[0])
    for problem in problems:
        note(problem)
    return runs


@contextlib.contextmanager
def _cluster(address: str | None) -> Iterator[None]:
    if address is None:
        yield
        return
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise InputError("--dask needs the optional extra: pip install 'beliefscope[dask]'") from None
    try:
        client = Client(address, timeout=5)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
    with client, parallel_config(backend="dask"):
        yield
