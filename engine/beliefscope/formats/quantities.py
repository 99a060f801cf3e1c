"""The numbers in a table's column, where a comma may be a decimal mark or may group thousands."""

import numpy as np
import pyarrow.compute as pc

from beliefscope.core.arrays import Bools, Floats
from beliefscope.core.errors import InputError
from beliefscope.formats.cells import decimal_mark, flags, matches, numbers
from beliefscope.formats.table import Table


def column_numbers(table: Table, column: str, decimal: str | None) -> Floats:
    """Each cell's number, or NaN. A column that can be read in two ways is refused."""
    cells = table.text(column)
    commas = flags(pc.match_substring(cells, ","))
    if decimal is None and commas.any():
        decimal = decimal_mark(pc.unique(cells)) or ("," if table.decimal_comma else None)
        if decimal is None:
            raise _doubt(table, column, commas, ",")
    elif decimal is None and table.decimal_comma:
        grouped = matches(cells, r"^-?[1-9]\d{0,2}\.\d{3}$")
        if grouped.any() and np.array_equal(grouped, flags(pc.match_substring(cells, "."))):
            raise _doubt(table, column, grouped, ".")
    return numbers(cells, decimal)


def _doubt(table: Table, column: str, rows: Bools, mark: str) -> InputError:
    cell = table.text(column)[int(rows.argmax())].as_py()
    whole, part = cell.replace(mark, ""), cell.replace(mark, ".")
    return table.ask(
        str(table.error(rows, f"'{cell}' in the column '{column}' could be {whole} or {part}.")),
        {whole: {"decimal": "." if mark == "," else ","}, part: {"decimal": mark}},
    )
