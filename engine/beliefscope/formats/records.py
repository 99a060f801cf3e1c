"""Tables from formats that list nodes and edges one by one, each with its own attributes."""

import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import Text
from beliefscope.formats.choices import Choices
from beliefscope.formats.files import as_it_looks
from beliefscope.formats.table import Role, Table, distinct_names


class Records:
    """The rows of one table, gathered one at a time."""

    def __init__(self, origin: str, role: Role, unit: str) -> None:
        self.origin, self.role, self.unit = origin, role, unit
        self.defaults: dict[str, str] = {}
        self._keys: list[list[str]] = [[]] if role == "nodes" else [[], []]
        self._columns: dict[str, tuple[list[int], list[str]]] = {}
        self._places: list[int] = []
        self._limit = limits.NODES if role == "nodes" else limits.EDGES

    def __len__(self) -> int:
        return len(self._places)

    def add(self, place: int, keys: tuple[str, ...], attributes: Mapping[str, str]) -> None:
        """Add a node by its id, or an edge by its source and target."""
        row = len(self._places)
        if row == self._limit:
            limits.check(row + 1, self._limit, self.role, self.origin)
        self._places.append(place)
        for column, key in zip(self._keys, keys, strict=True):
            column.append(key)
        for name, value in attributes.items():
            if name not in self._columns:
                limits.check_table(row, len(self._columns), self.origin)
                self._columns[name] = [], []
            rows, values = self._columns[name]
            rows.append(row)
            values.append(value)

    def table(self, directed: bool | None = None, name: str | None = None, y_up: bool = False) -> Table:
        names = list(dict.fromkeys([*self._columns, *self.defaults]))
        limits.check_table(len(self), len(names), self.origin)
        cells = [*map(self._text, self._keys), *map(self._column, names)]
        if self.role == "nodes":
            keys, given = ["id"], Choices(id="id", name=name)
        else:
            keys, given = ["source", "target"], Choices(source="source", target="target", directed=directed)
        columns = dict(zip(distinct_names([*keys, *names]), cells, strict=True))
        places = np.array(self._places, dtype=np.int64)
        return Table(self.origin, columns, places, self.unit, self.role, given, y_up=y_up)

    def has(self, column: str) -> bool:
        return column in self._columns

    def with_directions(self, directions: list[bool]) -> Table:
        """The edge table, given whether each edge is directed. A mixture gets a column that says so."""
        table = self.table(directed=any(directions))
        if all(directions) or not any(directions):
            return table
        kinds = self._text(["undirected", "directed"]).take(np.array(directions, dtype=np.int8))
        return table.replace(columns={"edge direction": kinds, **table.columns})

    def _column(self, name: str) -> Text:
        rows, values = self._columns.get(name, ([], []))
        source = np.full(len(self), len(values))
        source[rows] = np.arange(len(values))
        return self._text([*values, self.defaults.get(name, "")]).take(source)

    def _text(self, values: list[str]) -> Text:
        try:
            return pa.array(values, pa.string())
        except UnicodeEncodeError as error:
            raise InputError(f"{self.origin} holds half of a character: {error.reason}.") from error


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
