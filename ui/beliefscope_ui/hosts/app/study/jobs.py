"""Sweeps that run behind the page, in worker processes of their own and at low priority.

A job runs only while some visitor watches it. When the last one cancels or goes away, its workers are ended
and its results so far are kept, so it can go on later. Jobs share no workers, so none can break another.
"""

import logging
import threading
import time
from collections.abc import Hashable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from joblib import cpu_count

from beliefscope.core.errors import InputError
from beliefscope.study.tasks import Row, Task, work
from beliefscope_ui.hosts.app import heavy

MOST_RUNS = 12_000
MOST_EFFORT = 200_000_000
MOST_WORKERS = 8
MOST_AT_ONCE = 3
TURN = 20.0
"""Seconds after which a running job gives way to one that waits."""
PATIENCE = 10.0
"""Seconds after which a visitor who has not looked counts as gone."""

_TICK = 0.1
_PLOTLY_LOADS = 2.0
"""Seconds for which workers hold back after a head start: they would slow a browser on the same computer."""

_lock = threading.RLock()
_queue: list[Job] = []
"""The jobs that someone watches. The first `MOST_AT_ONCE` run."""


class Job:
    """Some tasks, and the rows of those that are done."""

    def __init__(self, tasks: Sequence[Task], head_start: int = 0) -> None:
        """`head_start` tasks, which must be quick, are done in this process, before any worker starts."""
        self._head_start = head_start
        self.total = sum(task.runs for task in tasks)
        if self.total > MOST_RUNS or sum(task.effort for task in tasks) > MOST_EFFORT:
            raise InputError(
                f"That sweep of {self.total:,} runs is too big for the app. Use fewer values, seeds or "
                "methods, or smaller graphs, or run it with the command: beliefscope study"
            )
        self.problem = ""
        """Why the job failed, if it did. Clear it to try again."""
        self.tasks = tasks
        self._rows: dict[Task, list[Row]] = {}
        self._wanted: Sequence[Task] = ()
        self._seen: dict[Hashable, float] = {}

    @property
    def done(self) -> int:
        """How many of the `total` runs have ended."""
        with _lock:
            return sum(map(len, self._rows.values()))

    @property
    def finished(self) -> bool:
        return len(self._rows) == len(self.tasks)

    @property
    def waiting(self) -> bool:
        """Whether other jobs hold all the places."""
        return self in _queue[MOST_AT_ONCE:]

    def rows(self, tasks: Sequence[Task]) -> list[Row]:
        """The runs so far of these tasks, in the tasks' order however they arrived."""
        with _lock:
            return [row for task in tasks for row in self._rows.get(task, ())]

    def watch(self, visitor: Hashable, first: Sequence[Task] = ()) -> None:
        """Start or keep the job running for this visitor, with the tasks on their screen `first`."""
        with _lock:
            if self.finished or self.problem:
                return
            self._seen[visitor] = time.monotonic()
            self._wanted = first or self._wanted
            if self not in _queue:
                _queue.append(self)
                threading.Thread(target=self._serve, name="sweep", daemon=True).start()

    def leave(self, visitor: Hashable) -> None:
        """Stop, unless someone else is watching."""
        with _lock:
            self._seen.pop(visitor, None)

    def _needed(self) -> bool:
        with _lock:
            self._seen = {who: at for who, at in self._seen.items() if time.monotonic() - at < PATIENCE}
            return bool(self._seen) and not self.finished and not self.problem

    def _serve(self) -> None:
        while True:
            with _lock:
                if not self._needed():
                    _queue.remove(self)
                    return
            if self.waiting:
                time.sleep(_TICK)
                continue
            try:
                self._take_turn()
            except KeyboardInterrupt:  # Ctrl-C on the server reaches its workers too
                self.problem = "The sweep was interrupted."
            except Exception as error:  # a worker that died, or a fault in a method: the page must go on
                logging.getLogger(__name__).exception("A sweep failed")
                self.problem = f"The sweep failed ({type(error).__name__}). The runs so far are kept."
            with _lock:
                _queue.remove(self)
                _queue.append(self)

    def _take_turn(self) -> None:
        if self._head_start and not self._rows:
            for early in (self._wanted or self.tasks)[: self._head_start]:
                rows = work(early)
                with _lock:
                    self._rows[early] = rows
            time.sleep(_PLOTLY_LOADS)
        workers = min(cpu_count(), MOST_WORKERS, len(self.tasks) - len(self._rows))
        pool = heavy.workers(workers)
        running: dict[Future[list[Row]], Task] = {}
        began = time.monotonic()
        try:
            while self._needed():
                if time.monotonic() - began < TURN or len(_queue) <= MOST_AT_ONCE:
                    while len(running) <= workers and (task := self._next(set(running.values()))):
                        running[pool.submit(work, task)] = task
                if not running:
                    return
                for future in wait(running, _TICK, FIRST_COMPLETED).done:
                    rows = future.result()
                    with _lock:
                        self._rows[running.pop(future)] = rows
        finally:
            pool.shutdown(kill_workers=True)

    def _next(self, running: set[Task]) -> Task | None:
        tasks = (*self._wanted, *self.tasks)
        return next((task for task in tasks if task not in self._rows and task not in running), None)
