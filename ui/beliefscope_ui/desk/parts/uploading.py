"""A visitor's own files and pasted tables. Files that are refused stay listed, but never touch the state."""

from collections.abc import Iterator
from dataclasses import replace

from beliefscope import InputError, edits, workspace
from beliefscope_ui.desk import guesses, recipes, uploads
from beliefscope_ui.desk.controls import Control, control, notes, row, table, words
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Attached, Message, Part
from beliefscope_ui.desk.parts.showing import fold
from beliefscope_ui.desk.sources import DEFAULT_KNOWN, hide_some
from beliefscope_ui.desk.uploads import Upload

_PASTED = {
    "pasted edges": ("Edges", "Ann, Bo\nBo, Cy"),
    "pasted nodes": ("Nodes and their classes (optional)", "id, class\nAnn, red"),
}
_ACCEPTED = (
    "CSV, TSV, text, Excel, ODS, GraphML, GEXF, GML, DOT, JSON, Pajek, LINQS, .npz, .mat, a zip, or a workspace."
)
_NO_READERS = "Only a workspace opens here. The Beliefscope app reads other files, and saves them as workspaces."


def _listed(desk: Desk) -> Upload | None:
    """The files on show: those last refused, unless another graph has been opened since, else the graph's own."""
    view, own, refused = desk.scratch.get("refused", (None, None, None))
    return refused if (view, own) == (desk.state.view, desk.state.upload) else desk.state.upload


def _upload(desk: Desk, message: Message) -> None:
    if not message.files:
        raise InputError("No file came.")
    if len(message.files) == 1 and workspace.is_workspace(message.files[0].data):
        return _open_workspace(desk, message.files[0])
    if not desk.resources.readers:
        raise InputError(_NO_READERS)
    from beliefscope.formats import File

    listed = _listed(desk)
    earlier = [file for file in listed.files if file.name not in _PASTED] if listed else []
    desk.resources.report("Reading…")
    return _use(desk, uploads.joined(earlier, [File(*file) for file in message.files], desk.resources))


def _open_workspace(desk: Desk, file: Attached) -> None:
    saved = uploads.sized(desk.resources, [file], workspace.loads, file.data)
    state = recipes.opened(saved, desk.resources)
    desk.open(replace(state, compared=saved.compared or desk.state.compared, extras=desk.state.extras))
    others = " Compare shows its methods side by side." if saved.compared and not desk.comparing else ""
    desk.notice = f"Opened the workspace.{others}"


def _type(desk: Desk, message: Message) -> None:
    if (name := message.text("name")) in _PASTED:
        desk.scratch[name] = message.text("value")


def _paste(desk: Desk, _: Message) -> None:
    from beliefscope.formats import File

    files = [File(name, text.encode()) for name in _PASTED if (text := desk.scratch.get(name, "")).strip()]
    if not files:
        raise InputError("Paste or type some edges first, one to a line.")
    _use(desk, uploads.read(files, desk.resources))


def _remove(desk: Desk, message: Message) -> None:
    listed, own = _listed(desk), desk.state.upload
    left = tuple(file for file in (listed.files if listed else ()) if file.name != message.text("name"))
    desk.scratch.pop("refused", None)
    if not left and listed is own:
        desk.change(upload=None)
    elif left and (own is None or left != own.files):
        _use(desk, uploads.read(left, desk.resources))


def _guess(desk: Desk, message: Message) -> None:
    if (listed := _listed(desk)) is None:
        raise InputError("There are no files to read.")
    value = message.text("value").strip() or None if message.has("typed") else message.value("value")
    _use(desk, listed.choose(message.text("name"), value).read(desk.resources))


def _answer(desk: Desk, message: Message) -> None:
    if (listed := _listed(desk)) is None:
        raise InputError("There are no files to read.")
    _use(desk, listed.answer(message.text("title")).read(desk.resources))


def _use(desk: Desk, upload: Upload) -> None:
    """Put the files' graph on the desk. If some of the files were there before, the settings and the split stay."""
    old = desk.state
    desk.scratch.pop("refused", None)
    if upload.problem or upload.reading is None:
        desk.scratch["refused"] = old.view, old.upload, upload
        return
    again = old.upload is not None and bool({f.name for f in old.upload.files} & {f.name for f in upload.files})
    graph, said = hide_some(upload.reading.graph)
    state = recipes.opened(
        workspace.Workspace(graph.replace(title=graph.title or upload.files[0].name)), desk.resources
    )
    state = replace(
        state, method=old.method, compared=old.compared, extras=old.extras, share=DEFAULT_KNOWN if said else None
    )
    if again and old.share is not None and (old.share, old.split) != (DEFAULT_KNOWN, 0):
        state, said = recipes.with_known(state, old.share, old.split), ""
    settings = edits.fit_settings(state.graph, old.method, old.settings) if again else {}
    upload = replace(upload, notes=(*upload.notes, *filter(None, [said])), graph=state.graph)
    desk.open(replace(state, settings=settings, upload=upload))
    if again and old.upload and old.graph is not old.upload.graph:
        desk.notice = "The files were read afresh, without your edits. Undo brings those back."


def _pasting(desk: Desk) -> Iterator[Control]:
    for name, (label, example) in _PASTED.items():
        yield control("text", label, {"do": "type", "name": name}, desk.scratch.get(name, ""), prompt=example)
    yield control("button", "Read it", {"do": "paste"})


def controls(desk: Desk) -> Iterator[Control]:
    """The tab Your files."""
    if not desk.resources.readers:
        yield control("files", "A saved workspace (JSON)", {"do": "upload"})
        yield words(_NO_READERS)
        return
    yield control("files", "A graph file, or an edge table and a node table", {"do": "upload"}, help=_ACCEPTED)
    upload = _listed(desk)
    for file in upload.files if upload else ():
        remove = control("button", f"Remove {file.name}", {"do": "remove-file", "name": file.name}, icon="close")
        yield row(file.name, words(file.name), remove)
    if upload and upload.problem:
        yield words(upload.problem, "problem")
        yield from guesses.answers(upload)
    yield fold(desk, "Or paste a table", _pasting(desk))
    if upload and upload.reading:
        yield guesses.class_column(upload)
        yield fold(desk, "Other columns, and how to read them", guesses.others(upload))
        yield notes(upload.notes[:1])
    elif upload:
        yield fold(desk, "Say how to read it", guesses.others(upload))


def _more(desk: Desk) -> Iterator[Control]:
    """The rest of the report, which would push the method's controls off the screen."""
    if (upload := desk.state.upload) and upload.notes[1:]:
        yield fold(desk, "More about your files", [notes(upload.notes[1:])], usually=True)


def _previews(desk: Desk) -> Iterator[Control]:
    if reading := desk.state.upload and desk.state.upload.reading:
        previews = {"Nodes": reading.node_preview, "Edges": reading.edge_preview}
        tables = (table(name, list(each), zip(*each.values(), strict=True)) for name, each in previews.items() if each)
        yield fold(desk, "The tables as read", tables)


PART = Part(
    {"upload": _upload, "type": _type, "paste": _paste, "remove-file": _remove, "guess": _guess, "answer": _answer},
    _more,
    _previews,
)
