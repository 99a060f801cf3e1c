"""From a state to its runs and their scene."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import beliefscope as bs
from beliefscope.methods.comparison import taken_by
from beliefscope_ui.desk.scene import Scene

MEMORY = 192 * 2**20
"""The bytes of history that one visitor's runs keep between them."""

type Runs = Mapping[str, Mapping[str, Any]]
"""Each method's settings, by its name."""


@dataclass(frozen=True)
class Outcome:
    scene: Scene
    traces: list[bs.Trace]
    """The scene's runs, then those that are only scored. Empty if no method could run."""
    problems: list[str]

    @property
    def shown(self) -> list[bs.Trace]:
        """Those of the runs that have a pane."""
        return [trace for trace in self.scene.traces if trace in self.traces]

    @property
    def steps(self) -> int:
        return max(self.scene.steps)

    @property
    def per_iteration(self) -> int:
        return max(len(self.scene.traces[0].schedule), 1)

    def beside(self, earlier: bs.Trace | None) -> Outcome:
        """The same, with a second pane for an earlier run."""
        if earlier is None or not self.traces:
            return self
        scene = Scene([self.traces[0], earlier], self.scene.header["title"], names=("Now", "Baseline"))
        return Outcome(scene, self.traces, self.problems)

    def step_like(self, step: int, other: Outcome) -> int:
        """The place here that matches a step of another outcome: the end if it was the end, else its iteration."""
        if 0 < other.steps <= step:
            return self.steps
        if self.per_iteration != other.per_iteration:
            step = step // other.per_iteration * self.per_iteration
        return min(step, self.steps)

    def needed_at(self, step: int, selected: int | None) -> Iterator[str]:
        """The chunks that the player needs to paint this step, so that they come with the scene."""
        yield from self.scene.graphs
        for run, trace in enumerate(self.scene.traces):
            taken = min(step, self.scene.steps[run])
            iteration = min(-(-taken // self.per_iteration), trace.iterations)
            recent = sorted({max(iteration - 1, 0), iteration})
            yield from (f"{run}/frame/{number}" for number in {0, *recent})
            if self.scene.drawing != "detailed":
                continue
            order = trace.schedule.order(iteration)
            row = selected if selected is not None else order[(taken - 1) % len(order)] if taken and len(order) else 0
            yield f"{run}/curves/{row // self.scene.header['page']}"
            if selected is not None or taken:
                yield from (f"{run}/sum/{number}/{row}" for number in (recent[-1:] if selected is None else recent))


def runs_of(names: Sequence[str], settings: Mapping[str, Any], each: Runs) -> Runs:
    return {name: taken_by(name, {**settings, **each.get(name, {})}) for name in names}


def compute(graph: bs.Graph, runs: Runs, shown: int, report: Callable[[str], None] = lambda _: None) -> Outcome:
    """Run each method and draw the first `shown`. If none can run, the graph is still drawn, as it starts."""
    traces, problems = [], []

    def progress(iteration: bs.Iteration) -> None:
        report(f"Iteration {iteration.number}: the change was {iteration.change:.2g}")

    for name, options in runs.items():
        try:
            traces.append(bs.run(graph, name, memory=MEMORY // len(runs), progress=progress, **options))
        except bs.InputError as error:
            problems.append(f"{bs.methods.find(name).title} cannot run. {error}")
    drawn = [trace for trace in traces if trace.method.name in list(runs)[:shown]]
    if not drawn:
        return refused(graph, problems)
    title = " · ".join(filter(None, [graph.title, drawn[0].method.title if len(drawn) == 1 else ""]))
    return Outcome(Scene(drawn, title), traces, problems)


def refused(graph: bs.Graph, problems: list[str]) -> Outcome:
    scene = Scene([bs.run(graph, max_iterations=0)], graph.title)
    scene.refuse(problems[0])
    return Outcome(scene, [], problems)


def shared(graph: bs.Graph, runs: Runs) -> Outcome:
    """A lesson's runs are the same for every reader, so they are made once."""
    try:
        return _shared(graph, json.dumps(runs))
    except TypeError:  # a setting is a graph, or another object
        return compute(graph, runs, len(runs))


@lru_cache(maxsize=128)
def _shared(graph: bs.Graph, runs: str) -> Outcome:
    return compute(graph, json.loads(runs), len(json.loads(runs)))
