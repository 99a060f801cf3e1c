"""The files in the player's Save menu. A host adds the one-file lesson."""

from dataclasses import replace

from beliefscope import exports, workspace
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Asked, File, Part


def _workspace(desk: Desk, asked: Asked) -> bytes:
    """Defaults are written out, so that a later release's do not change the run."""
    saved, traces = desk.workspace(), desk.outcome.shown
    agreed = {
        name: value
        for trace in traces
        for name, value in trace.settings.items()
        if isinstance(value, str | int | float) and all(each.settings.get(name, value) == value for each in traces)
    }
    method = asked.trace.method.name if traces else saved.method
    return workspace.dumps(replace(saved, method=method, settings={**agreed, **saved.settings}))


PART = Part(
    files={
        "workspace.json": File("Workspace, to reopen (JSON)", _workspace, lambda _: True),
        "predictions.csv": File("Predictions (CSV)", lambda _, asked: exports.predictions_csv(asked.trace)),
        "history.csv": File("Every iteration (CSV)", lambda _, asked: exports.history_csv(asked.trace)),
        "table.tex": File(
            "The table (LaTeX)", lambda _, asked: exports.latex_table(asked.trace, asked.decimals, asked.shown).encode()
        ),
        "beliefs.graphml": File("For Gephi (GraphML)", lambda _, asked: exports.graphml(asked.trace)),
        "graph.zip": File(
            "Node and edge tables (ZIP)", lambda desk, _: exports.tables_zip(desk.state.graph), lambda _: True
        ),
    }
)
