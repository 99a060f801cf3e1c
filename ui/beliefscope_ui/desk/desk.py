"""The desk: one visitor's whole state. It takes a message and gives a scene, and knows no host."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from beliefscope import InputError
from beliefscope.core.options import Option, resolve
from beliefscope.edits import History
from beliefscope.methods.comparison import with_baseline
from beliefscope.workspace import Workspace
from beliefscope_ui.desk import running
from beliefscope_ui.desk.links import STEP
from beliefscope_ui.desk.part import Asked, Attached, Message, Part
from beliefscope_ui.desk.resources import Resources
from beliefscope_ui.desk.scene.packing import pack
from beliefscope_ui.desk.state import State


class Desk:
    """A host calls `handle`, `chunk` and `file`. The rest is for the parts."""

    def __init__(self, state: State, parts: Sequence[Part], resources: Resources | None = None) -> None:
        self.history = History(state)
        self.parts, self.resources = parts, replace(lent := resources or Resources(), report=self._report)
        self._tell = lent.report
        self.comparing = False
        """Whether the state's `compared` is shown, and not its `method`. In a case, it is whenever there are any."""
        self.shown: dict[str, str | bool] = {}
        """The open tabs and folds. Undo leaves them alone."""
        self.scratch: dict[str, Any] = {}
        """What a part keeps outside the history, such as files that were refused."""
        self.problem = self.notice = ""
        """Each is said once, in the next scene."""
        self.progress = ""
        """How the message in hand is getting on."""
        self.untouched = True
        """Whether the desk is as its host made it. What is opened then takes the first state's place."""
        self._messages = {kind: act for part in parts for kind, act in part.messages.items()}
        self._files = {name: file for part in parts for name, file in part.files.items()}
        self._chunks = {kind: make for part in parts for kind, make in part.chunks.items()}
        self._ran: tuple[Any, running.Outcome] | None = None
        self._gesture: tuple[Any, State] | None = None
        self._sought = True
        self._lock = threading.RLock()

    @property
    def state(self) -> State:
        return self.history.present

    @property
    def methods(self) -> tuple[str, ...]:
        state = self.state
        return state.compared if state.compared and (self.comparing or state.case) else (state.method,)

    @property
    def outcome(self) -> running.Outcome:
        """The runs, made again only when something that they depend on has changed."""
        state, shown = self.state, self.methods
        names = with_baseline(state.graph, shown) if self.comparing and not state.case else shown
        runs = running.runs_of(names, state.settings, state.each)
        earlier = next(filter(None, (part.beside(self) for part in self.parts)), None)
        key = state.graph, list(runs.items()), len(shown), earlier
        if self._ran is None or self._ran[0] != key:
            with self.resources.turn(state.graph):
                self._ran = key, self.run(runs).beside(earlier)
        return self._ran[1]

    def run(self, runs: running.Runs) -> running.Outcome:
        """A desk whose runs come from elsewhere overrides this."""
        if self.state.case:
            return running.shared(self.state.graph, runs)
        return running.compute(self.state.graph, runs, len(self.methods), self.resources.report)

    def workspace(self) -> Workspace:
        state, names = self.state, self.methods
        compared = names if self.comparing or len(names) > 1 else ()
        return Workspace(state.graph, names[0], state.settings, state.step, compared, state.each)

    def commit(self, state: State) -> None:
        """Move on to this state, as one step of Undo. The player keeps its place in the run."""
        if state != self.state:
            self.history = self.history.push(state)

    def change(self, **fields: Any) -> None:
        self.commit(replace(self.state, **fields))

    def open(self, state: State) -> None:
        """As `commit`, but the player goes to the state's own step."""
        self.travel(History(state) if self.untouched else self.history.push(state))

    def travel(self, history: History[State]) -> None:
        self.history, self._sought, self.untouched = history, True, False

    def handle(self, message: object, files: Sequence[Attached] = ()) -> bytes:
        """Do what a message asks, and give the scene. Bad input changes nothing, and the scene says why."""
        with self._lock:
            history, at = self.history, {}
            before = self._ran and self._ran[1]
            try:
                asked = Message(message, "The message")
                asked.files = tuple(files)
                if asked.has("at"):
                    at = dict(asked.part("at").data)
                    self.stand(asked.part("at").count("step"))
                history = self.history
                self._act(asked)
                self.resources.check(self.state.graph)
            except InputError as error:
                self.history, self.problem = history, str(error)
            self.untouched = False
            if before and not self._sought and self.outcome is not before:
                self.stand(self.outcome.step_like(self.state.step, before))
            return self._scene(at)

    def chunk(self, token: str, name: str) -> bytes | None:
        """A piece of the scene with this token, or None if that scene has been replaced."""
        scene = self._ran and self._ran[1].scene
        if scene is None or scene.token != token:
            return None
        kind, _, rest = name.partition("/")
        if kind not in self._chunks:
            return scene.chunk(name)
        with self._lock:
            return self._chunks[kind](self, rest) if self.outcome.scene is scene else None

    def file(self, name: str, query: Mapping[str, Any]) -> bytes:
        """An item of the Save menu. The query may give the player's `run`, `step` and `decimals`."""
        with self._lock:
            if name not in self._files or not self._files[name].offered(self):
                raise InputError("There is no such file to save.")
            traces = self.outcome.scene.traces
            fields = (
                Option("run", "Run", "int", 0, "", high=len(traces) - 1),
                Option("decimals", "Decimals", "int", 2, "", low=1, high=6),
                Option("column", "Class", "int", -1, "", low=-1, high=len(self.state.graph.classes) - 1),
                STEP,
            )
            at = resolve("A saved file", fields, query, {"step": self.state.step})
            self.stand(min(at["step"], self.outcome.steps) if self.outcome.traces else at["step"])
            with self.resources.turn(self.state.graph):
                shown = (*self.state.graph.classes, None)[at["column"]]
                return self._files[name].make(self, Asked(traces[at["run"]], self.state.step, at["decimals"], shown))

    def _report(self, text: str) -> None:
        self.progress = text
        self._tell(text)

    def stand(self, step: int) -> None:
        """Stepping is not a change to undo, but Undo returns to the step at which a change was made."""
        if step != self.state.step:
            self.history = replace(self.history, present=replace(self.state, step=step))

    def _act(self, message: Message) -> None:
        """The messages of one gesture, such as the drag of a slider, make one step of Undo."""
        kind, gesture, before = message.text("do"), message.data.get("gesture"), self.history
        if kind not in self._messages:
            raise InputError(f"The desk cannot do '{kind[:60]}'.")
        self._messages[kind](self, message)
        if self.history is not before and self.history.past:
            if gesture and before.past and self._gesture == (gesture, before.past[0]):
                self.history = replace(self.history, past=before.past)
            self._gesture = gesture, self.history.past[0]

    def header(self) -> dict[str, Any]:
        """The scene's header, with all that the desk and its parts add."""
        header = self.outcome.scene.header | {
            "view": self.state.view,
            "step": min(self.state.step, self.outcome.steps),
            "sought": self._sought,
            "problem": self.problem,
            "notice": self.notice,
            "controls": [control for part in self.parts for control in part.controls(self)],
            "sheets": [control for part in self.parts for control in part.sheets(self)],
            "files": {name: file.label for name, file in self._files.items() if file.offered(self)},
        }
        for part in self.parts:
            header |= part.fields(self)
        return header

    def _scene(self, at: Mapping[str, Any]) -> bytes:
        state, outcome, header = self.state, self.outcome, self.header()
        scene, step = outcome.scene, min(state.step, outcome.steps)
        self.problem, self.notice, self.progress, self._sought = "", "", "", False
        if at.get("scene") == scene.token:
            return pack({"scene": header})
        node = at.get("node")
        selected = state.graph.row(node) if scene.drawing == "detailed" and node in state.graph.nodes else None
        with self.resources.turn(state.graph):
            chunks = {name: scene.chunk(name) for name in outcome.needed_at(step, selected)}
            for part in self.parts:
                chunks |= part.inline(self, header)
            # A lesson's run is shared, so all of it is made once and sent at once.
            return pack({"scene": header}, scene.inline | chunks if state.case and header["sought"] else chunks)
