"""The numbers in a table's column, where a comma may be a decimal mark or may group thousands."""

import pyarrow.compute as pc

from beliefscope.arrays import Floats
from beliefscope.errors import InputError
from beliefscope.formats.cells import decimal_mark, flags, numbers
from beliefscope.formats.table import Table


def column_numbers(table: Table, column: str, decimal: str | None) -> Floats:
    """Each cell's number, or NaN. A column that can be read in two ways is refused."""
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark must be '.' or ',', not '{decimal}'.")
    cells = table.text(column)
    commas = flags(pc.match_substring(cells, ","))
    if decimal is None and commas.any():
        decimal = decimal_mark(pc.unique(cells)) or ("," if table.decimal_comma else None)
        if decimal is None:
            cell = cells[int(commas.argmax())].as_py()
            raise table.error(
                commas,
                f"'{cell}' in the column '{column}' could be {cell.replace(',', '')} or "
                f"{cell.replace(',', '.')}. Write it that way, or choose the decimal mark.",
            )
    return numbers(cells, decimal)
