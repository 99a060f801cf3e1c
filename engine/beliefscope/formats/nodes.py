"""One row for each node: the node tables joined on their ids, and matched to the ids in the edges."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import vstack

from beliefscope.core.arrays import Ints, csr_array
from beliefscope.core.errors import InputError
from beliefscope.formats import limits, words
from beliefscope.formats.cells import Text, blank, encode, flags, is_distinct, places_in, shorten, without_point
from beliefscope.formats.choices import Choices
from beliefscope.formats.table import Table, counted, distinct_names, listed


def join_nodes(tables: list[Table], wanted_id: str | None, ends: Text, notes: list[str]) -> tuple[Table, str]:
    """The node tables as one, and the column that the edges refer to. `ends` are the ids in the edges."""
    joined, key = None, ""
    for table in tables:
        limits.check(len(table), limits.NODES, "nodes", table.origin)
        if joined is None:
            column = table.given.id or _id_column(table, wanted_id, ends)
            if (table.given.id and (len(table) or not table.optional)) or _is_related(table, column, ends, notes):
                joined, key = _each_once(table, column, notes), column
                joined = joined.replace(given=Choices(id=key).over(table.given))
        else:
            joined = _joined(joined, key, table, wanted_id, ends, notes)
    if joined is None:
        return Table("The graph", {"id": ends[:0]}, np.arange(0), role="nodes"), "id"
    return joined, key


def find_ids(cells: Text, ids: Text) -> Ints:
    """Each cell's place among the ids, or -1. 7.0 is taken for 7 only if neither side spells it both ways."""
    places = places_in(cells, ids)
    if (places < 0).any() and any(pc.any(pc.ends_with(side, ".0")).as_py() for side in (cells, ids)):
        whole, whole_ids = without_point(cells), without_point(ids)
        if is_distinct(whole) and is_distinct(whole_ids):
            return places_in(whole, whole_ids)
    return places


def padded(table: Table, key: str, ids: Text) -> Table:
    """The table with a row added for each of these ids, empty but for the id."""
    blank = pa.repeat("", len(ids))
    limits.check_table(len(table) + len(ids), len(table.columns), table.origin)
    return table.replace(
        columns={c: pa.concat_arrays([cells, ids if c == key else blank]) for c, cells in table.columns.items()},
        places=np.concatenate([table.places, np.zeros(len(ids), dtype=np.int64)]),
        blocks={
            name: vstack([block, csr_array((len(ids), block.shape[1]))], format="csr")
            for name, block in table.blocks.items()
        },
    )


def _shared(table: Table, column: str, ids: Text, rows: int | None = None) -> int:
    """How many of the ids occur in a column, or in its first rows."""
    return int((find_ids(ids, pc.unique(table.text(column)[:rows])) >= 0).sum())


def _id_column(table: Table, wanted: str | None, ids: Text) -> str:
    """The column that holds the most of these ids. Among equals, one that is called an id, else the first."""
    if wanted:
        return table.find(wanted)
    early = [column for column in list(table.columns)[:30] if column not in table.blocks]
    named = words.first_named(table.columns, words.ID)
    if named and _shared(table, named, ids) >= len(ids) / 2:
        return named
    unnamed = "column 1" if table.headed else ""
    candidates = dict.fromkeys(filter(None, (named, *early, list(table.columns)[-1])))
    return max(candidates, key=lambda column: (_shared(table, column, ids), column != unnamed))


def _is_related(table: Table, column: str, ids: Text, notes: list[str]) -> bool:
    """Whether the table describes any of these nodes. If the user gave it, it must."""
    if not len(ids) or _shared(table, column, ids, 100) or _shared(table, column, ids):
        return True
    if not len(table):
        notes += [] if table.optional else [f"Left out {table.origin}, which has only a header."]
        return False
    if table.optional and not (table.headed and words.first_named(table.columns, words.ID[:4])):
        notes.append(f"Left out {table.origin}, which names none of the nodes.")
        return False
    examples = listed(table.text(column)[:3].to_pylist())
    raise InputError(
        f"{table.origin}: none of the ids in the column '{column}' ({examples}) "
        f"is a node of the edges ({listed(ids[:3].to_pylist())}). Check the files, or choose the id column."
    )


def _each_once(table: Table, key: str, notes: list[str]) -> Table:
    """Merge the rows that repeat a node. They may fill each other's gaps, but must not disagree."""
    if (empty := blank(table.text(key))).any():
        raise table.error(empty, f"the node has no id in the column '{key}'.")
    codes, ids = encode(table.text(key))
    if len(ids) == len(table):
        return table
    firsts = np.unique(codes, return_index=True)[1]
    merged = table.take(firsts)
    columns = dict(merged.columns)
    for column in table.columns:
        if column == "column 1" and table.headed:
            continue
        cells = table.text(column)
        filled = ~blank(cells)
        source = firsts.copy()
        source[codes[filled][::-1]] = np.flatnonzero(filled)[::-1]
        if (clash := filled & flags(pc.not_equal(cells, cells.take(source[codes])))).any():
            row = int(clash.argmax())
            earlier = int(source[codes[row]])
            node, now, before = (shorten(cell.as_py()) for cell in (ids[codes[row]], cells[row], cells[earlier]))
            cause = f"the node '{node}' has '{now}' in the column '{column}', but '{before}' in {table.unit}"
            raise table.error(row, f"{cause} {table.places[earlier]}. Groups that overlap are not read.")
        columns[column] = table.columns[column].take(source)
    notes.append(f"Merged {counted(len(table) - len(ids), 'repeated node')} in {table.origin}.")
    return merged.replace(columns=columns)


def _joined(first: Table, key: str, second: Table, wanted_id: str | None, ends: Text, notes: list[str]) -> Table:
    """Add a second node table, which may know the nodes by their ids or by their names."""
    if second.numbered and len(second) != len(first):
        raise InputError(f"{second.origin} has {counted(len(second), 'value')} for {counted(len(first), 'node')}.")
    name = words.first_named(first.columns, words.NAME)
    keys = [key, name] if name and is_distinct(first.text(name)) else [key]
    wanted = second.given.id or (wanted_id if wanted_id in second.columns else None)
    ids = {ours: first.text(ours) for ours in keys} | {key: pc.unique(pa.concat_arrays([first.text(key), ends]))}
    pairs = [(ours, _id_column(second, wanted, ids[ours])) for ours in keys]
    ours, theirs = max(pairs, key=lambda pair: _shared(second, pair[1], ids[pair[0]]))
    places = find_ids(second.text(theirs), first.text(ours))
    own_ids = None
    if (places < 0).all() and len(second) == len(first) and not first.numbered:  # R names a matrix's rows id1, id2
        by_number = places_in(
            *(pc.replace_substring_regex(t.text(c), r"^\D+(\d+)$", r"\1") for t, c in ((second, theirs), (first, ours)))
        )
        if np.array_equal(np.sort(by_number), np.arange(len(first))):
            notes.append(f"Matched {second.origin} to the nodes of {first.origin} by the numbers in their ids.")
            second = second.replace(columns={**second.columns, theirs: first.text(ours).take(by_number)})
    if second.numbered or (first.numbered and len(second) == len(first) and (places < 0).any()):
        if second.origin != first.origin:
            notes.append(f"Matched {second.origin} to the nodes of {first.origin} by their order.")
        places = np.arange(len(first))
        if not second.numbered:
            has_ids = len(second.columns) > 1 and is_distinct(second.text(theirs))
            own_ids, theirs = theirs if has_ids else None, ""
    elif _is_related(second, theirs, ids[ours], notes):
        second = _each_once(second, theirs, notes)
        places = find_ids(second.text(theirs), first.text(ours))
    else:
        return first
    if (new := places < 0).any():
        notes.append(f"Added {counted(int(new.sum()), 'node')} that only {second.origin} lists.")
        places[new] = len(first) + np.arange(new.sum())
        first = padded(first, key, second.text(theirs).filter(new))
    rows = np.full(len(first), len(second))
    rows[places] = np.arange(len(second))
    second = padded(second, theirs, pa.array([""])).take(rows)
    common = _common_columns(first, second, theirs)
    added = [column for column in second.columns if column != theirs and column not in common]
    names = dict(zip(added, distinct_names([*first.columns, *added])[len(first.columns) :], strict=True))
    # Messages about cells point to the table that has cells to be wrong.
    main = second if len(first.columns) == 1 else first
    return main.replace(
        columns={**first.columns, **common, **{names[column]: second.columns[column] for column in added}},
        blocks={**first.blocks, **{names[column]: block for column, block in second.blocks.items()}},
        given=Choices(id=names.get(own_ids or "")).over(first.given).over(second.given),
        headed=second.headed,
        numbered=False,
    )


def _common_columns(first: Table, second: Table, key: str) -> dict[str, Text]:
    """The columns that both tables have and nowhere disagree on, each filling the other's gaps."""
    common = {}
    for column in (first.columns.keys() & second.columns.keys()) - {key, *first.blocks, *second.blocks}:
        ours, theirs = first.text(column), second.text(column)
        gaps = blank(ours)
        if (gaps | blank(theirs) | flags(pc.equal(ours, theirs))).all():
            common[column] = pc.if_else(gaps, second.columns[column], first.columns[column])
    return common
