"""From the edge table to the adjacency matrix."""

import dataclasses
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import coo_array

from beliefscope.arrays import Bools, Floats, Ints, Sparse
from beliefscope.errors import InputError
from beliefscope.formats import limits, words
from beliefscope.formats.cells import Text, among, encode, flags, is_distinct, numbers, places_in, shorten
from beliefscope.formats.choices import Choices
from beliefscope.formats.headers import leading
from beliefscope.formats.quantities import column_numbers
from beliefscope.formats.table import Table, counted, listed

_DIRECTIONS = ("directed", "undirected", "mutual", "")


@dataclass(frozen=True)
class Ends:
    """The ids in the edge table, each once, and every edge's two indices into them."""

    ids: Text
    sources: Ints
    targets: Ints


def guess_edge_columns(table: Table, choices: Choices) -> Choices:
    """The choices, with source, target, weight and direction settled."""
    choices = choices.over(table.given)
    source, target = _end_columns(table, choices)
    others = [column for column in table.columns if column not in (source, target)]
    weight = _weight_column(table, others) if choices.weight is None else table.find(choices.weight)
    if weight in (source, target):
        raise InputError(f"{table.origin}: the column '{weight}' cannot hold both nodes and weights.")
    directed = choices.directed
    if directed is None:
        directed = bool(_marked(table, "directed").any())
    return dataclasses.replace(choices, source=source, target=target, weight=weight, directed=directed)


def _end_columns(table: Table, choices: Choices) -> tuple[str, str]:
    columns = list(table.columns)
    named = (words.named_ends(columns) or words.paired_ends(columns)) if table.headed else None
    if table.headed and len(columns) > 2 and (columns[0] == "column 1" or words.plain(columns[0]) == "unnamed0"):
        if not named and not choices.source and np.isnan(numbers(table.text(columns[0])[:100])).any():
            raise InputError(
                f"{table.origin} has names down the side like a matrix, but other names along the top. "
                "A table of edges needs the columns source and target."
            )
        columns = columns[1:]
    is_binary = len(table) > 2 and all(among(table.text(c)[:1000], ("0", "1")).all() for c in columns[:3])
    too_wide = len(columns) > (6 if table.headed else 4) or (len(columns) > 3 and is_binary)
    if not named and too_wide and not (choices.source and choices.target):
        raise InputError(
            f"{table.origin} has {len(columns)} columns and is not a square matrix. "
            "Call two of the columns source and target, or choose them."
        )
    if not table.headed and not choices.source:
        _refuse_more_nodes(table)
    elif not choices.source and len(columns) > 2 and words.plain(columns[0]) in (*words.NAME, *words.ID):
        _refuse_a_row_for_each_node(table, columns, named)
    source, target = table.find(choices.source or ""), table.find(choices.target or "")
    if not named and len(columns) > 2 and table.headed:
        columns.sort(key=lambda column: words.plain(column) in words.WEIGHT)
    spare = [column for column in (*(named or ()), *columns) if column not in (source, target)]
    source = source or next(iter(spare), "")
    target = target or next((column for column in spare if column != source), "")
    if not target or source == target:
        raise InputError(f"{table.origin}: the edges need two different columns, a source and a target.")
    if not choices.target and words.plain(target) in words.WEIGHT[:3]:
        raise InputError(f"{table.origin} has the column '{target}', but not both a source and a target.")
    return source, target


def _refuse_more_nodes(table: Table) -> None:
    """Without a header, a row that names more than two nodes cannot be taken for one edge."""
    top = table.take(slice(1000))
    ends, widths = leading(top, 2), top.filled()
    for column in list(top.columns)[2:]:
        cells = top.text(column)
        more = (places_in(cells, ends) >= 0) & ~among(cells, [""])
        more &= np.isnan(numbers(cells)) | (widths.max() > widths.min() + 1)
        if more.any():
            raise top.error(
                more,
                "more than two cells name nodes. Put commas between names that hold spaces, add a header "
                "with source and target, or end the file's name in .adjlist or .sif if it is such a list.",
            )


def _refuse_a_row_for_each_node(table: Table, columns: list[str], named: tuple[str, str] | None) -> None:
    """A table that starts with each node's name may describe the nodes, or list several friends for each."""
    names = table.text(columns[0])
    if not is_distinct(names) or words.named_ends(columns):
        return
    partners = table.text(named[0] if named else columns[1])
    is_linked = np.isnan(numbers(names[:100])).all() and (places_in(partners, names) >= 0).any()
    if named and is_linked:
        raise InputError(
            f"{table.origin} names nodes in '{columns[0]}', '{named[0]}' and '{named[1]}'. Give each edge a row of "
            "its own, with the columns source and target, or choose those two columns."
        )
    if not named and not is_linked and words.mentions(columns[1], words.MEASURE):
        raise InputError(f"{table.origin} lists nodes, but no edges. Add a table with the columns source and target.")


def _weight_column(table: Table, others: list[str]) -> str:
    """A column that is called a weight, or else the only one that can be."""
    others = [column for column in others if table.holds_text(column)]
    sure = words.WEIGHT[: words.WEIGHT.index("w")]
    if named := words.first_named(others, sure) or next((c for c in others if words.mentions(c, sure)), ""):
        return named
    if table.headed:
        alone = others if len(others) == 1 and not words.mentions(others[0], words.NOT_WEIGHT) else [""]
        column = words.first_named(others, words.WEIGHT) or alone[0]
    else:
        column = others[0] if others else ""
    if not column:
        return ""
    cells = table.text(column)[:1000]
    values = numbers(cells)[~among(cells, [""])]
    is_time = ((values > 1e8) & (values < 1e13)).all()
    return column if len(values) and np.isnan(values).mean() <= 0.5 and not is_time else ""


def _direction_column(table: Table) -> str:
    for column in table.columns:
        if words.mentions(column, ("type", "direction")) and among(table.text(column), _DIRECTIONS).all():
            return column
    return ""


def _marked(table: Table, *directions: str) -> Bools:
    """The rows that a column such as Gephi's Type marks with one of these directions."""
    column = _direction_column(table)
    return among(table.text(column), directions) if column else np.zeros(len(table), dtype=bool)


def read_ends(table: Table, chosen: Choices) -> Ends:
    limits.check(len(table), limits.EDGES, "edges", table.origin)
    sides = [table.text(chosen.source or ""), table.text(chosen.target or "")]
    for side, cells in zip(("source", "target"), sides, strict=True):
        if (empty := flags(pc.equal(cells, ""))).any():
            raise table.error(empty, f"the edge has no {side}.")
    cells = pa.concat_arrays(sides)
    codes, ids = _encode_counting(cells) or encode(cells)
    limits.check(len(ids), limits.NODES, "nodes", table.origin)
    return Ends(ids, codes[: len(table)], codes[len(table) :])


def _encode_counting(cells: Text) -> tuple[Ints, Text] | None:
    """Ids that are small plain numbers can index an array, which is much quicker than hashing them."""
    lengths = pc.binary_length(cells).to_numpy()
    if not len(cells) or lengths.max() > 7 or not pc.all(pc.ascii_is_decimal(cells)).as_py():
        return None
    values = cells.cast(pa.int32()).to_numpy()
    if (flags(pc.starts_with(cells, "0")) & (lengths > 1)).any() or values.max() > 10 * len(cells):
        return None
    used = np.zeros(values.max() + 1, dtype=bool)
    used[values] = True
    return (np.cumsum(used, dtype=np.int32) - 1)[values], pa.array(np.flatnonzero(used)).cast(pa.string())


def build_adjacency(table: Table, chosen: Choices, ends: Ends, notes: list[str]) -> Sparse:
    """Merge the repeats and drop the self-loops. `ends` counts in the graph's rows."""
    sources, targets, size = ends.sources, ends.targets, len(ends.ids)
    weights = _weights(table, chosen, notes) if chosen.weight else np.ones(len(table))
    loops = sources == targets
    zeros = (weights == 0) & ~loops
    keep = ~(loops | zeros)
    if chosen.directed:
        mutual = _marked(table, "undirected", "mutual")
        both_ways = keep & (table.symmetric | (mutual & (table.given.directed or not mutual.all())))
        if both_ways.any():
            notes.append(f"Made two arcs of each of {counted(int(both_ways.sum()), 'undirected edge')}.")
        rows = np.concatenate([sources[keep], targets[both_ways]])
        columns = np.concatenate([targets[keep], sources[both_ways]])
        weights = np.concatenate([weights[keep], weights[both_ways]])
    else:
        rows, columns = np.minimum(sources, targets)[keep], np.maximum(sources, targets)[keep]
        weights = weights[keep]
    matrix: Sparse = coo_array((weights, (rows, columns)), shape=(size, size)).tocsr()
    if not chosen.weight:
        matrix.data[:] = 1
    elif matrix.data.max(initial=0) > limits.WEIGHT:
        raise table.error(keep & (numbers(table.text(chosen.weight)) > 1e290), "the weight is too large.")
    if repeats := len(rows) - matrix.nnz:
        adding = ", adding their weights" if chosen.weight else ""
        notes.append(f"Merged {counted(repeats, 'repeated edge')}{adding}.")
    if loops.any():
        notes.append(f"Dropped {counted(int(loops.sum()), 'self-loop')}.")
    if zeros.any():
        notes.append(f"Dropped {counted(int(zeros.sum()), 'edge')} of weight 0.")
    used = (chosen.source, chosen.target, chosen.weight, _direction_column(table))
    if unused := [c for c in table.columns if c not in used and table.holds_text(c)]:
        notes.append(f"Edge columns not used: {listed(unused)}.")
    if not chosen.directed:
        matrix = (matrix + matrix.T).tocsr()
    matrix.sort_indices()
    return matrix


def _weights(table: Table, chosen: Choices, notes: list[str]) -> Floats:
    column = chosen.weight or ""
    cells = table.text(column)
    weights = column_numbers(table, column, chosen.decimal)
    if (empty := flags(pc.equal(cells, ""))).any():
        weights[empty] = 1
        notes.append(f"Gave the weight 1 to {counted(int(empty.sum()), 'edge')} without one.")
    if (bad := ~(weights >= 0)).any():
        cell = shorten(cells[int(bad.argmax())].as_py())
        cause = "is negative" if weights[bad.argmax()] < 0 else "is not a finite number"
        raise table.error(bad, f"the weight '{cell}' {cause}. Correct it, or choose no weight column.")
    return weights
