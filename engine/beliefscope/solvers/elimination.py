"""True marginals by variable elimination: sum out one node at a time, then pass the totals back.

Summing out a node joins its remaining neighbours, and needs a table over it and them. So the cost depends on
how tangled the unknown nodes are (the treewidth), not on how many there are.
"""

import heapq
from collections import defaultdict
from functools import cache

import numpy as np

from beliefscope.core.arrays import Floats, Ints, row_of_entry
from beliefscope.core.blocks.logs import log_sum
from beliefscope.core.network import Network
from beliefscope.solvers.possible import impossible

MOST_NODES = 100_000
"""Unknown nodes that have an unknown neighbour."""
MOST_CELLS = 2**24
"""Numbers in all the tables together."""


class TooTangled(Exception):
    """The tables would pass a limit. The text says which."""


def log_marginals(network: Network, most_nodes: int = MOST_NODES, most_cells: int = MOST_CELLS) -> Floats:
    """The logarithm of each unknown node's marginal, up to a constant for each node."""
    graph, edges, count = network.graph, network.edges, len(network.psi)
    ones, others = row_of_entry(edges), edges.indices
    links = np.flatnonzero((ones < others) & ~graph.known[ones] & ~graph.known[others])
    ones, others = ones[links], others[links]
    logs = network.evidence.copy()
    if count == 1:
        return logs
    scopes = _scopes(ones, others, count, most_nodes, most_cells)

    tables = {node: np.zeros((count,) * len(scope)) for node, scope in scopes.items()}
    for one, other, log_psi in zip(ones.tolist(), others.tolist(), network.log_psi(links), strict=True):
        node = one if other in scopes[one] else other
        tables[node] += _widened(log_psi, (one, other), scopes[node])

    # Each table, with its own node summed out, joins the table of the next node of its scope to go.
    # Totals over the same nodes go as one, since a hub's table can be large and its leaves many.
    totals = {}
    waiting: dict[int, dict[tuple[int, ...], Floats]] = defaultdict(dict)
    for node, scope in scopes.items():
        for members, total in (((node,), logs[node]), *waiting.pop(node, {}).items()):
            tables[node] += _widened(total, members, scope)
        top = tables[node].max()
        if top == -np.inf:
            raise impossible(graph, node)
        tables[node] -= top
        if len(scope) > 1:
            totals[node] = log_sum(tables[node], 0)
            waiting[scope[1]][scope[1:]] = waiting[scope[1]].get(scope[1:], 0) + totals[node]

    @cache
    def marginal(members: tuple[int, ...]) -> Floats:
        rest = tuple(axis for axis, member in enumerate(scopes[members[0]]) if member not in members)
        return log_sum(tables[members[0]], rest)

    # Backwards, each table trades the total that it sent for the true marginal of those nodes.
    for node, scope in reversed(scopes.items()):
        if len(scope) > 1:
            tables[node] += marginal(scope[1:]) - np.where(totals[node] > -np.inf, totals[node], 0)
        logs[node] = log_sum(tables[node].reshape(count, -1), 1)
    return logs


def _widened(table: Floats, members: tuple[int, ...], scope: tuple[int, ...]) -> Floats:
    """A table over some of a scope's nodes, in the scope's order, ready to broadcast over all of them."""
    return table.reshape([len(table) if node in members else 1 for node in scope])


def _scopes(ones: Ints, others: Ints, count: int, most_nodes: int, most_cells: int) -> dict[int, tuple[int, ...]]:
    """Each node in the order of going, fewest neighbours first, and its table's nodes in that order too."""
    linked = np.count_nonzero(np.bincount(np.concatenate([ones, others])))
    if linked > most_nodes:
        raise TooTangled(f"{linked:,} unknown nodes have an unknown neighbour, and the limit is {most_nodes:,}")
    too_many = TooTangled(
        f"{linked:,} unknown nodes form so many loops that the tables would pass {most_cells:,} numbers"
    )
    # Each edge lies in the scope of the end that goes first, so this is the least that the tables can hold.
    if linked and np.log(linked) + (1 + len(ones) / linked) * np.log(count) > np.log(most_cells):
        raise too_many
    neighbours: dict[int, set[int]] = defaultdict(set)
    for one, other in zip(ones.tolist(), others.tolist(), strict=True):
        neighbours[one].add(other)
        neighbours[other].add(one)
    queue = sorted((len(around), node) for node, around in neighbours.items())
    gone: dict[int, set[int]] = {}
    cells = 0
    while queue:
        degree, node = heapq.heappop(queue)
        if node in gone or degree != len(neighbours[node]):
            continue
        cells += count ** (degree + 1)
        if cells > most_cells:
            raise too_many
        gone[node] = around = neighbours[node]
        for other in around:
            neighbours[other] |= around
            neighbours[other] -= {node, other}
            heapq.heappush(queue, (len(neighbours[other]), other))
    turn = {node: place for place, node in enumerate(gone)}
    return {node: (node, *sorted(around, key=turn.__getitem__)) for node, around in gone.items()}
