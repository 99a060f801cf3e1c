"""The live widget. It carries the player's messages to a desk in the kernel, and leaves a recording behind."""

import base64
import html
import json
import secrets
import zlib
from collections.abc import Sequence
from functools import cache
from numbers import Integral
from typing import Any

import anywidget
import traitlets
from IPython.display import publish_display_data

import beliefscope as bs
from beliefscope_ui.hosts.file import standalone
from beliefscope_ui.hosts.notebook.desk import desk_for
from beliefscope_ui.player.assets import PLAYER

_SUMS_BYTES = 250_000
"""In a cell's recording."""
_LOADER = (
    '<script>fetch("data:;base64,{}").then(r => new Response(r.body.pipeThrough(new DecompressionStream("deflate")))'
    ".text()).then(page => {{ document.write(page); document.close(); }})</script>"
)


class Widget(anywidget.AnyWidget):
    """What `show` gives. `trace` and `step` follow the player, can be set, and can be observed."""

    _esm = (PLAYER / "hosts" / "widget.js").read_text(encoding="utf-8")
    height = traitlets.Int(640).tag(sync=True)
    trace: Any = traitlets.Any()
    """The first run on show, or None while the edited graph allows no run."""
    step: Any = traitlets.Any(0)

    def __init__(self, shown: Sequence[bs.Graph | bs.Trace], title: str, titles: Sequence[str], height: int) -> None:
        self._title, self._desk = title, desk_for(shown, title, titles)
        self._recording = f"beliefscope-{secrets.token_hex(6)}"
        super().__init__(height=int(height))
        self._follow()
        self.on_msg(self._hear)

    @property
    def traces(self) -> list[bs.Trace]:
        """Every run on show."""
        return list(self._desk.outcome.traces)

    @property
    def graph(self) -> bs.Graph:
        """The graph, with its edits."""
        return self._desk.state.graph

    @property
    def html(self) -> str:
        """What is on show, as a page that needs no kernel."""
        header = self._desk.header()
        fields = {name: header[name] for name in ("title", "runs", "step")}
        return standalone.run_page(self._desk.outcome.scene, most=_SUMS_BYTES, **fields).html

    def __repr__(self) -> str:
        return "<Beliefscope player>"

    def _repr_html_(self) -> str:
        """The recording, for a notebook that is read without its kernel. The live player takes its place."""
        try:
            page = base64.b64encode(zlib.compress(self.html.encode(), 6)).decode()
        except bs.InputError:
            return f'<p class="{self._recording}">This graph is too large to record. Run the cell to see it.</p>'
        return (
            f'<iframe class="{self._recording}" title="Beliefscope" allowfullscreen style="width: 100%; '
            f'height: {self.height}px; border: 0" srcdoc="{html.escape(_LOADER.format(page))}"></iframe>'
        )

    def _ipython_display_(self) -> None:
        """Two outputs, since an export that keeps a widget's state would drop that output's HTML, and go online."""
        live, _ = self._repr_mimebundle_() or ({}, {})
        for output in ({"text/html": self._repr_html_(), "text/plain": repr(self)}, live | {"text/plain": ""}):
            publish_display_data(output)  # type: ignore[no-untyped-call]

    @traitlets.validate("step")
    def _go_to(self, proposal: Any) -> int:
        step, last = proposal.value, self._desk.outcome.steps
        if not isinstance(step, Integral) or not 0 <= int(step) <= last:
            raise bs.InputError(f"The run has steps 0 to {last}, not {step!r}.")
        if step != min(self._desk.state.step, last):
            self._desk.stand(int(step))
            self.send({"step": int(step)})
        return int(step)

    @traitlets.validate("trace")
    def _show(self, proposal: Any) -> bs.Trace | None:
        if proposal.value is not self._first():
            self._desk = desk_for([proposal.value], self._title, ())
            self.step = 0
            self.send({"stale": True})
        return self._first()

    def _first(self) -> bs.Trace | None:
        return next(iter(self._desk.outcome.traces), None)

    def _follow(self) -> None:
        """Bring the traits up to date with the desk."""
        self.trace = self._first()
        self.step = min(self._desk.state.step, self._desk.outcome.steps)

    def _hear(self, _: object, request: dict[str, Any], buffers: object) -> None:
        reply, problem = None, ""
        try:
            reply = self._answer(request)
        except bs.InputError as error:
            problem = str(error)
        changed = request.get("message", {}).get("do", "look") != "look"
        self.send({"id": request.get("id"), "problem": problem, "stale": changed}, [] if reply is None else [reply])
        self._follow()

    def _answer(self, request: dict[str, Any]) -> bytes | None:
        match request:
            case {"message": message}:
                return self._desk.handle(message)
            case {"token": token, "chunk": name}:
                return self._desk.chunk(token, name)
            case {"file": name, "query": query}:
                return self._desk.file(name, query)
            case {"step": int(step)}:
                self._desk.stand(step)
                return None
        return json.dumps({"page": _live_page(), "recording": self._recording}).encode()


@cache
def _live_page() -> str:
    return standalone.page_of("hosts/notebook.js", "Player")
