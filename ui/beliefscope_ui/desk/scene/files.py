"""The files in the player's Save menu."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from beliefscope import InputError, Trace, exports
from beliefscope.core.options import Option, resolve
from beliefscope_ui.desk.links import STEP
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.hosts.app.heavy import turn
from beliefscope_ui.hosts.file.standalone import lesson_html


class Asked(NamedTuple):
    scene: Scene
    trace: Trace
    step: int
    decimals: int


def _workspace(asked: Asked) -> bytes:
    from beliefscope.workspace import Workspace, dumps

    trace, traces = asked.trace, asked.scene.traces
    settings = {name: value for each in (*traces, trace) for name, value in each.settings.items() if value is not None}
    compared = tuple(each.method.name for each in traces) if len(traces) > 1 else ()
    step = min(asked.step, max(each.steps for each in traces))
    return dumps(Workspace(trace.graph, trace.method.name, settings, step, compared))


FILES: dict[str, tuple[str, Callable[[Asked], bytes]]] = {
    "lesson.html": ("One-file lesson (HTML)", lambda asked: lesson_html(asked.scene).encode()),
    "workspace.json": ("Workspace, to reopen (JSON)", _workspace),
    "predictions.csv": ("Predictions (CSV)", lambda asked: exports.predictions_csv(asked.trace)),
    "history.csv": ("Every iteration (CSV)", lambda asked: exports.history_csv(asked.trace)),
    "table.tex": (
        "The table (LaTeX)",
        lambda asked: exports.latex_table(asked.trace, asked.decimals).encode(),
    ),
    "beliefs.graphml": ("For Gephi (GraphML)", lambda asked: exports.graphml(asked.trace)),
    "graph.zip": ("Node and edge tables (ZIP)", lambda asked: exports.tables_zip(asked.trace.graph)),
}


def make_file(scene: Scene, name: str, query: Mapping[str, str]) -> bytes:
    if name not in FILES:
        raise InputError("There is no such file to save.")
    fields = (
        Option("run", "Run", "int", 0, "", high=len(scene.traces) - 1),
        STEP,
        Option("decimals", "Decimals", "int", 2, "", low=1, high=6),
    )
    asked = resolve("A saved file", fields, query, {})
    with turn(scene.graph):
        return FILES[name][1](Asked(scene, scene.traces[asked["run"]], asked["step"], asked["decimals"]))
