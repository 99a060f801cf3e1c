"""Excel workbooks: each visible sheet is a grid of cells."""

import io
import warnings
import zipfile
from collections.abc import Iterable
from typing import Any

import numpy as np

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import texts
from beliefscope.formats.choices import Choices
from beliefscope.formats.files import File
from beliefscope.formats.grids import read_grid
from beliefscope.formats.records import spell
from beliefscope.formats.table import Table, distinct_names

_SHEET_ROWS = 1_048_576
_NODEXL_SHEETS = ("Edges", "Vertices", "Group Vertices")


def read_workbook(origin: str, members: list[File], notes: list[str]) -> list[Table]:
    sheets = _sheets(origin, members)
    is_nodexl = {"Edges", "Vertices", "Misc"} <= sheets.keys()
    shown = [
        grid
        for title, (grid, visible) in sheets.items()
        if len(grid) and (title in _NODEXL_SHEETS if is_nodexl else visible)
    ]
    if not shown:
        raise InputError(f"{origin} is empty.")
    if is_nodexl:
        settings = sheets["Misc"][0]
        rows = [set(settings.row(index)) for index in range(min(len(settings), 50))]
        directed = any({"Graph Directedness", "Directed"} <= row for row in rows)
        shown = [grid.replace(given=Choices(directed=directed), y_up=True) for grid in shown]
    return [table.replace(optional=len(shown) > 1) for grid in shown for table in read_grid(grid, notes)]


def _sheets(origin: str, members: list[File]) -> dict[str, tuple[Table, bool]]:
    """Each sheet and whether it is visible. openpyxl gets only the bytes that have passed the limits."""
    import openpyxl

    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, data in {member.name: member.data for member in members}.items():
            if b"<!ENTITY" in data:
                raise InputError(f"{origin}: XML entities and other declarations are not read.")
            archive.writestr(name, data)
    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(checked, read_only=True, data_only=True, keep_links=False)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # The size that a sheet declares is often wrong.
                grid = _grid(f"{origin}/{sheet.title}", sheet.iter_rows(values_only=True))
                sheets[sheet.title] = grid, sheet.sheet_state == "visible"
    except InputError:
        raise
    except Exception as error:  # openpyxl raises many kinds on damaged parts
        raise InputError(f"{origin} is a damaged workbook ({str(error)[:100]}).") from error
    return sheets


def _grid(origin: str, values: Iterable[tuple[Any, ...]]) -> Table:
    rows: list[dict[int, str]] = []
    places, width, seen = [], 0, 0
    for place, row in enumerate(values, 1):
        seen += len(row)
        limits.check(place, _SHEET_ROWS, "rows", origin)
        limits.check(seen, limits.CELLS, "cells", origin)
        if row.count(None) < len(row):
            width = max(width, len(row))
            limits.check_table(len(rows) + 1, width, origin)
            cells = {column: _spell(value) for column, value in enumerate(row) if value is not None}
            if any(cells.values()):
                rows.append(cells)
                places.append(place)
    used = sorted({column for row in rows for column in row})
    columns = [texts(row.get(column, "") for row in rows) for column in used]
    return Table(origin, dict(zip(distinct_names([""] * len(used)), columns, strict=True)), np.array(places))


def _spell(value: Any) -> str:
    """A cell as Excel shows it: the number 7 has no ".0", and a date no time."""
    if isinstance(value, str):
        return spell(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return str(value).removesuffix(" 00:00:00")
