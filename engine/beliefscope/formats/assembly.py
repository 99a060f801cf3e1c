"""The one place where tables become a Graph."""

import dataclasses

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from beliefscope.core.arrays import Ints
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.ordering import natural_order
from beliefscope.formats import limits
from beliefscope.formats.cells import Text, blank, encode, is_distinct
from beliefscope.formats.choices import Choices
from beliefscope.formats.classes import read_classes
from beliefscope.formats.edge_columns import guess_edge_columns
from beliefscope.formats.edges import Ends, build_adjacency, read_ends
from beliefscope.formats.features import copies_class, guess_features, read_features
from beliefscope.formats.headers import as_edges, as_nodes
from beliefscope.formats.node_columns import guess_label, guess_name, open_columns, read_positions
from beliefscope.formats.nodes import find_ids, join_nodes, padded
from beliefscope.formats.reading import Reading, about_classes, about_ids, headline
from beliefscope.formats.roles import split_roles
from beliefscope.formats.row_numbers import ROW_NUMBERS, by_row_number
from beliefscope.formats.shapes import reshape
from beliefscope.formats.table import Table, Tables, counted, listed, preview


def assemble(tables: Tables, choices: Choices | None = None) -> Reading:
    """Guess whatever the choices leave open, and make the graph."""
    choices = choices or Choices()
    notes = list(tables.notes)
    given, node_tables = split_roles(tables, choices, notes)
    edges, shaped = given, Choices(shape=given.given.shape or "edges")
    if not given.role:
        given = as_edges(given, choices.edge_header, node_tables, notes)
        edges, own_nodes, shaped = reshape(given, choices, notes)
        node_tables = own_nodes + node_tables
    made_anew = dataclasses.replace(choices, source=None, target=None, weight=None)
    chosen = guess_edge_columns(edges, made_anew if shaped.source else choices)
    ends = read_ends(edges, chosen)
    loose = [place for place, table in enumerate(node_tables) if not table.role]
    listed_ids = [table.text(table.given.id) for table in node_tables if table.given.id]
    for place in loose:
        table, header = node_tables[place], choices.node_header if place == loose[0] else None
        numbered = by_row_number(table, header, choices.id, pa.concat_arrays([*listed_ids, ends.ids]), notes)
        node_tables[place] = as_nodes(table, header, ends.ids, notes) if numbered is None else numbered
    listing, key = join_nodes(node_tables, choices.id, ends.ids, notes)
    if not len(listing) and not len(edges):
        raise InputError(f"{edges.origin} has no nodes and no edges.")

    if choices.label and not node_tables:
        raise InputError(f"{edges.origin} has only edges. Add the node table that has '{choices.label}'.")

    id_column = _id_column(listing, key, choices.id)
    nodes, ends = _in_natural_order(listing, key, id_column, ends, notes)
    chosen = _with_node_columns(nodes, key, dataclasses.replace(chosen, id=id_column))
    classes = read_classes(nodes, chosen.label or "", choices.na_is_class, notes)
    feature_columns = _without_leaks(nodes, chosen, key, classes.truth, notes)
    features, feature_names = read_features(nodes, feature_columns, choices.decimal, notes)
    used = {key, id_column, chosen.label, chosen.name, *(chosen.features or ())}
    unused = [column for column in open_columns(nodes) if column not in used and nodes.holds_text(column)]
    if unused:
        notes.append(f"Node columns not used: {listed(unused)}.")
    graph = Graph(
        adjacency=build_adjacency(edges, chosen, ends, notes),
        classes=classes.names,
        truth=classes.truth,
        known=classes.known,
        ids=tuple(ends.ids.to_pylist()),
        directed=bool(chosen.directed),
        weighted=bool(chosen.weight),
        features=features,
        feature_names=feature_names,
        names=_names(nodes, chosen.name, ends.ids),
        positions=read_positions(nodes, choices.decimal, notes),
        title=tables.title,
    )
    chosen = dataclasses.replace(
        shaped.over(chosen),
        features=tuple(feature_columns),
        na_is_class=classes.na_is_class,
        edge_table=edges.origin,
        edge_header=given.headed,
        node_header=node_tables[loose[0]].headed if loose else True,
    )
    sources = dict.fromkeys(table.origin for table in (edges, *node_tables) if len(table) or table is edges)
    report = (headline(graph, list(sources)), *notes, *about_ids(ends.ids), *about_classes(graph, chosen.label))
    columns = tuple(listing.columns) if node_tables else ()
    node_preview = preview(listing) if node_tables else {}
    return Reading(graph, chosen, columns, tuple(given.columns), node_preview, preview(given), report)


def _id_column(listing: Table, key: str, wanted: str | None) -> str:
    """Where a format fixes how edges refer to nodes, another column can still supply the graph's ids."""
    column = listing.find(wanted) if wanted and wanted not in ROW_NUMBERS else listing.given.id or key
    if column != key:
        cells = listing.text(column)
        codes, _ = encode(cells)
        bad = blank(cells) | (codes != np.arange(len(codes)))
        if bad.any():
            raise listing.error(bad, f"the column '{column}' is empty or repeats here, so it cannot be the id.")
    return column


def _in_natural_order(listing: Table, key: str, id_column: str, ends: Ends, notes: list[str]) -> tuple[Table, Ends]:
    """A row for every node, listed or not, and the edges in terms of those rows."""
    rows = find_ids(ends.ids, listing.text(key))
    unlisted = rows < 0
    extra = ends.ids.filter(unlisted)
    if len(listing) and len(extra):
        examples = listed(extra.to_pylist(), 3)
        notes.append(f"Kept {counted(len(extra), 'node')} that only the edges name: {examples}.")
    if (alone := len(listing) - len(ends.ids) + len(extra)) and len(ends.ids):
        notes.append(f"Kept {counted(alone, 'node')} that no edge names.")
    limits.check(len(listing) + len(extra), limits.NODES, "nodes", listing.origin)
    rows[unlisted] = len(listing) + np.arange(len(extra))
    nodes = padded(listing, id_column, extra)
    if id_column != key and not is_distinct(nodes.text(id_column)):
        raise InputError(f"{listing.origin}: the column '{id_column}' repeats an id that only the edges name.")
    order = natural_order(nodes.text(id_column).to_pylist())
    place = np.empty(len(order), dtype=np.int32)
    place[order] = np.arange(len(order))
    nodes, rows = nodes.take(order), place[rows]
    return nodes, Ends(nodes.text(id_column), rows[ends.sources], rows[ends.targets])


def _with_node_columns(table: Table, key: str, choices: Choices) -> Choices:
    """The choices, with the class, name and feature columns settled."""
    label, name = (None if column is None else table.find(column) for column in (choices.label, choices.name))
    features = None if choices.features is None else [table.find(column) for column in choices.features if column]
    if label in table.blocks or name in table.blocks:
        raise InputError(f"{table.origin}: a column of feature vectors can be neither the class nor the name.")
    columns = open_columns(table, key, choices.id or "")
    if label is None:
        label = table.given.label or guess_label(table, [c for c in columns if c not in (name, *(features or ()))])
    if name is None:
        name = guess_name(table, [column for column in columns if column != label])
    if features is None:
        features = guess_features(table, [column for column in columns if column not in (label, name)])
    return dataclasses.replace(choices, label=label, name=name, features=tuple(dict.fromkeys(features)))


def _without_leaks(nodes: Table, chosen: Choices, key: str, truth: Ints, notes: list[str]) -> list[str]:
    """The feature columns, less any that would give the class away."""
    columns = [column for column in chosen.features or () if column not in (key, chosen.id, chosen.label)]
    copies = [column for column in columns if chosen.label and copies_class(nodes, column, truth)]
    if copies:
        notes.append(f"Not used as features, as they repeat the class: {listed(copies)}.")
    return [column for column in columns if column not in copies]


def _names(nodes: Table, column: str | None, ids: Text) -> tuple[str, ...] | None:
    if not column:
        return None
    names = pc.if_else(pc.equal(nodes.text(column), ""), ids, nodes.text(column))
    return None if names.equals(ids) else tuple(names.to_pylist())
