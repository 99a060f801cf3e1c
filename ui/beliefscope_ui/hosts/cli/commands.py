"""The commands that work on one graph."""

import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import Annotated, Any, Literal

import typer

import beliefscope as bs
from beliefscope import exports
from beliefscope.core.explanation import percent
from beliefscope.core.options import resolve
from beliefscope.methods import comparison
from beliefscope_ui.desk import tables
from beliefscope_ui.hosts.cli.arguments import Sources, flags, take_reading
from beliefscope_ui.hosts.cli.beliefs import print_run_json, print_run_table
from beliefscope_ui.hosts.cli.opening import chosen_method, graph_and_settings, open_sources
from beliefscope_ui.hosts.cli.output import note, plain, print_bytes, print_json, print_table, progress

_METHODS = f"One of {', '.join(bs.methods.available())}; or a .py file with your own rule."
Method = Annotated[
    str | None, typer.Option(help=f"{_METHODS} Default: a sample's own, or relational.", show_default=False)
]
Format = Annotated[Literal["table", "csv", "json"], typer.Option(help="csv and json keep every digit.")]
_COMPARED = ("relational", "iterative", "ica", "mean-field", "loopy-bp")


@flags(running=True)
def run(
    sources: Sources,
    method: Method = None,
    history: Annotated[bool, typer.Option("--history", help="Print every iteration, not only the last.")] = False,
    format: Format = "table",
    **given: Any,
) -> None:
    """Run a method, and print each node's belief and prediction."""
    graph, settings = graph_and_settings(sources, given, [method] if method else [])
    trace = run_aloud(graph, method, settings)
    if format == "csv":
        print_bytes(exports.history_csv(trace) if history else exports.predictions_csv(trace))
    elif format == "json":
        print_run_json(trace, history)
    else:
        print_run_table(trace, history)


@flags(running=False)
def inspect(
    sources: Sources,
    format: Annotated[Literal["table", "json"], typer.Option(help="How to print the report.")] = "table",
    **given: Any,
) -> None:
    """Say what was read: the nodes, edges and classes, and what was merged, dropped or unmatched."""
    reading = open_sources(sources, take_reading(given)).reading
    summary, chosen = reading.summary(), reading.chosen
    if format == "json":
        print_json(summary)
        return
    columns = {"source": chosen.source, "target": chosen.target, "weight": chosen.weight}
    columns |= {"id": chosen.id, "name": chosen.name} if reading.node_columns else {}
    rows = [
        ["edges", f"{summary['edges']:,}"],
        *([["shape", chosen.shape]] if chosen.shape else []),
        ["directed", "yes" if summary["directed"] else "no"],
        ["features", f"{summary['features']:,}"],
        *([f"{role} column", column] for role, column in columns.items() if column),
        ["class column", chosen.label] if chosen.label else ["classes", f"{len(summary['classes']):,}"],
        *([f"  {name}", f"{count:,}"] for name, count in summary["classes"].items()),
    ]
    print_table(["nodes", f"{summary['nodes']:,}"], rows, texts=2)
    print("", *map(plain, summary["notes"]), sep="\n")


@flags(running=True)
def compare(
    sources: Sources,
    method: Annotated[
        list[str] | None, typer.Option(help=f"{_METHODS} Repeat it for more. Default: {', '.join(_COMPARED)}.")
    ] = None,
    format: Format = "table",
    **given: Any,
) -> None:
    """Run several methods on one graph, and print their accuracy, iterations and time."""
    graph, settings = graph_and_settings(sources, given, method or _COMPARED)
    names = comparison.with_baseline(graph, method or _COMPARED)
    traces = run_side_by_side(graph, names, settings, {name: {"memory": 0} for name in names})
    for trace in traces:
        if trace.status == "solved":
            note(f"{trace.method.name}: the solved limit counts as one more iteration, making {trace.iterations:,}.")
    if format == "table":
        print_table(*tables.comparison(traces))
    elif format == "json":
        print_json(comparison.summary(traces))
    else:
        import pandas as pd

        print_bytes(exports.csv_bytes(pd.DataFrame(comparison.summary(traces))))


def run_side_by_side(
    graph: bs.Graph, names: list[str], settings: dict[str, Any], each: Mapping[str, Mapping[str, Any]]
) -> list[bs.Trace]:
    """Each method takes its own settings from `each`, and then those of the shared ones that it has options for."""
    resolve("This comparison", comparison.options_of(map(chosen_method, names)), settings, {})
    return [
        run_aloud(graph, name, {**each.get(name, {}), **comparison.taken_by(chosen_method(name), settings)})
        for name in names
    ]


def run_aloud(graph: bs.Graph, method: str | None, settings: dict[str, Any]) -> bs.Trace:
    rule = chosen_method(method) if method else None
    with progress("Iterations") as advance, redirect_stdout(sys.stderr):  # what a rule prints is no part of the results
        trace = bs.run(graph, rule, progress=lambda iteration: advance(iteration.number, None), **settings)
    for text in trace.notes:
        note(f"{trace.method.name}: {text}")
    score = trace.score
    scored = (
        ""
        if trace.accuracy is None
        else f" Accuracy {percent(trace.accuracy)} ({score.correct:,} of {score.scored:,})."
    )
    undecided = f" No prediction for {trace.undecided:,} of {len(graph):,} nodes." if trace.undecided else ""
    note(f"{trace.method.name}: {trace.outcome}.{scored}{undecided}")
    return trace
