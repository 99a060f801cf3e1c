"""What a rule sees: one node and its neighbours, as they stand when its turn comes.

Vectors are numpy arrays by class. Each is the rule's own copy, so `*=` on one changes nothing else.
"""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from beliefscope.core import randomness
from beliefscope.core.arrays import Floats
from beliefscope.core.predictions import decide
from beliefscope.core.state import Moment, State

if TYPE_CHECKING:
    from beliefscope.core.method import Method


class _Seen:
    """What a node and a neighbour both have."""

    row: int
    _method: Method
    _state: State

    @property
    def name(self) -> str:
        return self._method.graph.name(self.row)

    @property
    def belief(self) -> Floats:
        belief: Floats = self._state["beliefs"][self.row].copy()
        return belief

    @property
    def label(self) -> int:
        """A class index, or -1 if it has none yet."""
        labels = self._state.get("labels")
        return int(decide(self.belief) if labels is None else labels[self.row])

    @property
    def vote(self) -> Floats:
        """The label as a vector: 1 for its class. It is all 0 without a label."""
        vote: Floats = self._method.votes[self.label].copy()
        return vote

    @property
    def prior(self) -> Floats:
        prior: Floats = self._method.prior[self.row].copy()
        return prior

    def __getattr__(self, name: str) -> Any:
        """`known`, `features`, and whatever else the method keeps for each node."""
        if name.startswith("_"):
            raise AttributeError(name)
        kept = self._state.get(f"{name}s")
        value = (self._method.node_table(name, np.array([self.row]))[0] if kept is None else kept[self.row]).copy()
        return value if value.ndim else value.item()

    def __repr__(self) -> str:
        return f"<node {self.name}>"


class Node(_Seen):
    """The node that is updating. Its own `belief` and `label` are those from before this update."""

    def __init__(self, method: Method, moment: Moment, row: int) -> None:
        self.row, self.iteration, self.phase = row, moment.iteration, moment.phase
        self._method, self._moment, self._state = method, moment, moment.before
        first, end = method.reads.indptr[row : row + 2].tolist()
        self.entries = slice(first, end)
        rows, rank = method.reads.indices[first:end], moment.rank
        self._fresh = [False] * len(rows) if rank is None else (rank[rows] < rank[row]).tolist()
        edges = zip(rows.tolist(), method.reads.data[first:end].tolist(), self._fresh, strict=True)
        self.neighbours = [
            Neighbour(self, place, other, weight, moment.after if fresh else moment.before)
            for place, (other, weight, fresh) in enumerate(edges)
        ]

    @property
    def classes(self) -> tuple[str, ...]:
        """The names of a vector's places."""
        return self._method.graph.classes

    @cached_property
    def random(self) -> np.random.Generator:
        """It gives the same draws whenever this update is replayed."""
        return randomness.generator(self._method.random_states(self.iteration)[self.row])

    @cached_property
    def _messages(self) -> Floats:
        method, moment = self._method, self._moment
        if method.message is None or method.form is None:
            raise LookupError("no neighbour sends a message. Give a second function, message(node, to), as well")
        heard = method.form.slots.heard(self.entries)
        fresh = np.array(self._fresh, dtype=bool)[:, None]
        return method.form.shares(np.where(fresh, moment.after["messages"][heard], moment.before["messages"][heard]))

    @cached_property
    def _psi(self) -> Floats:
        return self._method.network.psi_of(self.entries)

    @cached_property
    def _w(self) -> Floats:
        return self._method.network.w_of(self.entries)


class Neighbour(_Seen):
    """A neighbour, and the edge to it."""

    def __init__(self, node: Node, place: int, row: int, weight: float, state: State) -> None:
        self._node, self.place, self._method, self._state = node, place, node._method, state
        self.row, self.weight = row, weight

    @property
    def psi(self) -> Floats:
        """The edge's potential, to the power of its weight. Its rows are the classes of the node that is updating."""
        psi: Floats = self._node._psi[self.place].copy()
        return psi

    @property
    def w(self) -> Floats:
        """The logarithm of `psi`, but always finite."""
        w: Floats = self._node._w[self.place].copy()
        return w

    @property
    def message(self) -> Floats:
        """The last that it sent to the node that is updating."""
        message: Floats = self._node._messages[self.place].copy()
        return message

    def __getattr__(self, name: str) -> Any:
        table = None if name.startswith("_") else self._method.edge_tables.get(name)
        return super().__getattr__(name) if table is None else float(table[self._node.entries.start + self.place])


def update(method: Method, moment: Moment, row: int) -> None:
    """One step: run the rule for one node, and put what it keeps and sends into `moment.after`."""
    node = Node(method, moment, row)
    if method.needs_neighbours and not node.neighbours:
        return
    for key, value in method.keep(node, method.rule(node)).items():
        moment.after[key][row] = value
    if method.message is not None and method.form is not None:
        recipients = [to for to in node.neighbours if not method.graph.known[to.row]]
        if recipients:
            shares = np.array([method.message(node, to) for to in recipients])
            slots = method.form.slots.sent[[node.entries.start + to.place for to in recipients]]
            sent = method.form.message(shares / shares.sum(axis=1, keepdims=True))
            moment.after["messages"][slots] = method.damped_messages(sent, moment, slots)
    node.neighbours.clear()  # they refer back to it, and the collector would be slow to free millions of such loops
