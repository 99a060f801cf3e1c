"""The graph that every method works on."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, SupportsIndex

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints, Sparse, row_of_entry
from beliefscope.core.errors import InputError

UNKNOWN = -1
"""The class index of a node without a class, and of a node without a prediction."""

_CACHED_FROM = {
    "undirected": {"adjacency", "directed", "weighted"},
    "nodes": {"ids", "adjacency"},
    "_rows": {"ids", "adjacency"},
}


@dataclass(frozen=True, eq=False, repr=False)
class Graph:
    """Nodes, edges and classes. A graph never changes: its methods return new graphs.

    Make one with `read`, `sample`, `from_networkx` or `from_arrays`.
    """

    adjacency: Sparse
    """Row to column, sorted, positive, with an empty diagonal. Symmetric unless `directed`."""
    classes: tuple[str, ...]
    truth: Ints
    """Each node's index into `classes`, or `UNKNOWN`."""
    known: Bools
    """The nodes that show their true class to the method. The others' truth is for scoring only."""
    ids: tuple[str, ...] | None = None
    """None numbers the nodes from 0. Read `nodes` instead."""
    directed: bool = False
    weighted: bool = False
    features: Sparse | None = None
    feature_names: tuple[str, ...] = ()
    names: tuple[str, ...] | None = None
    """What to print on each node, where that is not its id."""
    positions: Floats | None = None
    """x and y (downwards) for each node."""
    colours: Mapping[str, str] = field(default_factory=dict)
    """A "#RRGGBB" for each class whose colour someone has chosen."""
    title: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """A sample's own `method` and option values. Each applies unless the caller gives another."""

    def __len__(self) -> int:
        return int(self.adjacency.shape[0])

    def __repr__(self) -> str:
        return (
            f"<Graph: {len(self)} nodes, {self.edge_count} edges, "
            f"{len(self.classes)} classes, {int(self.known.sum())} known>"
        )

    def _repr_html_(self) -> str:
        from beliefscope.core.display import graph_html

        return graph_html(self)

    @cached_property
    def nodes(self) -> tuple[str, ...]:
        """The node ids, in the order of every array's rows."""
        return self.ids if self.ids is not None else tuple(map(str, range(len(self))))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {node: row for row, node in enumerate(self.nodes)}

    def row(self, node: object) -> int:
        """The row of the node with this id."""
        try:
            return self._rows[str(node)]
        except KeyError:
            raise InputError(f"The graph has no node '{node}'.") from None

    def column(self, name: object) -> int:
        """The column of the class with this name."""
        if str(name) not in self.classes:
            raise InputError(f"The graph has no class '{name}'. Its classes: {', '.join(self.classes)}.")
        return self.classes.index(str(name))

    def name(self, row: SupportsIndex) -> str:
        """What to call a node on screen."""
        return (self.names or self.nodes)[row]

    @cached_property
    def labels(self) -> Ints:
        """The classes that a method may see: `UNKNOWN` wherever the node is not known."""
        return np.where(self.known, self.truth, UNKNOWN)

    @cached_property
    def undirected(self) -> Sparse:
        """The symmetric view. Reciprocal arcs add their weights, if the graph has weights."""
        if not self.directed:
            return self.adjacency
        both: Sparse = (self.adjacency + self.adjacency.T).tocsr()
        both.sort_indices()
        if not self.weighted:
            both.data[:] = 1.0
        return both

    @property
    def edge_count(self) -> int:
        """The number of distinct pairs of nodes that are joined."""
        return int(self.undirected.nnz) // 2

    def edges(self) -> tuple[Ints, Ints, Floats]:
        """Sources, targets and weights: every arc, or each undirected edge once."""
        sources, targets = row_of_entry(self.adjacency), self.adjacency.indices
        keep = slice(None) if self.directed else sources < targets
        return sources[keep], targets[keep], self.adjacency.data[keep]

    def replace(self, **changes: Any) -> Graph:
        """A copy with some fields changed."""
        graph = dataclasses.replace(self, **changes)
        for name, fields in _CACHED_FROM.items():
            if name in self.__dict__ and not fields & changes.keys():
                graph.__dict__[name] = self.__dict__[name]
        return graph

    def with_known(self, fraction: float, seed: int = 0) -> Graph:
        """Keep a share of each class known, at least one node of each, and hide the rest for scoring.

        With one seed, a larger share keeps all that a smaller one does.
        """
        if not 0 <= fraction <= 1:
            raise InputError(f"The share of known nodes must be between 0 and 1, not {fraction}.")
        if seed < 0:
            raise InputError(f"The seed must be 0 or more, not {seed}.")
        shuffled = np.random.default_rng(seed).permutation(len(self))
        known = np.zeros(len(self), dtype=bool)
        for column in range(len(self.classes)):
            members = shuffled[self.truth[shuffled] == column]
            known[members[: max(int(fraction * len(members) + 0.5), int(fraction > 0))]] = True
        return self.replace(known=known)

    def with_classes(self, classes: Mapping[str, str | None]) -> Graph:
        """Make each given node known to be of the given class, or clear its class with None.

        A class that the graph lacks is added, and the classes are then in natural order.
        """
        graph = self.with_class_names([str(name) for name in classes.values() if name is not None])
        truth, known = graph.truth.copy(), graph.known.copy()
        for node, name in classes.items():
            truth[self.row(node)] = UNKNOWN if name is None else graph.column(name)
            known[self.row(node)] = name is not None
        return graph.replace(truth=truth, known=known)

    def with_class_names(self, names: Sequence[str]) -> Graph:
        """Add those of these classes that the graph lacks."""
        if set(names) <= set(self.classes):
            return self
        from beliefscope.core.ordering import natural_order

        every = list(dict.fromkeys([*self.classes, *names]))
        order = natural_order(every)
        truth = np.append(np.argsort(order), UNKNOWN)[self.truth]
        return self.replace(classes=tuple(every[index] for index in order), truth=truth)
