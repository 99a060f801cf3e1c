"""Which table holds the edges, and which ones describe the nodes."""

from itertools import takewhile

import numpy as np
import pyarrow.compute as pc

from beliefscope.core.errors import InputError
from beliefscope.formats import words
from beliefscope.formats.cells import is_distinct, places_in
from beliefscope.formats.choices import Choices
from beliefscope.formats.headers import leading, named_role
from beliefscope.formats.table import Table, Tables, listed


def split_roles(found: Tables, choices: Choices, notes: list[str]) -> tuple[Table, list[Table]]:
    """The edge table and the node tables. Loose ones still have their first row."""
    roles = {table: table.role or _role(table, choices) for table in found.tables}
    if any(role == "edges" and len(table) for table, role in roles.items()):
        roles = {table: role for table, role in roles.items() if role != "edges" or len(table)}
    if choices.edge_table:
        edges = _chosen(found, choices.edge_table)
    else:
        edges = _edge_table([t for t in roles if roles[t] == "edges"], [t for t in roles if not roles[t]], found)
    rivals = [table for table in roles if roles[table] == "edges" and table is not edges]
    others = [table for table in roles if table is not edges and table not in rivals]
    has_named_nodes = any(roles[table] == "nodes" and not table.role for table in others)
    spare = rivals + [
        table
        for table in others
        if (table.optional and not roles[table] and has_named_nodes)
        or any(_likeness(table, rival) > _likeness(table, edges) for rival in rivals)
    ]
    if spare:
        notes.append(f"Left out {listed(dict.fromkeys(table.origin for table in spare))}.")
    nodes = [table for table in others if table not in spare]
    return edges, sorted(nodes, key=lambda table: (table.origin != edges.origin, not table.role, -len(table)))


def _likeness(one: Table, other: Table) -> int:
    """How far two origins agree: the files of one graph start alike."""
    pairs = zip(one.origin + "\0", other.origin + "\0", strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _role(table: Table, choices: Choices) -> str | None:
    first = set(map(words.plain, table.row(0)))
    if choices.source and choices.target and {words.plain(choices.source), words.plain(choices.target)} <= first:
        return "edges"
    return named_role(table)


def _chosen(found: Tables, name: str) -> Table:
    for table in found.tables:
        if table.role != "nodes" and name in (table.origin, table.origin.rpartition("/")[2]):
            return table
    raise InputError(f"There is no table '{name}' to take the edges from. The tables: {listed(found.names, 20)}.")


def _edge_table(declared: list[Table], loose: list[Table], found: Tables) -> Table:
    if len(declared) > 1:
        raise InputError(
            f"There is more than one set of edges: {listed(sorted(table.origin for table in declared))}. "
            "Give one of them, or choose the edge table."
        )
    if declared:
        return declared[0]
    candidates = [table for table in loose if len(table.columns) > 1]
    candidates = candidates or [table for table in found.tables if _links_its_ids(table)]
    if not candidates:
        table = (loose or found.tables)[0]
        if loose:
            raise table.error(
                0,
                "there is only one column, but an edge needs two nodes, "
                "with a comma, semicolon, tab or space between them.",
            )
        raise InputError(f"{table.origin} lists nodes, but no edges. Add a table with the columns source and target.")
    for test in (_repeats_first_column, lambda table: _is_covered(table, candidates), _has_edge_name):
        candidates_left = [table for table in candidates if test(table)] if len(candidates) > 1 else candidates
        if len(candidates_left) == 1:
            return candidates_left[0]
    unlike_nodes = [t for t in candidates if not words.mentions(t.origin.rpartition("/")[2], words.NODE_FILE)]
    if len(unlike_nodes) == 1:
        return unlike_nodes[0]
    raise InputError(
        f"Any of {listed(sorted(table.origin for table in candidates))} could hold the edges. "
        "Put the header source,target on the one that does, or choose the edge table."
    )


def _repeats_first_column(table: Table) -> bool:
    """A node table lists each node once, though perhaps with a row entered twice."""
    first, second = (table.text(name) for name in list(table.columns)[:2])
    pairs = pc.unique(pc.binary_join_element_wise(first, second, "\n"))
    return not is_distinct(first) and len(pairs) > len(pc.unique(first))


def _links_its_ids(table: Table) -> bool:
    """Whether a table with a header such as id,parent or node,neighbour is the edges after all."""
    if table.role or len(table.columns) < 2 or words.mentions(table.row(0)[1], (*words.CLASS, *words.NAME)):
        return False
    first, second = (table.text(name)[1:] for name in list(table.columns)[:2])
    return _repeats_first_column(table) or bool(len(first) and (places_in(second, first) >= 0).mean() >= 0.5)


def _is_covered(table: Table, tables: list[Table]) -> bool:
    """Whether another table lists every node of this one, were this one the edges."""
    ends = leading(table.take(slice(1, None)), 2)
    return any(np.all(places_in(ends, leading(other, 1)) >= 0) for other in tables if other is not table)


def _has_edge_name(table: Table) -> bool:
    return words.mentions(table.origin.rpartition("/")[2], words.EDGE_FILE)
