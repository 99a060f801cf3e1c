"""Uploads and pasted text: reading them, and the report."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from beliefscope import Graph, InputError, formats, workspace
from beliefscope.formats import Choices, File, Reading, Tables
from beliefscope_ui.desk.sources import DEFAULT_KNOWN, hide_some
from beliefscope_ui.hosts.app import heavy, widgets
from beliefscope_ui.hosts.app.playground import guesses
from beliefscope_ui.hosts.app.session import Desk

_LIGHT_BYTES = 2_000_000
"""More than this, or anything compressed, is parsed outside the server's process."""
_SHAPING = ("encoding", "edge_table", "edge_header", "node_header")
_PASTED = ("pasted edges", "pasted nodes")


@dataclass
class _Upload:
    files: Sequence[File] = ()
    added: Sequence[File] = ()
    """The newest of them, to be read alone if they do not fit the others."""
    choices: Choices = field(default_factory=Choices)
    tables: Tables | None = None
    reading: Reading | None = None
    """The last one that succeeded. It stays when a later choice fails, so the choice can be changed back."""
    graph: Graph | None = None
    view: str = ""
    """What that put on the desk, and the desk's view of it."""
    notes: Sequence[str] = ()
    problem: str = ""
    stale: bool = False

    def choose(self, name: str, value: Any) -> None:
        """Settle one guess. One that reshapes the tables opens the choice of columns again."""
        kept = Choices(**{each: getattr(self.choices, each) for each in _SHAPING})
        self.choices = dataclasses.replace(kept if name in _SHAPING else self.choices, **{name: value})
        self.tables, self.stale = None if name == "encoding" else self.tables, True


def _upload() -> _Upload:
    upload: _Upload = st.session_state.setdefault("upload", _Upload())
    return upload


def _take_files() -> None:
    """Files that are added join those in use. The uploader's other files were left behind for a later graph."""
    listed, upload = {file.file_id: file for file in st.session_state["files"]}, _upload()
    seen: dict[str, File] = st.session_state.get("files seen", {})
    files = st.session_state["files seen"] = {
        key: seen.get(key) or File(file.name, file.getvalue()) for key, file in listed.items()
    }
    added = [file for key, file in files.items() if key not in seen]
    gone = {file.name for file in added} | {file.name for key, file in seen.items() if key not in files} | {*_PASTED}
    kept = [file for file in upload.files if file.name not in gone]
    if added or len(kept) < len(upload.files):
        st.session_state["upload"] = _Upload(kept + added, added if kept else (), stale=bool(kept + added))


def controls(desk: Desk) -> None:
    if "files" not in st.session_state:  # the uploader starts empty after a visit to another page
        st.session_state["files seen"] = {}
    st.file_uploader(
        "A graph file, or an edge table and a node table",
        accept_multiple_files=True,
        key="files",
        on_change=_take_files,
        help="CSV, TSV, text, Excel, GraphML, GEXF, GML, JSON, Pajek, LINQS, .npz, a zip of these, or a workspace.",
    )
    with st.expander("Or paste a table"), st.form("pasting", border=False):
        st.text_area("Edges", key=_PASTED[0], persist_state="session", placeholder="Ann, Bo\nBo, Cy")
        st.text_area(
            "Nodes and their classes (optional)",
            key=_PASTED[1],
            persist_state="session",
            placeholder="id, class\nAnn, red",
        )

        def paste() -> None:
            texts = {name: st.session_state[name] for name in _PASTED}
            files = [File(name, text.encode()) for name, text in texts.items() if text.strip()]
            st.session_state["upload"] = _Upload(files, stale=bool(files))

        st.form_submit_button("Read it", on_click=paste)
    upload = _upload()
    if upload.stale:
        with st.spinner("Reading…"):
            _read(upload, desk)
            if upload.problem and upload.added:
                upload = _read_alone(upload, desk)
            upload.added = ()
    if upload.problem:
        widgets.problem(upload.problem)
    edited = any(graph is upload.graph for graph in desk.history.past) and upload.view == desk.view
    if not (upload.problem or edited or desk.graph is upload.graph):
        if upload.files:
            st.button("Show my files' graph again", size="small", on_click=lambda: setattr(upload, "stale", True))
        return
    if upload.files:
        guesses.menus(upload.choices, upload.reading, upload.tables, upload.choose)
    if edited and upload.files:
        st.caption("You have changed the graph since. Another choice reads the files afresh; Undo goes back.")
    widgets.notes(upload.notes[:1])
    st.session_state["more notes"] = upload.notes[1:]


def report() -> None:
    """The rest of what `controls` has to say, which would push the method's controls off the screen."""
    if notes := st.session_state.pop("more notes", None):
        st.subheader("More about your files", anchor=False)
        widgets.notes(notes)


def previews() -> None:
    """The first rows of the tables that were read."""
    if reading := _upload().reading:
        with st.expander("The tables as read"):
            for caption, columns in (("Nodes", reading.node_preview), ("Edges", reading.edge_preview)):
                if columns:
                    widgets.table(caption, list(columns), zip(*columns.values(), strict=True))


def _read(upload: _Upload, desk: Desk) -> None:
    """Put the files' graph on the desk. If that fails, the desk is left alone."""
    files, upload.problem = upload.files, ""
    try:
        if len(files) == 1 and workspace.is_workspace(files[0].data):
            saved = _sized(files, workspace.loads, files[0].data)
            settings = {**saved.graph.settings, **saved.settings}
            desk.open(saved.graph, method=saved.method, settings=settings, step=saved.step)
            desk.compared = list(saved.compared) or desk.compared
            others = " Compare shows its methods side by side." if saved.compared else ""
            upload.files, upload.notes = (), [f"Opened the workspace.{others}"]
        else:
            upload.tables = upload.tables or _sized(files, formats.parse, files, upload.choices)
            upload.reading = formats.assemble(upload.tables, upload.choices)
            graph, said = hide_some(upload.reading.graph)
            desk.open(graph.replace(title=graph.title or files[0].name), method=desk.method, settings={})
            if said:
                desk.shares[desk.graph] = DEFAULT_KNOWN, 0
            upload.notes = [*upload.reading.notes, *([said] if said else [])]
        upload.graph, upload.view = desk.graph, desk.view
    except InputError as error:
        upload.problem = str(error)
    upload.stale = False


def _read_alone(together: _Upload, desk: Desk) -> _Upload:
    alone = _Upload(together.added)
    _read(alone, desk)
    if alone.problem:
        if alone.problem != together.problem:
            together.problem = f"{alone.problem}\n\nWith the earlier files: {together.problem}"
        return together
    alone.notes = [*alone.notes, "The earlier files are not part of this graph."]
    st.session_state["upload"] = alone
    return alone


def _sized(files: Sequence[File], work: Any, *arguments: Any) -> Any:
    size = sum(len(file.data) * (20 if file.data.startswith((b"PK", b"\x1f\x8b")) else 1) for file in files)
    return heavy.elsewhere(work, *arguments) if size > _LIGHT_BYTES else work(*arguments)
