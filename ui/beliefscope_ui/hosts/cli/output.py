"""Printing. Names are text: no markup in them is obeyed, and no control character reaches the terminal."""

import io
import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.cells import cell_len

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_PATIENCE = 0.5
"""Seconds of work before a progress bar appears."""


def plain(text: str) -> str:
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def note(text: str) -> None:
    print(plain(text), file=sys.stderr)


@contextmanager
def checked_output() -> Iterator[None]:
    """Whatever cannot be printed raises an `OSError`, once, before the block ends."""
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):  # unbuffered, a partial write passes for whole
        sys.stdout = open(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again as it exits
            raise


def print_json(value: Any) -> None:
    print(json.dumps(value, allow_nan=False))


def print_bytes(data: bytes) -> None:
    sys.stdout.buffer.write(data)


def print_table(head: Sequence[str], rows: Sequence[Sequence[str]], texts: int = 1) -> None:
    print("\n".join(table_lines(head, rows, texts)))


def table_lines(head: Sequence[str], rows: Sequence[Sequence[str]], texts: int) -> list[str]:
    """Aligned columns, the first `texts` of them to the left. Quick enough for a million rows."""
    columns = []
    for at, (title, *body) in enumerate(zip(head, *rows, strict=True)):
        cells = [plain(title), *(map(plain, body) if at < texts else body)]
        sizes = [len(cell) if cell.isascii() else cell_len(cell) for cell in cells]
        pad, width = str.ljust if at < texts else str.rjust, max(sizes)
        columns.append([pad(cell, width + len(cell) - size) for cell, size in zip(cells, sizes, strict=True)])
    return ["  ".join(line).rstrip() for line in zip(*columns, strict=True)]


@contextmanager
def progress(what: str) -> Iterator[Callable[[int, int | None], None]]:
    """Gives a function to call with the work done and the work in all. Only long work shows a bar."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    console = Console(stderr=True)
    bar = Progress(what, BarColumn(), MofNCompleteColumn(), console=console, transient=True)
    task, began = bar.add_task(what, total=None), time.monotonic()

    def advance(done: int, total: int | None) -> None:
        if console.is_terminal and time.monotonic() - began > _PATIENCE:
            bar.start()
            bar.update(task, completed=done, total=total)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
