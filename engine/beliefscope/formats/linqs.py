"""The LINQS data sets: .content holds an id, the features and the class, and .cites "cited citing"."""

import io

import numpy as np

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import texts
from beliefscope.formats.records import Records
from beliefscope.formats.table import Table, with_block
from beliefscope.formats.vectors import read_vectors


def read_cites(origin: str, text: str) -> list[Table]:
    """The arcs run from the citing paper to the cited one."""
    limits.check_table(text.count("\n"), 2, origin)
    edges = Records(origin, "edges", "line")
    for number, line in enumerate(io.StringIO(text), 1):
        ids = line.split()
        if len(ids) == 2:
            edges.add(number, (ids[1], ids[0]), {})
        elif ids and not ids[0].startswith("#"):
            raise InputError(f"{origin}, line {number}: two ids are needed, cited and citing, not {len(ids)}.")
    return [edges.table(directed=True)]


def read_content(origin: str, text: str) -> list[Table]:
    nodes, middles = Records(origin, "nodes", "line"), []
    for number, line in enumerate(io.StringIO(text), 1):
        first = line.split(maxsplit=1)
        if len(first) == 1:
            raise InputError(f"{origin}, line {number}: an id, the features and a class are needed.")
        if first and first[0] != "#":
            *middle, name = first[1].rsplit(maxsplit=1)
            nodes.add(number, (first[0],), {"class": name})
            middles.append("".join(middle))
    table = nodes.table()
    if not any(middles):
        return [table]
    if not all(middles):
        raise table.error(np.array([not middle for middle in middles]), "the features are missing.")
    features = read_vectors(table.replace(columns={"features": texts(middles)}), "features")
    return [with_block(table, "features", features)]
