"""A node and its neighbours on each row: a survey's nominations, or lists of any length."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from beliefscope.formats import words
from beliefscope.formats.cells import NO_NUMBER, Text, among, is_distinct, matches, numbers, places_in, without_point
from beliefscope.formats.choices import SHAPES, Choices
from beliefscope.formats.edge_columns import arrow_column
from beliefscope.formats.table import Table, edge_table, listed

_DESCRIBING = (*words.CLASS, *words.WEIGHT, *words.MEASURE, *words.NOT_WEIGHT[1:], "node", "vertex")


def lists_neighbours(table: Table, choices: Choices) -> bool:
    """Whether a row names more than two nodes. If that is only likely, the user is asked."""
    if (
        choices.target
        or choices.weight
        or (table.headed and words.named_ends(list(table.columns)))
        or arrow_column(table)
    ):
        return False
    top = table.take(slice(1000))
    own, columns = nominations(top, choices)
    if not columns:
        return False
    rows, cells = _named_in(top, own, columns)
    counts, once = np.bincount(rows, minlength=len(top)), is_distinct(top.text(own))
    are_numbers, is_ragged = not np.isnan(numbers(cells)).any(), bool(np.ptp(counts) > 1 or counts.min() == 0)
    if counts.max() < 2:  # one friend each is an edge a row, if all have one and it comes second
        is_friend = not are_numbers or _is_nomination(columns[0], columns)
        is_plain = columns[0] == list(table.columns)[1] and counts.all()
        return table.headed and once and is_friend and not is_plain
    if table.headed and not table.unnamed:
        if not once:
            return False
        are_ends = len(columns) == 2 and counts.min() == 2 and not words.mentions(columns[0], words.TIE)
        sure = not are_numbers or len(columns) == 1 or (_is_nomination(columns[-1], columns) and not are_ends)
    else:
        later = _named_in(top, own, columns[1:])[1]
        nodes = pa.concat_arrays([top.text(own), top.text(columns[0])])
        is_node, is_word = places_in(later, nodes) >= 0, np.isnan(numbers(later))
        are_whole = are_numbers and matches(cells, r"^\d+$").all()
        is_varied = len(pc.unique(later)) > max(4, len(top) / 2) or np.ptp(counts) > 0
        is_list = once and is_ragged and (are_whole or is_word.all())
        sure = bool(is_list and (places_in(top.text(own), cells) >= 0).mean() >= 0.5)
        words_may = is_word.all() and ((counts > 1).mean() <= 0.5 or (once and is_distinct(later)))
        numbers_may = are_whole and is_node.all() and (is_ragged or (once and is_varied))
        if not (is_list or words_may or numbers_may or (is_node & is_word).any()):
            return False
    if not sure:
        raise table.ask(
            f"{table.origin}, row {top.places[(counts > 1).argmax()]}: more than two cells name nodes, or a name "
            "holds the separator and needs quotation marks. What does a row hold?",
            {SHAPES[shape].capitalize(): {"shape": shape} for shape in ("neighbours", "edges")},
        )
    return True


def nominations(table: Table, choices: Choices) -> tuple[str, list[str]]:
    """The column of each row's own node, and the columns that name other rows' nodes."""
    names = [name for name in table.columns if name not in (choices.label, choices.name, *(choices.features or ()))]
    if not table.headed or table.unnamed or not names:
        own = table.find(choices.source or next(iter(table.columns)))
        return own, [name for name in names if name != own]

    def naming(own: str) -> list[str]:
        found = []
        earlier = [name for name in names[: names.index(own)] if _is_nomination(name, names)]
        for name in [*earlier, *names[names.index(own) + 1 :]][:100]:
            cells = _named_in(table, own, [name])[1]
            describes = words.mentions(name, _DESCRIBING) and not np.isnan(numbers(cells)).any()
            if len(cells) and not describes and (places_in(cells, table.text(own)) >= 0).mean() >= 0.5:
                found += [] if cells.equals(table.text(own)) else [name]
        found = [name for name in found if _is_nomination(name, names)] or found
        return [name for name in names if name != own and _stem(name) in map(_stem, found)]

    stems = Counter(map(_stem, names))
    single = [name for name in names[:12] if name != "column 1" and stems[_stem(name)] == 1]
    owners = [table.find(choices.source)] if choices.source else [n for n in single if is_distinct(table.text(n))]
    return max(((own, naming(own)) for own in owners if own in names), key=lambda pair: len(pair[1]), default=("", []))


def _stem(name: str) -> str:
    return re.sub(r"\d+|(?<= )[a-z]$", "", " ".join(words.parts(name)))


def _is_nomination(name: str, names: list[str]) -> bool:
    """Whether a column is called a friend, or is one of a numbered run."""
    return words.mentions(name, words.PARTY) or Counter(map(_stem, names))[_stem(name)] > 1


def _named_in(table: Table, own: str, columns: list[str]) -> tuple[np.ndarray, Text]:
    """The nodes in these columns, after the row of each. A cell may list several, if no id looks like a list."""
    ids, cells = table.text(own), pa.concat_arrays([table.text(own)[:0], *map(table.text, columns)])
    rows = np.tile(np.arange(len(table)), len(columns))
    if table.headed and not matches(ids, "[,;|]").any():
        lists = pc.split_pattern_regex(cells, r"\s*[,;|]\s*")
        rows, cells = rows[pc.list_parent_indices(lists).to_numpy()], lists.flatten()
    cells = cells if matches(ids, r"\.").any() else without_point(cells)
    is_named = ~among(cells, (*NO_NUMBER, "nobody", "no one", "-1")) | (places_in(cells, ids) >= 0)
    return rows[is_named], cells.filter(is_named)


def as_neighbours(table: Table, choices: Choices, notes: list[str]) -> tuple[Table, list[Table], Choices]:
    """The other columns describe the nodes."""
    own, columns = nominations(table.take(slice(1000)), choices)
    own = own or next(iter(table.columns))
    columns = columns or [name for name in table.columns if name not in (own, choices.label)]
    rows, cells = _named_in(table, own, columns)
    edges = edge_table(table.origin, table.text(own).take(rows), cells, None, False)
    kept = {name: cells for name, cells in table.columns.items() if name not in columns}
    nodes = table.replace(columns=kept, role="nodes", given=Choices(id=own))
    notes.append(f"Read {table.origin} as {SHAPES['neighbours']}: '{own}', then {listed(columns)}.")
    chosen = Choices(shape="neighbours", source=own, target="", weight="")
    return edges.replace(places=table.places[rows], unit=table.unit), [nodes], chosen
