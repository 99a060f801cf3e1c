"""What changed between two runs, whose graphs, known nodes, methods and settings may all differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import SupportsInt

import numpy as np

from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.explanation import fixed
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.trace import Trace
from beliefscope.insight.words import counted, listed, opening


@dataclass(frozen=True)
class Difference:
    """The baseline's ending, in the rows and columns of the later run. `str` sums it up."""

    before: Trace
    after: Trace
    rows: Ints
    """Each node's row in the baseline, or -1 for a new node."""
    beliefs: Floats
    """The baseline's. A new node has its present belief."""
    compared: Bools
    """The nodes that are unknown in both runs."""
    flipped: Ints
    """Those of them whose prediction differs."""
    undecided: int
    """How many of the flipped nodes have no prediction in one of the runs."""
    removed: Ints
    """The two ends of each edge that only the baseline has, as its rows."""
    added: Ints
    """The two ends of each edge that only the later run has."""
    reweighted: int

    @property
    def changes(self) -> Floats:
        """Nodes x classes: the later belief less the baseline's."""
        return self.after.beliefs() - self.beliefs

    @property
    def edits(self) -> str:
        """What differs in what the two runs were given, in words."""
        old, new, both = self.before.graph, self.after.graph, self.rows >= 0
        was, now = (np.array([*graph.classes, ""])[graph.labels] for graph in (old, new))
        was, now = was[self.rows[both]], now[both]
        counts: dict[tuple[str, str], SupportsInt] = {
            ("node", "added"): np.count_nonzero(~both),
            ("node", "removed"): len(old) - np.count_nonzero(both),
            ("edge", "added"): len(self.added),
            ("edge", "removed"): len(self.removed),
            ("edge", "reweighted"): self.reweighted,
            ("node", "made known"): np.count_nonzero((was == "") & (now != "")),
            ("node", "made unknown"): np.count_nonzero((was != "") & (now == "")),
            ("known node", "put in another class"): np.count_nonzero((was != now) & (was != "") & (now != "")),
        }
        edits = [f"{counted(int(count), noun)} {how}" for (noun, how), count in counts.items() if count]
        if self.before.method.title != self.after.method.title:
            edits.append("another method")
        else:
            ours, theirs = self.after.settings, self.before.settings
            options = (o for o in self.after.method.options if not _same(ours[o.name], theirs[o.name]))
            edits += [f"{option.label.lower()} changed" for option in options]
        return f"Since the baseline: {listed(edits)}." if edits else ""

    def columns(self, column: int | None = None) -> Ints:
        """The class in which to state each node's change: the one given, the first of two, or the one it led with."""
        if column is None and self.beliefs.shape[1] > 2:
            return self.beliefs.argmax(axis=1)
        return np.full(len(self.beliefs), column or 0)

    def movers(self, column: int | None = None) -> Ints:
        """The compared nodes that flip or visibly move: flipped ones first, and then by the size of the change."""
        sizes = np.abs(self.changes[np.arange(len(self.rows)), self.columns(column)]).round(9)
        sizes[self.flipped] += 2
        rows = np.flatnonzero(self.compared & (sizes >= 0.005))
        return rows[np.argsort(-sizes[rows], kind="stable")]

    def sentence(self, column: int | None = None) -> str:
        graph, movers, count = self.after.graph, self.movers(column), len(self.flipped)
        if not self.compared.any():
            return "No node is unknown in both runs, so there is nothing to compare."
        if not len(movers):
            return "No belief moves by 0.005, and no node flips."
        row = movers[0]
        column = int(self.columns(column)[row])
        was, now = fixed(self.beliefs[row, column], 2), fixed(self.after.beliefs()[row, column], 2)
        flips = f"{counted(count, 'node')} flip{'s' * (count < 2)}"
        if self.undecided:
            flips += f", {'' if self.undecided == count else f'{self.undecided:,} of them '}to or from no prediction"
        return f"{opening(graph, row)} goes from {was} to {now} in P({graph.classes[column]}); {flips}."

    def __str__(self) -> str:
        return self.sentence()


def difference(before: Trace, after: Trace) -> Difference:
    """Compare two runs' endings. Nodes are matched by id, and classes by name.

    >>> import beliefscope as bs
    >>> graph = bs.sample("lecture")
    >>> print(difference(bs.run(graph), bs.run(graph.with_classes({"6": None}))))
    Node 4 goes from 0.51 to 0.41 in P(green); one node flips.
    """
    old, new = before.graph, after.graph
    rows, columns = places(new.nodes, old.nodes), places(new.classes, old.classes)
    gone = np.setdiff1d(np.arange(len(old.classes)), columns)
    if len(gone) == np.count_nonzero(columns < 0) == 1:  # a class was renamed
        columns[columns < 0] = gone
    both = rows >= 0
    beliefs = after.beliefs().copy()
    beliefs[both] = before.beliefs()[rows[both]][:, columns] * (columns >= 0)
    was, now = np.append(before.predicted(), UNKNOWN)[rows], after.predicted()
    now = np.where(now == UNKNOWN, UNKNOWN, np.where(columns < 0, len(old.classes), columns)[now])
    compared = ~new.known & np.append(~old.known, False)[rows]
    flipped = np.flatnonzero(compared & (was != now))
    undecided = int(np.count_nonzero(np.minimum(was, now)[flipped] == UNKNOWN))
    return Difference(before, after, rows, beliefs, compared, flipped, undecided, *_edges(old, new, rows))


def places(names: Sequence[str], among: Sequence[str]) -> Ints:
    """Where each name stands among the others, or -1."""
    place = {name: at for at, name in enumerate(among)}
    return np.array([place.get(name, -1) for name in names], dtype=np.int64)


def _edges(old: Graph, new: Graph, rows: Ints) -> tuple[Ints, Ints, int]:
    """The edges removed and added, and how many have another weight."""
    (*had, weighed), (*has, weighs) = old.edges(), new.edges()
    ids = np.where(rows < 0, len(old) + np.arange(len(new)), rows)
    ends = [np.column_stack(had), ids[np.column_stack(has)]]
    if not (old.directed and new.directed):
        ends = [np.sort(pairs) for pairs in ends]
    before, after = (pairs @ [len(old) + len(new), 1] for pairs in ends)
    _, one, other = np.intersect1d(before, after, return_indices=True)
    removed, added = np.column_stack(had)[~np.isin(before, after)], np.column_stack(has)[~np.isin(after, before)]
    return removed, added, int(np.count_nonzero(weighed[one] != weighs[other]))


def _same(one: object, other: object) -> bool:
    try:
        return one is other or bool(np.all(one == other))
    except ValueError:  # arrays of other shapes, or inside a mapping
        return False
