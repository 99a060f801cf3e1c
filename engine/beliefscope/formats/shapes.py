"""Tables that are not one edge a row. Each shape is turned into an edge table and a node table."""

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from beliefscope.core.arrays import Floats
from beliefscope.formats import words
from beliefscope.formats.cells import FALSE, NO_NUMBER, TRUE, among, blank, encode, is_distinct, numbers
from beliefscope.formats.choices import SHAPES, Choices
from beliefscope.formats.edge_columns import end_columns, guess_edge_columns
from beliefscope.formats.headers import refuse_overflow
from beliefscope.formats.matrices import matrix_tables
from beliefscope.formats.neighbours import as_neighbours, lists_neighbours
from beliefscope.formats.table import Table, listed


class Shaped(NamedTuple):
    edges: Table
    nodes: list[Table]
    chosen: Choices
    """The shape, and the ends and weight among the columns of the table as it was given."""


def reshape(table: Table, choices: Choices, notes: list[str]) -> Shaped:
    """The table's shape is guessed unless it is chosen. Where a guess could lose ties, the user is asked."""
    shape = choices.shape
    if shape == "neighbours" or (not shape and lists_neighbours(table, choices)):
        return Shaped(*as_neighbours(table, choices, notes))
    refuse_overflow(table)
    ends = end_columns(table, choices)
    found = None
    if shape in (None, "mixed"):
        found = _with_node_rows(table, *ends) or _with_class_columns(table, *ends)
    if shape in (None, "pairs") and not found:
        found = _pairs(table, choices, *ends)
    if found:
        notes.append(f"Read {table.origin} as {SHAPES[found.chosen.shape or '']}.")
    elif shape not in (None, "edges"):
        raise table.error(0, f"this table cannot be read as {SHAPES[shape]}.")
    elif not shape and not choices.source:
        _doubt_it_is_a_graph(table, *ends)
    return found or Shaped(table, [], Choices(shape="edges"))


def _with_node_rows(table: Table, source: str, target: str) -> Shaped | None:
    """The rows without either end describe nodes, as in Neo4j's export."""
    if not words.first_named(table.columns, (*words.ID, *words.NAME)):
        return None
    is_node = among(table.text(source), NO_NUMBER) & among(table.text(target), NO_NUMBER)
    if is_node.all() or not is_node.any():
        return None
    nodes, edges = (table.take(np.flatnonzero(rows)).without_empty_columns() for rows in (is_node, ~is_node))
    return Shaped(edges, [nodes.replace(role="nodes")], Choices(shape="mixed"))


def _with_class_columns(table: Table, source: str, target: str) -> Shaped | None:
    """Each edge repeats the classes of its two nodes, in columns such as source_class and target_class."""
    named = [name for name in table.columns if name not in (source, target) and words.mentions(name, words.GROUPING)]
    pair = words.named_ends(named) or words.paired_ends(named)
    if not pair:
        return None
    ids, classes = (pa.concat_arrays([table.text(name) for name in both]) for both in ((source, target), pair))
    firsts = np.unique(encode(pc.binary_join_element_wise(ids, classes, "\n"))[0], return_index=True)[1]
    nodes = Table(table.origin, {"id": ids, "class": classes}, np.tile(table.places, 2), role="nodes").take(firsts)
    edges = table.replace(columns={name: cells for name, cells in table.columns.items() if name not in pair})
    agree = is_distinct(nodes.text("id").filter(~blank(nodes.text("class"))))
    return Shaped(edges, [nodes], Choices(shape="mixed")) if agree else None


def _pairs(table: Table, choices: Choices, source: str, target: str) -> Shaped | None:
    """A row for every pair, tied or not. It is a matrix written out, and is read as one."""
    others = [name for name in table.columns if name not in (source, target) and table.holds_text(name)]
    weight = guess_edge_columns(table, choices).weight
    if choices.weight or words.mentions(weight or "", words.SURE_WEIGHT):
        others = [weight or ""]
    else:
        others = [name for name in others if not words.mentions(name, (*words.NOT_WEIGHT, "unnamed"))]
    ties = {name: values for name in others if (values := _strengths(table, name, choices)) is not None}
    ties = {name: values for name, values in ties.items() if not values.all() or len(ties) == 1}
    if not ties or (not choices.shape and (choices.weight == "" or all(values.all() for values in ties.values()))):
        return None
    codes, ids = encode(pa.concat_arrays([table.text(source), table.text(target)]))
    rows, columns = codes.reshape(2, -1)
    listing = coo_array((np.ones(len(table)), (rows, columns)), shape=(len(ids), len(ids))).tocsr()
    if not choices.shape:
        sizes = np.bincount(connected_components(listing, directed=False)[1])
        sides = len(np.unique(rows)), len(np.unique(columns))
        joined = (listing + listing.T).nnz - np.count_nonzero(listing.diagonal())
        is_full = sizes.max() > 3 and joined >= 0.9 * (sizes * (sizes - 1)).sum()
        is_full |= min(sides) > 1 and listing.nnz == sides[0] * sides[1]
        if blank(ids).any() or not (is_full or (not weight and words.mentions(" ".join(ties), words.TIE))):
            return None
        if len(ties) > 1:
            answers = {f"Ties in '{name}'": {"shape": "pairs", "weight": name} for name in list(ties)[:6]}
            raise table.ask(
                f"{table.origin} lists pairs of nodes, tied or not, in the columns {listed(ties)}. Which are edges?",
                {"Ties in any of them": {"shape": "pairs"}, **answers, "Every row": {"shape": "edges"}},
            )
    only = next(iter(ties)) if len(ties) == 1 else ""
    weights = ties[only] if only else np.sign(sum(ties.values()))
    matrix = coo_array((weights, (rows, columns)), shape=listing.shape).tocsr()
    is_listed_once = listing.multiply(listing.T).nnz == np.count_nonzero(listing.diagonal())
    edges, nodes = matrix_tables(table.origin, matrix + matrix.T if is_listed_once else matrix, ids)
    return Shaped(edges, [nodes], Choices(shape="pairs", source=source, target=target, weight=only))


def _strengths(table: Table, column: str, choices: Choices) -> Floats | None:
    """A column of numbers or of yes and no, in which a gap is no tie. None if it holds anything else."""
    codes, cells = encode(table.text(column))
    values = np.select(
        [among(cells, (*NO_NUMBER, *FALSE)), among(cells, TRUE)], [0, 1], numbers(cells, choices.decimal)
    )
    return values[codes] if (values >= 0).all() else None


def _doubt_it_is_a_graph(table: Table, source: str, target: str) -> None:
    """Marks, measurements and lists of people have two columns too, but their rows do not link up."""
    if table.headed and (words.named_ends([source, target]) or words.mentions(target, (*words.ID, *words.PARTY))):
        return
    top = table.take(slice(1000))
    first = next((name for name in table.columns if not re.fullmatch("column 1|Unnamed: 0", name)), source)
    first = first if table.headed else source
    names, partners = top.text(first), numbers(top.text(target))
    has_numbers = not np.isnan(partners).all()
    may_describe = (has_numbers or first == source) if table.headed else has_numbers and np.isnan(numbers(names)).all()
    is_apart = may_describe and is_distinct(names) and not pc.any(pc.is_in(top.text(target), names)).as_py()
    if len(table) > 2 and (is_apart or ((partners % 1 > 0).mean() > 0.5 and len(table.columns) > 2)):
        raise table.ask(
            f"{table.origin} lists nodes, but no edges: the column '{target}' seems to describe its rows, not to "
            "link them. Add a table with the columns source and target.",
            {f"Join '{source}' to '{target}' all the same": {"shape": "edges"}},
        )
