"""How every benchmark times its work and prints a figure beside its target."""

import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

missed: list[str] = []
"""The figures of this run that fell short of their targets."""


def timed[Result](work: Callable[[], Result], repeats: int = 1) -> tuple[float, Result]:
    """The least seconds that `work` takes in some repeats, and its result."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def figure(
    what: str,
    value: float,
    unit: str = "x",
    *,
    at_least: float | None = None,
    at_most: float | None = None,
    detail: str = "",
) -> None:
    """Print one line: a figure, its target if it has one, whether that is met, and the numbers behind it."""
    target = ""
    if at_least is not None or at_most is not None:
        met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
        bound = f">= {at_least:g}" if at_most is None else f"<= {at_most:g}"
        target = f"{bound} {'met' if met else 'MISSED'}"
        if not met:
            missed.append(what)
    shown = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    print(f"  {what:<58} {shown:>7} {unit:<3} {target:<15} {detail}".rstrip(), flush=True)
