"""Which table holds the edges, and which ones describe the nodes."""

from collections.abc import Callable

import pyarrow.compute as pc

from beliefscope.core.errors import InputError
from beliefscope.formats import words
from beliefscope.formats.cells import is_distinct, places_in
from beliefscope.formats.choices import Choices
from beliefscope.formats.headers import leading, named, named_role
from beliefscope.formats.matrices import read_matrix
from beliefscope.formats.neighbours import nominations
from beliefscope.formats.table import Table, Tables, listed


def split_roles(found: Tables, choices: Choices, notes: list[str]) -> tuple[Table, list[Table]]:
    """The edge table and the node tables. Loose ones still have their first row."""
    tables = [each for table in found.tables for each in _with_matrix_read(table, choices, notes)]
    roles = {table: table.role or _role(table, choices) for table in tables}
    if any(role == "edges" and len(table) for table, role in roles.items()):
        roles = {table: role for table, role in roles.items() if role != "edges" or len(table)}
    if choices.edge_table:
        edges = _chosen(tables, found.names, choices.edge_table)
    else:
        edges = _edge_table([t for t in roles if roles[t] == "edges"], [t for t in roles if not roles[t]], tables)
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
    return sum(one.origin[: end + 1] == other.origin[: end + 1] for end in range(len(one.origin) + 1))


def _role(table: Table, choices: Choices) -> str | None:
    first = set(map(words.plain, table.row(0)))
    if choices.source and choices.target and {words.plain(choices.source), words.plain(choices.target)} <= first:
        return "edges"
    return named_role(table)


def _with_matrix_read(table: Table, choices: Choices, notes: list[str]) -> list[Table]:
    """A loose table that is a matrix gives an edge table and a node table, unless another shape is chosen for it."""
    is_meant = choices.edge_table in (None, table.origin, table.origin.rpartition("/")[2])
    if table.role or (is_meant and choices.shape not in (None, "matrix")):
        return [table]
    found = read_matrix(table, is_meant and choices.shape == "matrix", notes)
    return [each.replace(optional=table.optional) for each in found or [table]]


def _chosen(tables: list[Table], names: tuple[str, ...], name: str) -> Table:
    for table in tables:
        if table.role != "nodes" and name in (table.origin, table.origin.rpartition("/")[2]):
            return table
    raise InputError(f"There is no table '{name}' to take the edges from. The tables: {listed(names, 20)}.")


def _edge_table(declared: list[Table], loose: list[Table], found: list[Table]) -> Table:
    if len(declared) > 1:
        raise _which(declared, "There is more than one set of edges: {}.")
    if declared:
        return declared[0]
    candidates = [table for table in loose if len(table.columns) > 1]
    surveys = [table for table in found if not table.role and _is_survey(table)]
    if surveys and not any(_links_up(table) or _repeats_first_column(table) for table in candidates):
        candidates = surveys
    candidates = candidates or [table for table in found if _links_its_ids(table)]
    if not candidates:
        table = (loose or found)[0]
        if loose:
            between = "with a comma, semicolon, tab or space between them"
            raise table.error(0, f"there is only one column, but an edge needs two nodes, {between}.")
        raise InputError(f"{table.origin} lists nodes, but no edges. Add a table with the columns source and target.")
    tests: tuple[Callable[[Table], bool], ...] = (
        lambda table: _is_called(table, words.EDGE_FILE) and not _is_called(table, words.NODE_FILE),
        _repeats_first_column,
        lambda table: any(_is_covered(table, other) for other in candidates if other is not table),
        lambda table: not _is_called(table, words.NODE_FILE),
        lambda table: all(_has_ids_of(table, other) for other in candidates if other is not table),
    )
    for test in tests:
        if len(left := [table for table in candidates if len(candidates) == 1 or test(table)]) == 1:
            return left[0]
    raise _which(candidates, "Any of {} could hold the edges.")


def _is_called(table: Table, names: tuple[str, ...]) -> bool:
    return words.mentions(table.origin.rpartition("/")[2], names)


def _which(tables: list[Table], text: str) -> InputError:
    names = sorted({table.origin for table in tables})
    return tables[0].ask(text.format(listed(names)), {name: {"edge_table": name} for name in names[:12]})


def _repeats_first_column(table: Table) -> bool:
    """A node table lists each node once, though perhaps with a row entered twice."""
    first, second = (table.text(name) for name in list(table.columns)[:2])
    pairs = pc.unique(pc.binary_join_element_wise(first, second, "\n"))
    return not is_distinct(first) and len(pairs) > len(pc.unique(first))


def _links_its_ids(table: Table) -> bool:
    """Whether a table with a header such as id,parent or node,neighbour is the edges after all."""
    if table.role or len(table.columns) < 2 or words.mentions(table.row(0)[1], (*words.CLASS, *words.NAME)):
        return False
    return _repeats_first_column(table) or _links_up(table)


def _links_up(table: Table) -> bool:
    """Whether the second column often names a node of the first."""
    first, second = (table.text(name) for name in list(table.columns)[:2])
    return bool((places_in(second[1:1000], first) >= 0).sum() >= max(1, min(len(table) - 1, 999) / 3))


def _is_survey(table: Table) -> bool:
    """Whether a table that starts like a node table has columns that name its other rows."""
    is_headed = named_role(table) == "nodes" and len(table) > 1
    return is_headed and bool(nominations(named(table.take(slice(1000)), True, "nodes"), Choices())[1])


def _is_covered(table: Table, other: Table) -> bool:
    """Whether the other table lists every node of this one, and not many more, were this one the edges."""
    ends = leading(table.take(slice(1, None)), 2)
    return len(table) > 2 and len(other) < 2 * len(ends) and bool((places_in(ends, leading(other, 1)) >= 0).all())


def _has_ids_of(table: Table, other: Table) -> bool:
    """Whether the other table is shorter, and names only nodes of this one."""
    return len(other) < len(table) and bool((places_in(leading(other, 1)[1:], leading(table, 2)) >= 0).all())
