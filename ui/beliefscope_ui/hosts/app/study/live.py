"""A job on the screen: its progress, its charts as they fill in, and the ways to open one of its runs."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from beliefscope import InputError
from beliefscope.exports import csv_bytes
from beliefscope.study import results
from beliefscope.study.tasks import Row, Task, work
from beliefscope_ui.hosts.app import navigation, session, widgets
from beliefscope_ui.hosts.app.chart import chart
from beliefscope_ui.hosts.app.executor import Job
from beliefscope_ui.hosts.app.study import figures

_POLL = 0.3
_MOST_LISTED = 2000
_OPENING = "run to open"


MOST_RUNS = 12_000
MOST_EFFORT = 200_000_000


class Runs(Job[Task, list[Row]]):
    """A sweep as a job."""

    def __init__(self, tasks: Sequence[Task], head_start: int = 0) -> None:
        super().__init__(work, tasks, head_start)
        self.total = sum(task.runs for task in tasks)
        if self.total > MOST_RUNS or sum(task.effort for task in tasks) > MOST_EFFORT:
            raise InputError(
                f"That sweep of {self.total:,} runs is too big for the app. Use fewer values, seeds or "
                "methods, or smaller graphs, or run it with the command: beliefscope study"
            )

    @property
    def done(self) -> int:
        """How many of the `total` runs have ended."""
        return sum(map(len, self.results(self.tasks)))

    @property
    def problem(self) -> str:
        return f"The sweep failed ({type(self.failure).__name__}). The runs so far are kept." if self.failure else ""

    def rows(self, tasks: Sequence[Task]) -> list[Row]:
        return [row for rows in self.results(tasks) for row in rows]


@dataclass
class View:
    """Charts of some of a job's tasks. They are drawn again only when more of those are done."""

    job: Runs
    draw: Callable[[pd.DataFrame], list[go.Figure]]
    tasks: Sequence[Task]
    _last: tuple[pd.DataFrame, list[go.Figure]] | None = None

    def latest(self) -> tuple[pd.DataFrame, list[go.Figure]]:
        """The runs so far, and their charts."""
        rows, last = self.job.rows(self.tasks), self._last
        if last is None or len(last[0]) != len(rows):
            runs = results.table(rows)
            last = self._last = runs, self.draw(runs)
        return last


class Watcher:
    """One visitor's hold on a job, which other visitors may hold too."""

    def __init__(self, job: Runs) -> None:
        self.job = job
        self.cancelled = False
        self._name = secrets.token_hex(8)

    @property
    def running(self) -> bool:
        return not (self.cancelled or self.job.finished or self.job.problem)

    def cancel(self) -> None:
        self.cancelled = True
        self.pause()

    def pause(self) -> None:
        """Let the job stop until it is on the screen again."""
        self.job.leave(self._name)

    def resume(self) -> None:
        self.cancelled, self.job.failure = False, None

    def follow(self, heading: str, body: Callable[[], None], first: Sequence[Task] = (), obstacle: str = "") -> None:
        """Show the progress and the `body`, again and again while runs arrive.

        `first` are the tasks to hurry. `obstacle` says why no run can be opened, if none can.
        """
        if (link := st.session_state.get(_OPENING)) and not obstacle:
            _leave_for(link)
            return
        st.session_state.pop(_OPENING, None)
        polling = self.running

        @st.fragment(run_every=_POLL if polling else None)
        def refresh() -> None:
            if self.running != polling or _OPENING in st.session_state:
                st.rerun()  # only a whole rerun starts or stops the timer
            if polling:
                self.job.watch(self._name, first)
            with st.container(gap="xsmall"):
                self._progress(heading)
                with st.container(gap="xsmall"):
                    for problem in filter(None, (self.job.problem, obstacle)):
                        widgets.problem(problem)
                body()

        refresh()

    def _progress(self, heading: str) -> None:
        job = self.job
        count = f"{job.done:,} of {job.total:,} runs"
        with st.container(horizontal=True, vertical_alignment="center", key="progress"):
            st.header(heading, anchor=False)
            if self.running:
                words = f"Waiting for other sweeps: {count}" if job.waiting else f"Running: {count}"
                st.progress(job.done / job.total, words, width=270)
                st.button("Cancel", on_click=self.cancel)
            elif job.finished:
                st.text(f"All {job.total:,} runs are done.")
            else:
                st.text(f"{'Stopped' if job.problem else 'Cancelled'} after {count}.")
                st.button("Resume", on_click=self.resume)


def open_run(link: str) -> None:
    """A callback: go to the compare page, at the run with this link."""
    st.session_state[_OPENING] = link


def grid(charts: Sequence[go.Figure], name: str) -> None:
    """Charts in rows of three, or one under another on a phone. A click on a run opens it."""
    for first in range(0, len(charts), 3):
        for place, column in enumerate(st.columns(min(len(charts), 3), gap="xsmall"), first):
            # Mounting a chart is slow, so empty ones wait. The first loads plotly while the workers start.
            if place and not charts[place].data:
                column.container(height=charts[place].layout.height, border=True).caption("No runs yet")
                continue
            with column:
                chart(charts[place], f"{name} {place}", name, open_run)


def take_away(
    runs: pd.DataFrame,
    settings: Sequence[str],
    name: str,
    means: Callable[[pd.DataFrame], pd.DataFrame] = results.summary,
) -> None:
    """Open a run without a pointer, and download the results. `means` gives those that the charts show."""
    if runs.empty:
        return
    listed = runs.dropna(subset="accuracy").nsmallest(_MOST_LISTED, "accuracy")
    lines = dict(zip(listed["link"], figures.describe(listed, settings), strict=True))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="take-away"):
        key = f"{name} run"
        link = st.selectbox("Runs, worst first", lines, format_func=lines.__getitem__, key=key)
        st.button("Open run", on_click=lambda: open_run(st.session_state[key]), disabled=link is None)
        files = {"runs": lambda: csv_bytes(runs), "means": lambda: csv_bytes(means(runs))}
        for what, make in files.items():
            st.download_button(f"CSV of {what}", make, f"{name}-{what}.csv", "text/csv", on_click="ignore")


def _leave_for(link: str) -> None:
    """Switch pages once the browser has answered, by which time all its earlier polls have arrived.

    A poll that arrived after the switch would name this page, and blank the new one.
    """
    st.text("Opening the run…")
    echo = st.components.v2.component("echo", js="export default (it) => it.setTriggerValue('heard', true)")
    if echo(on_heard_change=lambda: None).heard:
        del st.session_state[_OPENING]
        session.set_aside()
        st.switch_page(navigation.page("compare"), query_params=dict(parse_qsl(link)))
