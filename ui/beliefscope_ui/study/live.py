"""A job on the screen: its progress, its charts as they fill in, and the ways to open one of its runs."""

import secrets
from collections.abc import Callable, Collection, Sequence
from functools import partial
from urllib.parse import parse_qsl

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from beliefscope.exports import csv_bytes
from beliefscope.study import results
from beliefscope.study.tasks import Task
from beliefscope_ui import navigation, widgets
from beliefscope_ui.study import figures
from beliefscope_ui.study.jobs import Job

_POLL = 0.5
_MOST_LISTED = 2000
_OPENING = "run to open"


class Watcher:
    """One visitor's hold on a job, which other visitors may hold too."""

    def __init__(self, job: Job) -> None:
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
        self.cancelled, self.job.problem = False, ""

    def follow(
        self, draw: Callable[[pd.DataFrame], None], first: Collection[Task] = (), obstacle: str = ""
    ) -> None:
        """Show the progress and draw the runs, again and again while they arrive.

        `first` are the tasks to hurry. `obstacle` says why no run can be opened, if none can.
        """
        polling = self.running

        @st.fragment(run_every=_POLL if polling else None)
        def refresh() -> None:
            if self.running != polling:
                st.rerun()  # only a whole rerun starts or stops the timer
            link = st.session_state.pop(_OPENING, None)
            if link and obstacle:
                widgets.problem(obstacle)
            elif link:
                st.switch_page(navigation.page("compare"), query_params=dict(parse_qsl(link)))
            if polling:
                self.job.watch(self._name, first)
            self._progress()
            with st.container(gap="xsmall"):
                draw(self.job.table())

        refresh()

    def _progress(self) -> None:
        job = self.job
        count = f"{job.done:,} of {job.total:,} runs"
        with st.container(horizontal=True, vertical_alignment="center", key="progress"):
            if self.running:
                words = f"Waiting for other sweeps: {count}" if job.waiting else f"Running: {count}"
                st.progress(job.done / job.total, words)
                st.button("Cancel", on_click=self.cancel)
            elif job.finished:
                st.caption(f"All {job.total:,} runs are done.")
            else:
                if job.problem:
                    widgets.problem(job.problem)
                st.caption(f"{'Stopped' if job.problem else 'Cancelled'} after {count}.")
                st.button("Resume", on_click=self.resume)


def open_run(link: str) -> None:
    """A callback: go to the compare page, at the run with this link."""
    st.session_state[_OPENING] = link


def grid(charts: Sequence[go.Figure], name: str, across: int = 3) -> None:
    """Charts in rows, or one under another on a phone. A click on a run opens it."""
    for first in range(0, len(charts), across):
        for place, column in enumerate(st.columns(across, gap="xsmall"), first):
            key = f"{name} {place}"
            column.plotly_chart(
                charts[place], key=key, on_select=partial(_clicked, key), selection_mode="points",
                config=figures.CONFIG, alt=f"Chart: {charts[place].layout.title.text or name}",
            )  # fmt: skip


def take_away(runs: pd.DataFrame, settings: Sequence[str], name: str) -> None:
    """Open a run without a pointer, and download the results."""
    if runs.empty:
        return
    listed = runs.dropna(subset="accuracy").nsmallest(_MOST_LISTED, "accuracy")
    lines = dict(zip(listed["link"], figures.describe(listed, settings), strict=True))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="take-away"):
        key = f"{name} run"
        link = st.selectbox("Runs, worst first", lines, format_func=lines.__getitem__, key=key)
        st.button("Open run", on_click=lambda: open_run(st.session_state[key]), disabled=link is None)
        for label, make in {"runs": lambda: runs, "means": lambda: results.summary(runs)}.items():
            st.download_button(
                f"CSV of {label}", partial(_csv, make), f"{name}-{label}.csv", "text/csv", on_click="ignore"
            )


def _csv(make: Callable[[], pd.DataFrame]) -> bytes:
    return csv_bytes(make())


def _clicked(key: str) -> None:
    for point in st.session_state[key]["selection"]["points"]:
        if isinstance(point.get("customdata"), str):
            open_run(point["customdata"])
