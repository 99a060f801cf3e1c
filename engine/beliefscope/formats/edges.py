"""From the edge table to the adjacency matrix."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import coo_array

from beliefscope.core.arrays import Floats, Ints, Sparse
from beliefscope.formats import limits, words
from beliefscope.formats.cells import Text, blank, encode, flags, matches, numbers, shorten, without_point
from beliefscope.formats.choices import Choices
from beliefscope.formats.edge_columns import directions
from beliefscope.formats.quantities import column_numbers
from beliefscope.formats.table import Table, counted, listed


class Ends(NamedTuple):
    """The ids in the edge table, each once, and every edge's two indices into them."""

    ids: Text
    sources: Ints
    targets: Ints


def read_ends(table: Table, chosen: Choices) -> Ends:
    limits.check(len(table), limits.EDGES, "edges", table.origin)
    sides = [table.text(chosen.source or ""), table.text(chosen.target or "")]
    for side, cells in zip(("source", "target"), sides, strict=True):
        if (empty := blank(cells)).any():
            raise table.error(empty, f"the edge has no {side}.")
    cells = pa.concat_arrays(sides)
    if sum(matches(side[:1], r"^-?\d+[.,]0$").sum() for side in sides) == 1:  # one column was saved as floats
        whole = without_point(cells)
        cells = whole if matches(whole, r"^-?\d+$").all() else cells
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
    direction_column, _, mutual, backward = directions(table, chosen.source or "", chosen.target or "")
    if backward.any():
        sources, targets = np.where(backward, [targets, sources], [sources, targets])
    if chosen.directed:
        both_ways = keep & (table.symmetric | (mutual & (table.given.directed or not mutual.all())))
        shared = bool(chosen.weight) and not table.symmetric
        if both_ways.any():
            sharing = ", which share its weight" if shared else ""
            notes.append(f"Made two arcs of each of {counted(int(both_ways.sum()), 'undirected edge')}{sharing}.")
        weights = np.where(both_ways & shared, weights / 2, weights)  # reciprocal arcs add up again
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
    used = (chosen.source, chosen.target, chosen.weight, direction_column)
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
    if words.plain(column) not in words.SURE_WEIGHT:
        notes.append(f"Took the weights from the column '{shorten(column)}'.")
    if (empty := blank(cells)).any():
        weights[empty] = 1
        notes.append(f"Gave the weight 1 to {counted(int(empty.sum()), 'edge')} without one.")
    if (bad := ~(weights >= 0)).any():
        cell = shorten(cells[int(bad.argmax())].as_py())
        cause = "is negative" if weights[bad.argmax()] < 0 else "is not a finite number"
        raise table.error(bad, f"the weight '{cell}' {cause}. Correct it, or choose no weight column.")
    return weights
