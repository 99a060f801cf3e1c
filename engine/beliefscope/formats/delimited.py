"""Text in rows and columns: CSV, TSV, and columns set apart by spaces."""

import csv
import io
import re
from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import Text, matches, texts
from beliefscope.formats.choices import Choices
from beliefscope.formats.dialects import first_lines, regular, rough_cells
from beliefscope.formats.table import Table, grid_table

_SAVETXT = r"-?[0-9]\.[0-9]{18}e[-+][0-9]{2}"


def read_delimited(origin: str, text: str, notes: list[str], spaced: bool = True) -> Table:
    """Every row of the text, titles and header included. Comments become empty rows. Spaces divide if `spaced`."""
    limits.check_table(text.count("\n"), 1, origin)
    directed = re.search(r"^(# Directed graph|% asym)", text[:1000], re.MULTILINE)
    text, separator = regular(origin, text, notes, spaced)
    columns = [_tidy(cells, text) for cells in _split(origin, text, separator)]
    given = Choices(directed=True if directed else None)
    return grid_table(origin, columns, np.arange(1, len(columns[0]) + 1), given=given, decimal_comma=separator == ";")


def _split(origin: str, text: str, separator: str) -> list[Text]:
    """The columns. pyarrow reads the rows of the usual width, and the others are fitted in afterwards."""
    widths = Counter(len(rough_cells(line, separator)) for line in first_lines(text))
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    lines = text.count("\n") + (not text.endswith("\n"))
    limits.check_table(lines, width, origin)
    quoted = '"' in text
    odd: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    names = [str(place) for place in range(width)]
    data = (text if text.endswith("\n") else text + "\n").encode()
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                quote_char=quoted and '"',
                newlines_in_values=quoted,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=["NA"],
                strings_can_be_null=quoted,
                quoted_strings_can_be_null=False,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid as error:
        _rows(origin, text, separator)
        raise InputError(f"{origin} cannot be read as a table: {error}") from error
    if quoted and (len(table) + len(odd) != lines or text.count('"') % 2):
        _rows(origin, text, separator)
    columns = [column.combine_chunks() for column in table.columns]
    if not odd:
        return columns
    rows = [next(iter(_rows(origin, line, separator, place)), []) for place, line in odd.items()]
    widest = max(width, *map(len, rows))
    limits.check_table(lines, widest, origin)
    columns += [pa.repeat("", len(table))] * (widest - width)
    is_odd = np.zeros(len(table) + len(odd), dtype=bool)
    is_odd[list(odd)] = True
    order = np.where(is_odd, len(table) + np.cumsum(is_odd), np.cumsum(~is_odd)) - 1
    return [
        pa.concat_arrays([cells, texts(row[place] if place < len(row) else "" for row in rows)]).take(order)
        for place, cells in enumerate(columns)
    ]


def _rows(origin: str, text: str, separator: str, before: int = 0) -> list[list[str]]:
    """Split text strictly, which finds the row of a stray quotation mark. Only the first row is kept."""
    first: list[list[str]] = []
    done = before
    try:
        for row in csv.reader(io.StringIO(text), delimiter=separator, strict=True):
            first = first or [row]
            done += 1
    except csv.Error as error:
        raise InputError(
            f"{origin}, row {done + 1}: a quotation mark opens a cell but does not close it ({error})."
        ) from error
    return first


def _tidy(cells: Text, text: str) -> Text:
    """Trim the cells, undo the spreadsheet-safe spelling, and keep as null only an NA among quoted text."""
    if cells.null_count:
        other = next((cell for cell in reversed(pc.unique(cells)[-3:].to_pylist()) if cell), None)
        if other is None or '"{}"'.format(other.replace('"', '""')) not in text:
            cells = cells.fill_null("NA")
    cells = pc.utf8_trim_whitespace(cells)
    # numpy's savetxt spells 7 as 7.000000000000000000e+00.
    if re.fullmatch(_SAVETXT, cells[-1].as_py() or "") and matches(cells, f"^{_SAVETXT}$").all():
        cells = cells.cast(pa.float64()).cast(pa.string())
    if pc.any(pc.starts_with(cells, "'")).as_py():
        cells = pc.replace_substring_regex(cells, r"^'([=+\-@\t\r\n'])", r"\1")
    return cells
