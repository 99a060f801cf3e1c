"""What the tests of the readers share."""

import io
import zipfile

import numpy as np
import scipy.io

from beliefscope.formats import Choices, File, load


def reading(files, **choices):
    """Read {name: text or bytes}, or pasted text."""
    files = files if isinstance(files, dict) else {"pasted": files}
    given = [File(name, data.encode() if isinstance(data, str) else data) for name, data in files.items()]
    return load(given, Choices(**choices))


def edges(graph):
    """The edges in brief: "a-b b>c:2"."""
    link = ">" if graph.directed else "-"
    return " ".join(
        f"{graph.nodes[source]}{link}{graph.nodes[target]}" + (f":{weight:g}" if weight != 1 else "")
        for source, target, weight in zip(*graph.edges(), strict=True)
    )


def classes(graph):
    """Each node with its class: "a=red b"."""
    return " ".join(
        node + (f"={graph.classes[column]}" if column >= 0 else "")
        for node, column in zip(graph.nodes, graph.truth, strict=True)
    )


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def npz(**arrays):
    data = io.BytesIO()
    np.savez(data, **arrays)
    return data.getvalue()


def matlab(**variables):
    data = io.BytesIO()
    scipy.io.savemat(data, variables)
    return data.getvalue()
