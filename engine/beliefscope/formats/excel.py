"""Workbooks (.xlsx, .xls and .ods): each visible sheet is a grid of cells."""

import io
import re
from typing import Any

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import texts
from beliefscope.formats.choices import Choices
from beliefscope.formats.files import File
from beliefscope.formats.grids import read_grid
from beliefscope.formats.records import spell
from beliefscope.formats.table import Table, grid_table

_NODEXL_SHEETS = ("Edges", "Vertices", "Group Vertices")


def read_workbook(file: File, members: list[File], notes: list[str]) -> list[Table]:
    for member in members:  # calamine takes memory for every cell up to the furthest
        rows = max(map(int, re.findall(rb'<(?:\w+:)?(?:row|c) r="[A-Z]*(\d{1,20})"', member.data)), default=0)
        letters = set(re.findall(rb'<(?:\w+:)?c r="([A-Z]{1,7})', member.data))
        columns = max((sum((c - 64) * 26**n for n, c in enumerate(name[::-1])) for name in letters), default=0)
        limits.check_table(rows, columns, file.name)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        is_nodexl = {"Edges", "Vertices", "Misc"} <= set(book.sheet_names)
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        titles = [title for title in book.sheet_names if title in (_NODEXL_SHEETS if is_nodexl else visible)]
        grids = [
            _grid(f"{file.name}/{title}", book.get_sheet_by_name(title, load_merged_cells=False)) for title in titles
        ]
        settings = book.get_sheet_by_name("Misc", load_merged_cells=False).to_python(nrows=50) if is_nodexl else []
    except InputError, KeyboardInterrupt:
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise InputError(f"{file.name} is damaged, has a password, or is no workbook ({error!s:.100}).") from error
    if not (grids := [grid for grid in grids if grid.filled().any()]):
        raise InputError(f"{file.name} is empty.")
    if is_nodexl:
        directed = any({"Graph Directedness", "Directed"} <= set(row) for row in settings)
        grids = [grid.replace(given=Choices(directed=directed), y_up=True) for grid in grids]
    return [table.replace(optional=len(grids) > 1) for grid in grids for table in read_grid(grid, notes)]


def _grid(origin: str, sheet: CalamineSheet) -> Table:
    limits.check_table(sheet.height, sheet.width, origin)
    columns = [texts(map(_spell, column)) for column in zip(*sheet.to_python(), strict=True)]
    return grid_table(origin, columns, np.arange(sheet.height) + 1 + (sheet.start or (0, 0))[0])


def _spell(value: Any) -> str:
    """A cell as Excel shows it: the number 7 has no ".0", and a date no time."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return spell(value) if isinstance(value, str) else str(value).removesuffix(" 00:00:00")
