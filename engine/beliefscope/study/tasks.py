"""The independent pieces of a sweep. A task is called in any process, and gives a row for each run."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.methods.comparison import MOST_COMPARED, taken_by
from beliefscope.running import run
from beliefscope.study.case import Case
from beliefscope.study.settings import FOLDS, GENERATED, as_text
from beliefscope.study.training import STEPS

type Row = dict[str, Any]
"""A run's settings, its method, how it ended, and the query of a `link` that opens it in the compare page."""


@dataclass(frozen=True)
class Folds:
    """Every fold of one seed at one point, on generated graphs."""

    case: Case

    @property
    def runs(self) -> int:
        return FOLDS * len(self.case.methods)

    @property
    def effort(self) -> float:
        """Runs x (nodes + edges) x classes, counting the runs that training takes."""
        case = self.case
        size = (case.n + case.n / (1 - case.alpha)) * case.classes
        return self.runs * size * (STEPS if case.training == "own" else 1)

    def __call__(self) -> list[Row]:
        rows = []
        point = {option.name: getattr(self.case, option.name) for option in GENERATED}
        for fold in range(FOLDS):
            case = replace(self.case, fold=fold)
            graph, options = case.setup()
            for method in case.methods:
                shown, chosen = _beside(method, case.methods, dict(case.options))
                text = replace(case, methods=shown, options=tuple(chosen.items())).to_text()
                where = point | dict(case.options) | {"seed": case.seed, "fold": fold}
                rows.append(where | _outcome(graph, method, options[method]) | {"link": f"run={text}"})
        return rows


@dataclass(frozen=True)
class Split:
    """One seeded choice of known nodes at one point, on a graph that the user gives."""

    graph: Graph
    known: float
    seed: int
    methods: tuple[str, ...]
    options: tuple[tuple[str, Any], ...]

    @property
    def runs(self) -> int:
        return len(self.methods)

    @property
    def effort(self) -> float:
        """Runs x (nodes + edges) x classes."""
        return self.runs * (len(self.graph) + self.graph.edge_count) * len(self.graph.classes)

    def __call__(self) -> list[Row]:
        graph, options, rows = self.graph.with_known(self.known, self.seed), dict(self.options), []
        for method in self.methods:
            shown, chosen = _beside(method, self.methods, options)
            query = {"graph": "current", "methods": ",".join(shown), "known": self.known, "split": self.seed}
            link = urlencode({name: as_text(value) for name, value in (query | chosen).items()}, safe=",")
            where = {"known": self.known, **options, "seed": self.seed}
            rows.append(where | _outcome(graph, method, taken_by(method, options)) | {"link": link})
        return rows


type Task = Folds | Split


def perform(tasks: Iterable[Task], workers: int | None = None) -> Iterator[list[Row]]:
    """Each task's rows, in the tasks' order, on all cores or on the joblib back end that is active."""
    from joblib import Parallel, delayed

    parallel = Parallel(n_jobs=workers or -1, return_as="generator")
    yield from parallel(delayed(work)(task) for task in tasks)


def work(task: Task) -> list[Row]:
    """Do a task on one thread, so that its sums are added in the same order in every worker."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        return task()


def _outcome(graph: Graph, method: str, options: Mapping[str, Any]) -> Row:
    """A method that refuses the graph is one failed run. It does not end the sweep."""
    blank = {"method": method, "accuracy": None, "status": "refused", "iterations": 0, "undecided": 0}
    try:
        trace = run(graph, method, memory=0, **options)
    except InputError as error:
        return blank | {"problem": str(error)}
    if not trace.iterations and trace.undecided == len(trace.schedule) > 0:  # it had nothing to go on
        return blank | {"problem": trace.notes[-1] if trace.notes else "No node gets a prediction."}
    return blank | {
        "accuracy": trace.accuracy,
        "status": trace.status,
        "iterations": trace.iterations,
        "undecided": trace.undecided,
        "problem": "" if trace.accuracy is not None else "No true class is hidden, so none can be scored.",
    }


def _beside(method: str, methods: tuple[str, ...], options: Row) -> tuple[tuple[str, ...], Row]:
    """The methods that a link shows, with `method` first, and the options that they take."""
    shown = (method, *(other for other in methods if other != method))[:MOST_COMPARED]
    return shown, {name: value for each in shown for name, value in taken_by(each, options).items()}
