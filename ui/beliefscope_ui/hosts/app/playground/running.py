"""Running the desk's graph, once for each change, with progress where it takes a while."""

import copy
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

import beliefscope as bs
from beliefscope.methods.comparison import MOST_COMPARED, taken_by
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.hosts.app import heavy

MEMORY = 192 * 2**20
"""The bytes of history that one visitor's runs keep between them."""


@dataclass(frozen=True)
class Outcome:
    scene: Scene
    traces: list[bs.Trace]
    """The scene's runs, then those that are only scored."""
    problems: list[str]


def outcome(graph: bs.Graph, names: Sequence[str], settings: Mapping[str, Any], shown: int = 1) -> Outcome:
    """Run each method and draw the first `shown`. If none can run, the graph is still drawn, as it starts."""
    runs = {name: taken_by(name, settings) for name in names}
    held = st.session_state.get("outcome")
    if held is None or held[0] != (graph, list(runs.items()), shown):
        result = compute(graph, runs, shown)
        held = st.session_state["outcome"] = (graph, copy.deepcopy(list(runs.items())), shown), result
    found: Outcome = held[1]
    return found


def compute(graph: bs.Graph, runs: Mapping[str, Mapping[str, Any]], shown: int = MOST_COMPARED) -> Outcome:
    bar, last = st.empty(), time.monotonic()
    traces, problems = [], []

    def report(iteration: bs.Iteration) -> None:
        nonlocal last
        if time.monotonic() - last > 0.4:
            last = time.monotonic()
            done = iteration.number / (iteration.number + 20)
            bar.progress(done, f"Iteration {iteration.number}: the change was {iteration.change:.2g}")

    with st.spinner("Running…"), heavy.turn(graph):
        for name, options in runs.items():
            try:
                traces.append(bs.run(graph, name, memory=MEMORY // len(runs), progress=report, **options))
            except bs.InputError as error:
                problems.append(f"{bs.methods.find(name).title} cannot run. {error}")
        drawn = [trace for trace in traces if trace.method.name in list(runs)[:shown]]
        title = " · ".join(filter(None, [graph.title, drawn[0].method.title if len(drawn) == 1 else ""]))
        scene = Scene(drawn or [bs.run(graph, max_iterations=0)], title)
        if not drawn:
            scene.refuse(problems[0])
        _ = scene.inline  # made now, under the spinner and within the turn
    bar.empty()
    return Outcome(scene, traces, problems)
