"""The LINQS data sets: .content holds an id, the features and the class, and .cites "cited citing"."""

import io

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import blank, texts
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table, with_block
from beliefscope.formats.vectors import read_vectors


def read_linqs(origin: str, text: str, is_cites: bool) -> list[Table]:
    """The arcs run from the citing paper to the cited one."""
    limits.check_table(text.count("\n"), 2, origin)
    records, middles = Records(origin, "edges" if is_cites else "nodes", "line"), []
    for number, line in enumerate(io.StringIO(text), 1):
        first, *rest = line.split(maxsplit=1) or ["#"]
        *middle, last = "".join(rest).rsplit(maxsplit=1) or [""]
        if first == "#" or (is_cites and first.startswith("#") and (middle or not last)):
            continue
        if not last or (is_cites and middle):
            needed = "two ids, cited and citing," if is_cites else "an id, the features and a class"
            raise InputError(f"{origin}, line {number}: {needed} are needed.")
        records.add(number, (last, first) if is_cites else (first,), {} if is_cites else {"class": last}, True)
        middles.append("".join(middle))
    table, features = records.table(), texts(middles)
    if not any(middles):
        return [table]
    if not all(middles):
        raise table.error(blank(features), "the features are missing.")
    return [with_block(table, "features", read_vectors(table.replace(columns={"features": features}), "features"))]
