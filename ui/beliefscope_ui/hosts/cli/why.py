"""The command that asks questions about a run."""

from typing import Annotated, Any, Literal

import typer

import beliefscope as bs
from beliefscope import insight
from beliefscope.core.explanation import fixed
from beliefscope.insight import energies, settling
from beliefscope_ui.hosts.cli.arguments import Sources, flags
from beliefscope_ui.hosts.cli.commands import Method, run_aloud
from beliefscope_ui.hosts.cli.opening import graph_and_settings
from beliefscope_ui.hosts.cli.output import plain, print_json, print_table, progress

type Answer = dict[str, Any]
"""`sentence` and `meaning` in words, `rows` as a list of records, and any single numbers."""


@flags(running=True)
def why(
    sources: Sources,
    node: Annotated[str | None, typer.Option(metavar="ID", help="Why does this node have its class?")] = None,
    what_if: Annotated[
        list[str] | None,
        typer.Option(metavar="SOURCE", help="What changes if the graph is this one? Repeat it for each file."),
    ] = None,
    next_node: Annotated[bool, typer.Option("--next", help="Which node is best to label next?")] = False,
    settle: Annotated[bool, typer.Option("--settle", help="How fast does each schedule settle, and why?")] = False,
    method: Method = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="The rows that a table shows.")] = 20,
    format: Annotated[Literal["table", "json"], typer.Option(help="json keeps every row and digit.")] = "table",
    **given: Any,
) -> None:
    """Ask why a node has its class, what a change does, which node to label next, or why the run settles."""
    if [node is not None, bool(what_if), next_node, settle].count(True) != 1:
        raise bs.InputError("Ask one question: --node ID, --what-if SOURCE, --next or --settle.")

    def run(files: list[str]) -> bs.Trace:
        graph, settings = graph_and_settings(files, given, [method] if method else [])
        if node is not None:
            graph.row(node)
        return run_aloud(graph, method, settings)

    trace = run(sources)
    if node is not None:
        answer = _class(trace, node)
    elif what_if:
        answer = _change(trace, run(what_if))
    else:
        answer = _next(trace) if next_node else _settling(trace)
    if format == "json":
        print_json(answer)
    else:
        _print(answer, top)


def _class(trace: bs.Trace, node: str) -> Answer:
    with progress("Runs") as advance:
        found, graph = insight.why(trace, node, advance), trace.graph
    rows = [
        _node(graph, row) | {"class": graph.classes[graph.truth[row]], found.measure: value}
        for row, value in zip(found.rows.tolist(), found.values.tolist(), strict=True)
    ]
    belief = dict(zip(graph.classes, found.belief.tolist(), strict=True))
    return {"sentence": found.sentence, "meaning": found.meaning, "belief": belief, "steps": found.steps, "rows": rows}


def _change(before: bs.Trace, after: bs.Trace) -> Answer:
    found, graph = insight.difference(before, after), after.graph
    columns, flipped = found.columns(), set(found.flipped.tolist())
    rows = [
        _node(graph, row)
        | {"class": graph.classes[columns[row]], "flips": row in flipped}
        | {"before": float(found.beliefs[row, columns[row]]), "after": float(after.beliefs()[row, columns[row]])}
        for row in found.movers().tolist()
    ]
    return {"sentence": str(found), "meaning": found.edits, "rows": rows}


def _next(trace: bs.Trace) -> Answer:
    found = insight.rank(trace)
    rows = [
        _node(trace.graph, row) | {"gain": gain, "mistakes left": found.mistakes - gain}
        for row, gain in zip(found.rows.tolist(), found.gains.tolist(), strict=True)
    ]
    return {"sentence": found.sentence, "meaning": found.meaning, "mistakes": found.mistakes, "rows": rows}


def _settling(trace: bs.Trace) -> Answer:
    found, descent = settling.settling(trace), energies.descent(trace)
    rows = [
        {"schedule": course.schedule, "rate": course.rate, "iterations": course.iterations, "error": course.errors[-1]}
        for course in found.courses
    ]
    meaning = f"{found.meaning} {descent.sentence}" if descent else found.meaning
    return {"sentence": found.sentence, "meaning": meaning, "rows": rows}


def _node(graph: bs.Graph, row: int) -> dict[str, Any]:
    return {"node": graph.nodes[row]} | ({"name": graph.name(row)} if graph.names else {})


def _print(answer: Answer, top: int) -> None:
    print(plain(answer["sentence"]), end="\n\n")
    if rows := answer["rows"]:
        texts = sum(isinstance(value, str) for value in rows[0].values())
        print_table(list(rows[0]), [[_cell(value) for value in row.values()] for row in rows[:top]], texts)
        print(f"and {len(rows) - top:,} more\n" if len(rows) > top else "")
    print(plain(answer["meaning"]))


def _cell(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else ""
        case float():
            return f"{value:.1e}" if 0 < abs(value) < 5e-5 else fixed(value, 4)
    return "" if value is None else str(value)
