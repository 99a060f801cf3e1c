"""Uploads and pasted text: reading them, the report, and the guesses that the user can change."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from beliefscope import InputError, formats, workspace
from beliefscope.formats import Choices, File, Reading, Tables
from beliefscope_ui import heavy, widgets
from beliefscope_ui.session import Desk
from beliefscope_ui.sources import DEFAULT_KNOWN, hide_some
from beliefscope_ui.widgets import showing

_LIGHT_BYTES = 2_000_000
"""More than this, or anything compressed, is parsed outside the server's process."""
_GUESS, _NONE = "(guess)", "(none)"
_MOST_FEATURES_LISTED = 40


@dataclass
class _Upload:
    files: Sequence[File] = ()
    added: Sequence[File] = ()
    """The newest of them, to be read alone if they do not fit the others."""
    choices: Choices = field(default_factory=Choices)
    tables: Tables | None = None
    reading: Reading | None = None
    """The last one that succeeded. It stays when a later choice fails, so the choice can be changed back."""
    notes: Sequence[str] = ()
    problem: str = ""
    stale: bool = False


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
    names = {file.name for file in added}
    kept = [file for file in files.values() if file.name not in names and any(file is used for used in upload.files)]
    if added or len(kept) < len(upload.files):
        st.session_state["upload"] = _Upload(kept + added, added if kept else (), stale=bool(kept + added))


def controls(desk: Desk) -> None:
    st.file_uploader(
        "A graph file, or an edge table and a node table",
        accept_multiple_files=True,
        key="files",
        on_change=_take_files,
        help="CSV, TSV, text, Excel, GraphML, GEXF, GML, JSON, Pajek, LINQS, .npz, a zip of these, or a workspace.",
    )
    with st.expander("Or paste a table"), st.form("pasting", border=False):
        st.text_area("Edges", key="pasted edges", placeholder="Ann, Bo\nBo, Cy")
        st.text_area("Nodes and their classes (optional)", key="pasted nodes", placeholder="id, class\nAnn, red")

        def paste() -> None:
            texts = {name: st.session_state[name] for name in ("pasted edges", "pasted nodes")}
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
    if upload.files and (upload.reading or upload.problem):
        _choices(upload)
    widgets.notes(upload.notes)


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
            upload.files, upload.notes = (), ["Opened the workspace."]
        else:
            upload.tables = upload.tables or _sized(files, formats.parse, files, upload.choices)
            upload.reading = formats.assemble(upload.tables, upload.choices)
            graph, said = hide_some(upload.reading.graph)
            desk.open(graph.replace(title=graph.title or files[0].name), method=desk.method, settings={})
            if said:
                desk.shares[desk.graph] = DEFAULT_KNOWN, 0
            upload.notes = [*upload.reading.notes, *([said] if said else [])]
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


def _choices(upload: _Upload) -> None:
    """Every guess, as a menu. Before any reading has succeeded the columns are not known, so they are typed."""
    reading = upload.reading
    chosen = upload.choices.over(reading.chosen) if reading else upload.choices

    def change(name: str, value: Any) -> None:
        shape = name in ("encoding", "edge_table", "edge_header", "node_header")
        kept = {n: getattr(upload.choices, n) for n in ("encoding", "edge_table", "edge_header", "node_header")}
        upload.choices = dataclasses.replace(Choices(**kept) if shape else upload.choices, **{name: value})
        upload.tables, upload.stale = None if name == "encoding" else upload.tables, True

    def menu(label: str, name: str, options: dict[Any, str], typed: bool = False) -> None:
        value, by_text = getattr(chosen, name), {text: option for option, text in options.items()}
        texts = [_GUESS, *by_text, *([value] if value is not None and value not in options else [])]
        shown = _GUESS if value is None else options.get(value, value)
        picked = showing(
            f"choice {name}",
            shown,
            lambda text: change(name, None if text == _GUESS else by_text.get(text, text)),
        )
        st.selectbox(label, texts, accept_new_options=typed, **picked)

    def column(label: str, name: str, columns: Sequence[str], optional: bool = True) -> None:
        menu(label, name, ({"": _NONE} if optional else {}) | {c: c for c in columns}, typed=not reading)

    nodes, edges = (reading.node_columns, reading.edge_columns) if reading else ((), ())
    if reading:
        column("Class column", "label", nodes)
    with st.expander("Other columns, and how to read them" if reading else "Say how to read it"):
        if not reading:
            column("Class column", "label", nodes)
        column("Id column", "id", nodes, optional=False)
        column("Name column", "name", nodes)
        column("Weight column", "weight", edges)
        if reading and len(nodes) <= _MOST_FEATURES_LISTED:
            features = [name for name in chosen.features or () if name in nodes]
            st.multiselect(
                "Feature columns", nodes, **showing("choice features", features, partial(change, "features"))
            )
        else:
            menu(
                "Feature columns",
                "features",
                {chosen.features: f"{len(chosen.features or ())} columns", (): _NONE},
            )
        column("Edges start from", "source", edges, optional=False)
        column("Edges go to", "target", edges, optional=False)
        menu("Edges are", "directed", {False: "undirected", True: "directed"})
        menu("NA is", "na_is_class", {False: "a missing class", True: "a class"})
        menu(
            "The edge table is",
            "edge_table",
            {name: name for name in (upload.tables.names if upload.tables else ())},
        )
        for label, name in (
            ("The edge table's first row", "edge_header"),
            ("The node table's first row", "node_header"),
        ):
            menu(label, name, {True: "names the columns", False: "is data"})
        menu("Decimal mark", "decimal", {".": "point", ",": "comma"})
        menu(
            "Encoding",
            "encoding",
            {name: name for name in ("utf-8", "cp1252", "cp1250", "cp1251", "mac-roman")},
            typed=True,
        )
