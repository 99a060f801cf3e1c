"""Tables from formats that list nodes and edges one by one, each with its own attributes."""

import json
import math
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import texts
from beliefscope.formats.choices import Choices
from beliefscope.formats.files import as_it_looks
from beliefscope.formats.table import Role, Table, distinct_names


class Records:
    """The rows of one table, gathered one at a time."""

    def __init__(self, origin: str, role: Role, unit: str) -> None:
        self.origin, self.role, self.unit = origin, role, unit
        self.defaults: dict[str, str] = {}
        self._rows: list[tuple[Any, ...]] = []

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, place: int, keys: tuple[str, ...], cells: Mapping[str, str], directed: bool | None = None) -> None:
        """Add a node by its id, or an edge by its source and target."""
        self._rows.append((place, keys, cells, directed))
        limits.check(len(self._rows), limits.NODES if self.role == "nodes" else limits.EDGES, self.role, self.origin)

    def table(self, directed: bool | None = None, name: str | None = None, y_up: bool = False) -> Table:
        """A mixture of directed and undirected edges gets a column that says which is which."""
        places, keys, cells, ways = ([row[part] for row in self._rows] for part in range(4))
        names = list(dict.fromkeys(chain(chain.from_iterable(cells), self.defaults)))
        limits.check_table(len(self), len(names), self.origin)
        heads, given = ["id"], Choices(id="id", name=name)
        if self.role == "edges":
            directed = any(ways) if set(ways) - {None} else directed
            heads, given = ["source", "target"], Choices(source="source", target="target", directed=directed)
        values = [[row[end] for row in keys] for end in range(len(heads))]
        if self.role == "edges" and len(set(ways)) > 1:
            heads, values = [*heads, "edge direction"], [*values, ["directed" if w else "undirected" for w in ways]]
        values += [
            [row.get(name, default) for row in cells] for name in names for default in [self.defaults.get(name, "")]
        ]
        try:
            columns = dict(zip(distinct_names([*heads, *names]), map(texts, values), strict=True))
        except UnicodeEncodeError as error:
            raise InputError(f"{self.origin} holds half of a character: {error.reason}.") from error
        return Table(self.origin, columns, np.array(places, dtype=np.int64), self.unit, self.role, given, y_up=y_up)


def spell(value: Any) -> str:
    """A Python value as a cell. None and NaN are gaps, and a list is written as JSON."""
    if isinstance(value, str):
        return as_it_looks(value).strip()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, list | tuple):
        return json.dumps(value, default=spell, ensure_ascii=False, skipkeys=True)
    return str(value)


def spell_all(attributes: Mapping[Any, Any]) -> dict[str, str]:
    """Attributes as cells. A `pos` or `position` becomes x and y."""
    cells = {}
    for name, value in attributes.items():
        point = value if name in ("pos", "position") else None
        if isinstance(point, Mapping) and {"x", "y"} <= point.keys():
            cells["x"], cells["y"] = spell(point["x"]), spell(point["y"])
        elif isinstance(point, list | tuple | np.ndarray) and len(point) in (2, 3):
            cells["x"], cells["y"] = spell(point[0]), spell(point[1])
        elif name in ("weight", "Weight") and isinstance(value, float):
            cells[name] = str(float(value))  # NaN is a fault here, not a gap
        else:
            cells[str(name)] = spell(value)
    return cells
