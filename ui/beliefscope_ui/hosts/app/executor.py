"""Keeps one visitor's big work from stalling the others.

Work on a big graph takes turns. Work that would hold the interpreter's lock is a `Job`, done in worker processes of
its own at low priority. A job runs only while some visitor watches it. When the last one goes, its workers are ended
and its results so far are kept, so it can go on later. Jobs share no workers, so none can break another.
"""

import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager
from typing import Any

from beliefscope import Graph, InputError

MOST_WORKERS = 8
MOST_AT_ONCE = 3
TURN = 20.0
"""Seconds after which a running job gives way to one that waits."""
PATIENCE = 10.0
"""Seconds after which a visitor who has not looked counts as gone."""

_LIGHT = 50_000
_TICK = 0.1
_PAGE_LOADS = 2.0
"""Seconds for which workers hold back after a head start: they would slow a browser on the same computer."""
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")

_one_at_a_time = threading.RLock()
_lock = threading.RLock()
_queue: list[Job[Any, Any]] = []
"""The jobs that someone watches. The first `MOST_AT_ONCE` run."""


@contextmanager
def turn(graph: Graph) -> Iterator[None]:
    """Work on big graphs takes turns, which bounds its memory and leaves cores free. Small ones never wait."""
    if len(graph) + graph.adjacency.nnz > _LIGHT:
        with _one_at_a_time:
            gc.collect()  # an ended session is a cycle of few objects and many bytes, which Python would leave for long
            yield
    else:
        yield


def elsewhere[Result](work: Callable[..., Result], *arguments: Any) -> Result:
    """One call as a job, ahead of those that nobody is held up by."""
    job = Job(lambda _: work(*arguments), [None], urgent=True)
    with _one_at_a_time:
        while not (job.finished or job.failure):
            job.watch(None)
            time.sleep(_TICK / 5)
    if job.failure:
        raise job.failure if isinstance(job.failure, InputError) else InputError("The server could not finish this.")
    return job.results(job.tasks)[0]


class Job[Task: Hashable, Result]:
    """Some tasks, and the results of those that are done."""

    def __init__(
        self, work: Callable[[Task], Result], tasks: Sequence[Task], head_start: int = 0, urgent: bool = False
    ) -> None:
        """`head_start` tasks, which must be quick, are done in this process, before any worker starts."""
        self.tasks = tasks
        self.failure: BaseException | None = None
        """What stopped the job, if anything did. Clear it to try again."""
        self._work, self._head_start, self._urgent = work, head_start, urgent
        self._results: dict[Task, Result] = {}
        self._wanted: Sequence[Task] = ()
        self._seen: dict[Hashable, float] = {}

    @property
    def finished(self) -> bool:
        return len(self._results) == len(self.tasks)

    @property
    def waiting(self) -> bool:
        """Whether other jobs hold all the places."""
        return self in _queue[MOST_AT_ONCE:]

    def results(self, tasks: Sequence[Task]) -> list[Result]:
        """Those so far of these tasks, in the tasks' order however they arrived."""
        return [self._results[task] for task in tasks if task in self._results]

    def watch(self, visitor: Hashable, first: Sequence[Task] = ()) -> None:
        """Start or keep the job running for this visitor, with the tasks on their screen `first`."""
        with _lock:
            if self.finished or self.failure:
                return
            self._seen[visitor] = time.monotonic()
            self._wanted = first or self._wanted
            if self not in _queue:
                _queue.insert(0 if self._urgent else len(_queue), self)
                threading.Thread(target=self._serve, name="job", daemon=True).start()

    def leave(self, visitor: Hashable) -> None:
        """Stop, unless someone else is watching."""
        with _lock:
            self._seen.pop(visitor, None)

    def _needed(self) -> bool:
        with _lock:
            self._seen = {who: at for who, at in self._seen.items() if time.monotonic() - at < PATIENCE}
            return bool(self._seen) and not self.finished and not self.failure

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
            except (InputError, KeyboardInterrupt) as error:  # Ctrl-C on the server reaches its workers too
                self.failure = error
            except Exception as error:  # a worker that died, or a fault in a method: the page must go on
                logging.getLogger(__name__).exception("A job failed")
                self.failure = error
            with _lock:
                _queue.remove(self)
                _queue.append(self)

    def _take_turn(self) -> None:
        from joblib import cpu_count
        from joblib.externals.loky import ProcessPoolExecutor

        if self._head_start and not self._results:
            for early in (self._wanted or self.tasks)[: self._head_start]:
                self._results[early] = self._work(early)
            time.sleep(_PAGE_LOADS)
        workers = min(cpu_count(), MOST_WORKERS, len(self.tasks) - len(self._results))
        pool = ProcessPoolExecutor(workers, timeout=60, initializer=_step_back, env=_ONE_THREAD)
        running: dict[Future[Result], Task] = {}
        began = time.monotonic()
        try:
            while self._needed():
                if time.monotonic() - began < TURN or len(_queue) <= MOST_AT_ONCE:
                    for task in self._next(set(running.values()), workers + 1 - len(running)):
                        running[pool.submit(self._work, task)] = task
                if not running:
                    return
                for future in wait(running, _TICK, FIRST_COMPLETED).done:
                    self._results[running.pop(future)] = future.result()
        finally:
            pool.shutdown(kill_workers=True)

    def _next(self, running: set[Task], count: int) -> list[Task]:
        tasks = dict.fromkeys((*self._wanted, *self.tasks) if count else ())
        return [task for task in tasks if task not in self._results and task not in running][:count]


def _step_back() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    if sys.platform == "win32":
        import ctypes

        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)
