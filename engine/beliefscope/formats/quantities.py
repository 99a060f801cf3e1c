"""The numbers in a table's column, where a comma may be a decimal mark or may group thousands."""

import numpy as np
import pyarrow.compute as pc

from beliefscope.core.arrays import Floats
from beliefscope.formats.cells import decimal_mark, flags, matches, numbers
from beliefscope.formats.table import Table


def column_numbers(table: Table, column: str, decimal: str | None) -> Floats:
    """Each cell's number, or NaN. A column that can be read in two ways is refused."""
    cells = table.text(column)
    commas = flags(pc.match_substring(cells, ","))
    doubtful, mark = np.zeros(len(table), dtype=bool), ","
    if decimal is None and commas.any():
        decimal = decimal_mark(pc.unique(cells)) or ("," if table.decimal_comma else None)
        doubtful = commas & (decimal is None)
    elif decimal is None and table.decimal_comma:
        grouped, mark = matches(cells, r"^-?[1-9]\d{0,2}\.\d{3}$"), "."
        doubtful = grouped & np.array_equal(grouped, flags(pc.match_substring(cells, ".")))
    if doubtful.any():
        cell = cells[int(doubtful.argmax())].as_py()
        whole, part = cell.replace(mark, ""), cell.replace(mark, ".")
        cause = table.error(doubtful, f"'{cell}' in the column '{column}' could be {whole} or {part}.")
        raise table.ask(str(cause), {whole: {"decimal": "." if mark == "," else ","}, part: {"decimal": mark}})
    return numbers(cells, decimal)
