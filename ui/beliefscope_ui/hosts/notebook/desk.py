"""A notebook's desk: it starts from a graph or from runs that the user has made, and runs them again after a change."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import beliefscope as bs
from beliefscope.methods.comparison import options_of
from beliefscope.workspace import Workspace
from beliefscope_ui.desk import running
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import File, Part
from beliefscope_ui.desk.parts import editing, questions, saving, settings, showing
from beliefscope_ui.desk.running import Outcome, Runs
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.state import Case, State, ready

_EDITING = replace(editing.PART, controls=lambda _: ())  # a cell has no room for the list of classes
_LIVE = (showing.PART, settings.PART, _EDITING, questions.PART, saving.PART)
_NO_WORKSPACE = Part(files={"workspace.json": File("", lambda *_: b"", lambda _: False)})


def desk_for(shown: Sequence[bs.Graph | bs.Trace], title: str, titles: Sequence[str]) -> Desk:
    """A graph gets a menu of methods. Runs keep theirs."""
    named = Part(fields=lambda desk: _named(desk.outcome, title, titles))
    if titles and (isinstance(titles, str) or len(titles) != len(shown)):
        raise bs.InputError(f"titles needs a list with one title for each run, and there are {len(shown)}.")
    if len(shown) == 1 and isinstance(graph := shown[0], bs.Graph):
        return Desk(State.of(Workspace(graph, graph.settings.get("method", bs.methods.DEFAULT))), (*_LIVE, named))
    traces = [each for each in shown if isinstance(each, bs.Trace)]
    if not traces or len(traces) != len(shown):
        raise bs.InputError("show takes one graph, or up to four runs such as bs.run(graph).")
    return _Rerunning(traces, named)


def _named(outcome: Outcome, title: str, titles: Sequence[str]) -> dict[str, Any]:
    runs = outcome.scene.header["runs"]
    if len(titles) == len(runs) > 1:
        runs = [run | {"title": str(own)} for run, own in zip(runs, titles, strict=True)]
    heading = str(title) or " · ".join(map(str, titles))
    return {"runs": runs, "strip": True} | ({"title": heading} if heading else {})


class _Rerunning(Desk):
    """Each pane keeps its own method and settings, so two panes may show one method, or the user's own rule."""

    def __init__(self, traces: Sequence[bs.Trace], named: Part) -> None:
        self._given, self._scene_given = traces, Scene(traces)
        self._objects = [{k: v for k, v in trace.settings.items() if _plain(v) is ...} for trace in traces]
        own = [{k: _plain(v) for k, v in trace.settings.items() if _plain(v) not in (..., None)} for trace in traces]
        shared = {k: v for each in own for k, v in each.items() if all(other.get(k, v) == v for other in own)}
        # A user's rule has no name to be found by, but its class serves as one.
        methods: Any = tuple(dict.fromkeys(_method(trace) for trace in traces))
        fixed = {name for each in (*self._objects, *own) for name in each} - shared.keys()
        controls = tuple(each.name for each in options_of(methods) if not each.advanced and each.name not in fixed)
        each = {str(pane): {k: v for k, v in mine.items() if k not in shared} for pane, mine in enumerate(own)}
        self._first = State(ready(traces[0].graph), methods[0], methods, shared, each, case=Case(controls))
        alike = set(self._scene_given.graphs) == {"graph"}
        if alike and all(_same_features(traces[0].graph, trace.graph) for trace in traces):
            self._scene_given.graph = self._first.graph  # so that no node moves at the first edit
            saved = len(traces) == 1 and isinstance(methods[0], str) and not self._objects[0]
            super().__init__(self._first, (*_LIVE, named, *[_NO_WORKSPACE] * (not saved)))
        else:  # an edit could not say which graph it is for
            super().__init__(self._first, (showing.PART, saving.PART, named, _NO_WORKSPACE))

    def workspace(self) -> Workspace:
        return replace(super().workspace(), each={})

    def run(self, runs: Runs) -> Outcome:
        state = self.state
        if state.graph is self._first.graph and state.settings == self._first.settings:
            return Outcome(self._scene_given, list(self._given), [])
        traces = []
        for pane, (old, objects) in enumerate(zip(self._given, self._objects, strict=True)):
            options = {**runs[_method(old)], **state.each[str(pane)], **objects}
            try:
                traces.append(bs.run(state.graph, _method(old), memory=running.MEMORY // len(self._given), **options))
            except Exception as error:  # a user's rule or classifier may raise anything
                return running.refused(state.graph, [f"{old.method.title} cannot run. {error}"])
        return Outcome(Scene(traces), traces, [])


def _method(trace: bs.Trace) -> Any:
    kind = type(trace.method)
    return kind.name if bs.methods.available().get(kind.name) is kind else kind


def _plain(value: Any) -> Any:
    """The value as JSON would hold it, or an ellipsis for an object that no control could show."""
    try:
        return json.loads(json.dumps(value, default=lambda each: each.tolist()))
    except AttributeError, TypeError:
        return ...


def _same_features(one: bs.Graph, other: bs.Graph) -> bool:
    if one.features is None or other.features is None:
        return one.features is other.features
    return one.features.shape == other.features.shape and not (one.features - other.features).data.any()
