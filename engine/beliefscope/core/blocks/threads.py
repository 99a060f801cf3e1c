"""Array work on several cores. numpy and scipy release the interpreter's lock while they compute."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from contextvars import copy_context
from functools import cache, partial
from typing import Any

_THREADS = 1 if sys.platform == "emscripten" else min(os.cpu_count() or 1, 4)  # the browser's Python has none


def each[Item, Result](work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`work(item)` for each item, several at a time.

    The caller works too, and never waits for a thread that has not started. So a busy machine costs little,
    and calls may nest.
    """
    items = list(items)
    if len(items) == 1:  # as in each of a mesh's hundreds of small levels, where the rest would cost too much
        return [work(items[0])]
    # A cancelled helper lingers in the pool's queue, so it may refer only to these two, which end up empty.
    waiting = deque((place, partial(work, item)) for place, item in enumerate(items))
    results: dict[int, Result] = {}

    def work_through() -> None:
        while True:
            try:
                place, task = waiting.popleft()
            except IndexError:
                return
            results[place] = task()

    helpers = min(_THREADS, len(waiting)) - 1
    others = [_pool(os.getpid()).submit(copy_context().run, work_through) for _ in range(helpers)]
    try:
        work_through()
    finally:
        waiting.clear()  # after an error or Ctrl-C, the helpers take nothing more
    for other in others:
        if not other.cancel():
            other.result()
    return [results.pop(place) for place in range(len(results))]


def one_blas_thread() -> AbstractContextManager[object]:
    """For work on many short arrays. BLAS's own threads would fight those of `each`, and be five times slower."""
    limited: AbstractContextManager[object] = (
        _libraries().limit(limits=1, user_api="blas") if _THREADS > 1 else nullcontext()
    )
    return limited


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since a fork inherits no thread. New threads would often share their maker's core."""
    return ThreadPoolExecutor(_THREADS - 1, "beliefscope")
