"""Keeps one visitor's big job from stalling the others."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from beliefscope import Graph, InputError

Result = TypeVar("Result")

_LIGHT = 50_000
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_one_at_a_time = threading.RLock()


def one_thread_each() -> None:
    """Visitors share the cores, and BLAS's threads slow to a crawl when they have to wait for one."""
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)


def is_heavy(graph: Graph) -> bool:
    return len(graph) + graph.adjacency.nnz > _LIGHT


@contextmanager
def turn(graph: Graph) -> Iterator[None]:
    """Work on big graphs takes turns, which bounds its memory and leaves cores free. Small ones never wait."""
    if is_heavy(graph):
        with _one_at_a_time:
            gc.collect()  # an ended session is a cycle of few objects and many bytes, which Python would leave for long
            yield
    else:
        yield


def workers(count: int) -> Any:
    """A pool of processes that give way to the server."""
    from joblib.externals.loky import ProcessPoolExecutor

    return ProcessPoolExecutor(count, timeout=60, initializer=_step_back, env=_ONE_THREAD)


def elsewhere[Result](work: Callable[..., Result], *arguments: Any) -> Result:
    """Do work that would hold the interpreter's lock in a process of its own."""
    from joblib.externals.loky import BrokenProcessPool

    with _one_at_a_time, workers(1) as pool:
        try:
            result: Result = pool.submit(work, *arguments).result()
        except (BrokenProcessPool, MemoryError) as error:
            raise InputError("The server ran out of memory for this.") from error
    return result


def _step_back() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its workers
    if sys.platform == "win32":
        import ctypes

        this_process, below_normal = ctypes.c_void_p(-1), 0x4000
        ctypes.windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)
