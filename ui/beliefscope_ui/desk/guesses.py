"""The reader's guesses about a visitor's files, as menus that the visitor can change."""

from collections.abc import Iterator, Sequence
from typing import Any

from beliefscope_ui.desk.controls import Control, choice, control, table
from beliefscope_ui.desk.uploads import Upload

_MOST_FEATURES_LISTED = 40
_ENCODINGS = ("utf-8", "cp1252", "cp1250", "cp1251", "mac-roman")


def _chosen(upload: Upload, name: str) -> Any:
    return getattr(upload.choices.over(upload.reading.chosen) if upload.reading else upload.choices, name)


def _menu(upload: Upload, label: str, name: str, options: dict[Any, str]) -> Control:
    value = _chosen(upload, name)
    listed = {None: "(guess)"} | options
    return choice(label, {"do": "guess", "name": name}, value, listed | {value: listed.get(value, str(value))})


def _column(upload: Upload, label: str, name: str, columns: Sequence[str], optional: bool = True) -> Control:
    """Before any reading has succeeded the columns are not known, so they are typed."""
    if upload.reading is None:
        return control("line", label, {"do": "guess", "name": name, "typed": True}, _chosen(upload, name) or "")
    return _menu(upload, label, name, ({"": "(none)"} if optional else {}) | {each: each for each in columns})


def class_column(upload: Upload) -> Control:
    return _column(upload, "Class column", "label", upload.reading.node_columns if upload.reading else ())


def answers(upload: Upload) -> Iterator[Control]:
    """A button for each answer to the reader's question, over the rows in doubt."""
    if question := upload.question:
        for answer in question.answers:
            yield control("button", answer.title, {"do": "answer", "title": answer.title})
        yield table("The first rows", question.rows[0], question.rows[1:])


def others(upload: Upload) -> Iterator[Control]:
    from beliefscope.formats import SHAPES

    reading, features = upload.reading, _chosen(upload, "features")
    nodes, edges = (reading.node_columns, reading.edge_columns) if reading else ((), ())
    if not reading:
        yield class_column(upload)
    yield _menu(upload, "The edge table holds", "shape", SHAPES)
    yield _column(upload, "Id column", "id", nodes, optional=False)
    yield _column(upload, "Name column", "name", nodes)
    yield _column(upload, "Weight column", "weight", edges)
    if reading and len(nodes) <= _MOST_FEATURES_LISTED:
        ticked, send = [name for name in features or () if name in nodes], {"do": "guess", "name": "features"}
        yield choice("Feature columns", send, ticked, {name: name for name in nodes}, "ticks")
    else:
        counted = {features: f"{len(features)} columns"} if features else {}
        yield _menu(upload, "Feature columns", "features", counted | {(): "(none)"})
    yield _column(upload, "Edges start from", "source", edges, optional=False)
    yield _column(upload, "Edges go to", "target", edges, optional=False)
    yield _menu(upload, "Edges are", "directed", {False: "undirected", True: "directed"})
    yield _menu(upload, "NA, None or -1 is", "na_is_class", {False: "a missing class", True: "a class"})
    yield _menu(upload, "The edge table is", "edge_table", {n: n for n in upload.tables.names} if upload.tables else {})
    for label, name in (("The edge table's first row", "edge_header"), ("The node table's first row", "node_header")):
        yield _menu(upload, label, name, {True: "names the columns", False: "is data"})
    yield _menu(upload, "Decimal mark", "decimal", {".": "point", ",": "comma"})
    typed = {"do": "guess", "name": "encoding", "typed": True}
    yield control("line", "Encoding", typed, _chosen(upload, "encoding") or "", suggestions=_ENCODINGS)
