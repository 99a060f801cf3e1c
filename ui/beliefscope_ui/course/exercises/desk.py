"""The desk of Write it. It runs whatever code it is sent, so it exists only in a visitor's own browser."""

import io
import re
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

import beliefscope as bs
from beliefscope import edits
from beliefscope.methods import own
from beliefscope.methods.comparison import taken_by
from beliefscope_ui.course.carrying import case_from_json
from beliefscope_ui.course.part import state_of
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Message, Part
from beliefscope_ui.desk.parts import case, settings, showing
from beliefscope_ui.desk.running import Outcome, Runs
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.state import State, new_view

_FILE = "rule.py"
_MOST_PRINTED = 5_000


class _Printed(io.StringIO):
    """It keeps only the start, since a rule prints at every update."""

    def write(self, text: str) -> int:
        if (room := _MOST_PRINTED - self.tell()) > 0:
            super().write(text if len(text) < room else f"{text[:room]}…")
        return len(text)


class ExerciseDesk(Desk):
    """It takes {"do": "exercise", "case": JSON}, which shows our run, and then {"do": "run", "code": TEXT}."""

    def __init__(self) -> None:
        part = Part({"exercise": lambda _, m: self._open(m), "run": lambda _, m: self._try(m)}, fields=self._fields)
        super().__init__(State(edits.blank()), (showing.PART, settings.PART, case.PART, part))
        self._rule: type[own.OwnRule] | None = None
        self._printed = _Printed()
        self._marking: dict[str, Any] | None = None

    def run(self, runs: Runs) -> Outcome:
        """The student's run and ours, with the same settings; or ours alone."""
        ours = super().run(runs)
        if self._rule is None or not ours.traces:
            return ours
        try:
            with redirect_stdout(self._printed), redirect_stderr(self._printed):
                theirs = bs.run(self.state.graph, self._rule, **taken_by(self._rule, ours.traces[0].settings))
        except bs.InputError as error:
            self._mark(False, str(error))
            return ours
        traces = [theirs, *ours.traces]
        return Outcome(Scene(traces), traces, [])

    def _open(self, message: Message) -> None:
        self._rule = self._ran = None
        self.open(state_of(case_from_json(message.value("case"))))

    def _try(self, message: Message) -> None:
        self._rule = self._ran = self._marking = None
        self._printed = _Printed()
        try:
            with redirect_stdout(self._printed), redirect_stderr(self._printed):
                self._rule = own.from_source(message.text("code"), _FILE)
            self.open(replace(self.state, step=0, view=new_view()))
            if len(self.outcome.traces) > 1:
                with redirect_stdout(_Printed()):
                    report = bs.check(self._rule, self.state.method)
                text = str(report).removesuffix(report.mistake).replace("\n", f" {report.mistake}\n", 1)
                self._mark(report.passed, text)
        except bs.InputError as error:
            self._mark(False, str(error))

    def _mark(self, passed: bool, report: str) -> None:
        """A report opens with its verdict. The rest is laid out in columns, or quotes the code."""
        verdict, _, details = report.partition("\n")
        line = re.search(rf"{_FILE}, line (\d+)", report)
        self._marking = {
            "passed": passed,
            "verdict": verdict,
            "details": details.strip("\n"),
            "line": line and int(line[1]),
        }

    def _fields(self, _: Desk) -> dict[str, Any]:
        """`marking` is `Marking` in player/write/writing.js. It is given once."""
        marking, self._marking = self._marking, None
        title = {"title": "Your rule beside ours"} if len(self.outcome.traces) > 1 else {}
        return title | {"marking": marking and marking | {"printed": self._printed.getvalue()}}
