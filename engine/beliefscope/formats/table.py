"""The one shape that every format is read into: tables of text."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from beliefscope.core.arrays import Bools, Floats, Ints, Sparse
from beliefscope.core.errors import InputError
from beliefscope.formats.cells import Text, decimal_mark, numbers, shorten
from beliefscope.formats.choices import Choices
from beliefscope.formats.questions import Answer, Question
from beliefscope.formats.words import plain

type Role = Literal["edges", "nodes"]
type Preview = dict[str, list[str]]
"""The first rows of a table's first columns, by column name."""


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of text, and what the format says about them."""

    origin: str
    """The file, or the sheet of a workbook."""
    columns: Mapping[str, Text]
    """An empty cell is "". A null is an NA that R wrote for a missing value."""
    places: Ints
    """Where each row stands in the file, counted in `unit`s from 1."""
    unit: str = "row"
    role: Role | None = None
    """None for a loose table, whose header, if it has one, is still its first row."""
    given: Choices = field(default_factory=Choices)
    """The choices that the format itself makes."""
    blocks: Mapping[str, Sparse] = field(default_factory=dict)
    """The columns that hold a whole row of numbers for each node."""
    headed: bool = True
    unnamed: tuple[str, ...] = ()
    """The columns past the end of the header."""
    optional: bool = False
    """Found in an archive or a workbook, so possibly no part of the graph."""
    symmetric: bool = False
    """Each row stands for an arc in both directions."""
    numbered: bool = False
    """The ids are only row numbers that the reader made up."""
    decimal_comma: bool = False
    """Written as spreadsheets write where 1,234 is a little over one."""
    y_up: bool = False

    def __len__(self) -> int:
        return len(self.places)

    def replace(self, **changes: Any) -> Table:
        return dataclasses.replace(self, **changes)

    def text(self, column: str) -> Text:
        cells = self.columns[column]
        return cells.fill_null("NA") if cells.null_count else cells

    def row(self, index: int) -> list[str]:
        return [self.text(column)[index].as_py() for column in self.columns]

    def take(self, rows: Ints | slice) -> Table:
        """Some of the rows."""
        columns = {
            name: cells[rows] if isinstance(rows, slice) else cells.take(rows) for name, cells in self.columns.items()
        }
        blocks = {name: block[rows] for name, block in self.blocks.items()}
        return self.replace(columns=columns, places=self.places[rows], blocks=blocks)

    def holds_text(self, column: str) -> bool:
        return bool(pc.max(pc.binary_length(self.text(column))).as_py())

    def without_empty_columns(self) -> Table:
        return self.replace(columns={name: cells for name, cells in self.columns.items() if self.holds_text(name)})

    def filled(self) -> Ints:
        """How many cells of each row hold something."""
        counts = np.zeros(len(self), dtype=np.int32)
        for column in self.columns:
            counts += pc.binary_length(self.text(column)).to_numpy() > 0
        return counts

    def numbers(self, columns: Sequence[str], decimal: str | None = None) -> Floats:
        """Rows x columns of numbers or NaN, read with one decimal mark."""
        cells = pa.concat_arrays([self.text(column) for column in columns])
        if decimal is None and self.decimal_comma:
            decimal = decimal_mark(pc.unique(cells)) or ","
        return numbers(cells, decimal).reshape(len(columns), len(self)).T

    def error(self, row: int | Bools, cause: str) -> InputError:
        """The message for a fault in a row, or in the first of the marked rows."""
        index = row if isinstance(row, int) else int(row.argmax())
        return InputError(f"{self.origin}, {self.unit} {self.places[index]}: {cause}")

    def ask(self, text: str, answers: Mapping[str, Mapping[str, Any]]) -> Question:
        """A question about this table, and the choices that each answer makes."""
        top = preview(self, 6, 12)
        rows = [list(top)] * bool(self.role and self.headed) + list(map(list, zip(*top.values(), strict=True)))
        return Question(text, [Answer(*answer) for answer in answers.items()], rows)

    def find(self, wanted: str) -> str:
        """The column that the user means, whatever its letter case."""
        if not wanted or wanted in self.columns:
            return wanted
        for column in self.columns:
            if plain(column) == plain(wanted) != "":
                return column
        raise InputError(f"{self.origin} has no column '{wanted}'. Its columns: {listed(self.columns, 20)}.")


@dataclass(frozen=True)
class Tables:
    """All that was found in the files, before any guess about which table or column is which."""

    tables: tuple[Table, ...]
    notes: tuple[str, ...] = ()
    title: str = ""

    @property
    def names(self) -> tuple[str, ...]:
        """What `Choices.edge_table` can be."""
        return tuple(dict.fromkeys(table.origin for table in self.tables if table.role != "nodes"))


def preview(table: Table, rows: int = 8, columns: int = 30) -> Preview:
    names = list(table.columns)[:columns]
    return {name: [shorten(cell) for cell in table.text(name)[:rows].to_pylist()] for name in names}


def grid_table(origin: str, columns: list[Text], places: Ints, **more: Any) -> Table:
    """A loose table, whose columns have no names yet."""
    return Table(origin, dict(zip(distinct_names([""] * len(columns)), columns, strict=True)), places, **more)


def numbered_ids(count: int, first: int = 0) -> Text:
    return pa.array(np.arange(first, first + count)).cast(pa.string())


def edge_table(origin: str, sources: Text, targets: Text, weights: Text | None, directed: bool) -> Table:
    """The edges of a format that has nothing else to say about them."""
    columns = {"source": sources, "target": targets} | ({} if weights is None else {"weight": weights})
    columns = {name: pa.array(cells).cast(pa.string()) for name, cells in columns.items()}
    given = Choices(source="source", target="target", directed=directed)
    return Table(origin, columns, np.arange(1, len(sources) + 1), "edge", "edges", given)


def node_table(origin: str, ids: Text, **more: Any) -> Table:
    """Nodes that have only ids."""
    places = np.arange(1, len(ids) + 1)
    return Table(origin, {"id": ids}, places, unit="node", role="nodes", given=Choices(id="id"), **more)


def with_block(table: Table, name: str, block: Sparse) -> Table:
    """The table with one more column, which holds a row of the matrix for each node."""
    summary = pa.repeat(counted(block.shape[1], "number"), len(table))
    return table.replace(columns={**table.columns, name: summary}, blocks={**table.blocks, name: block})


def distinct_names(names: Iterable[str]) -> list[str]:
    """Column names with none empty and none repeated."""
    result: dict[str, None] = {}
    seen: Counter[str] = Counter()
    for place, given in enumerate(names, 1):
        name = base = given or f"column {place}"
        while name in result:
            seen[base] += 1
            name = f"{base} ({seen[base] + 1})"
        result[name] = None
    return list(result)


def listed(names: Iterable[str], most: int = 5) -> str:
    """The first few names, for a message."""
    every: Sequence[str] = list(names)
    shown = ", ".join(f"'{shorten(name)}'" for name in every[:most])
    return shown if len(every) <= most else f"{shown} and {len(every) - most:,} more"


def counted(count: int, noun: str) -> str:
    """A number with its noun: "1 edge", "2,000 edges"."""
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('s') else 's'}"
