"""What a rule is given in place of one node and one neighbour: all of a block's nodes, and all of their links.

On a Markov network a known neighbour always contributes its row of ψ. Those are summed once (`Network.told`), and have
no links here.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from beliefscope.core import randomness
from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.blocks.logs import log
from beliefscope.core.blocks.plan import Block
from beliefscope.core.blocks.values import Factor, Heard, LogPotential, Waiting, Weight
from beliefscope.core.sparse import Sparse
from beliefscope.core.state import Moment

if TYPE_CHECKING:
    from beliefscope.core.method import Method


class Nodes:
    """Stands for `node`, and reduces by owner for `total` and `product`."""

    def __init__(self, method: Method, block: Block, moment: Moment, cache: dict[Hashable, Any]) -> None:
        """`cache` is the block's own, for as long as the run lasts."""
        self.method, self.block, self.moment, self._cache = method, block, moment, cache
        self.row, self.iteration, self.phase = block.nodes, moment.iteration, moment.phase
        self.sending = False
        """Whether a message is being made. The neighbours are then two stand-ins: all the others, and `to`."""
        self._messages: tuple[Floats, Floats] | None = None

    def __getattr__(self, name: str) -> Any:
        if name in ("network", "form"):
            return getattr(self.method, name)
        if f"{name}s" in self.moment.before:
            return _in_rows(self.moment.before[f"{name}s"].take(self.row, 0))
        return self.kept(name, lambda: _in_rows(self.method.node_table(name, self.row)))

    @property
    def neighbours(self) -> list[Any]:
        return [Neighbours(self), RECIPIENT] if self.sending else [Neighbours(self)]

    @property
    def prior(self) -> Any:
        if self.method.form is None:
            return self.kept("prior", lambda: self.method.prior[self.row])
        return Factor(self, self.kept("prior", lambda: self.form.held(log(self.method.prior[self.row]))))

    @property
    def random(self) -> randomness.FirstDraws:
        return randomness.FirstDraws(self.method.random_states(self.iteration)[self.row])

    @property
    def slots(self) -> Ints | slice:
        slots: Ints | slice = self.kept("slots", lambda: self.form.slots.of(self.block))
        return slots

    @property
    def told(self) -> Floats:
        return self.kept("told", lambda: self.method.network.told[self.row])

    def total(self, terms: Iterable[Any]) -> Any:
        (term,) = terms
        return term.totalled() if isinstance(term, Waiting) else self.block.adder @ term

    def product(self, factors: Iterable[Any]) -> Factor:
        (factor,) = factors
        if factor is not MESSAGES:
            raise NotImplementedError("In a block, only messages are multiplied. Total the logarithms instead.")
        if self._messages is None:
            heard = self._heard()
            products = self.block.adder @ heard
            products += self.kept("held", lambda: self.form.held(self.network.told[self.row]))
            self._messages = products, heard
        return Factor(self, self._messages[0], self._messages[1] if self.sending else None)

    def kept[Value](self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Something that is the same in every iteration."""
        if key not in self._cache:
            self._cache[key] = make()
        found: Value = self._cache[key]
        return found

    def weights(self, name: str | None) -> Floats:
        """A number for each link."""
        entries = self.block.entries
        return self.kept(
            ("weights", name), lambda: self.method.edge_tables[name][entries] if name else entries * 0.0 + 1
        )

    def _heard(self) -> Floats:
        """The message that each link holds. The fresh links come first."""
        block, before, after = self.block, self.moment.before["messages"], self.moment.after["messages"]
        slots, fresh = self.kept("heard", lambda: (self.form.slots.heard(block.entries), int(block.fresh.sum())))
        heard = np.empty((len(slots), before.shape[1]))
        after.take(slots[:fresh], 0, heard[:fresh], "wrap")  # the default mode would copy twice
        before.take(slots[fresh:], 0, heard[fresh:], "wrap")
        return heard

    def gathered(self, key: str) -> NDArray[Any]:
        """For each link, its far end's row of the state, as its owner sees it."""
        moment, block = self.moment, self.block
        values = _in_rows(moment.current[key].take(block.neighbour, 0, mode="wrap"))
        if block.depth > 1:  # only in a joined block can a later neighbour have been written already
            stale = self.kept("stale", lambda: np.flatnonzero(~block.fresh))
            values[stale] = _in_rows(moment.before[key].take(block.neighbour[stale], 0))
        return values

    def summed(self, key: str, weight: str | None) -> Floats:
        """For each node, the weighted sum of what `gathered` gives."""
        moment, (fresh, *stale) = self.moment, self.matrices(weight)
        found: Floats = fresh @ _in_rows(moment.current[key])
        return found + stale[0] @ _in_rows(moment.before[key]) if stale else found

    def matrices(self, weight: str | None) -> list[Sparse]:
        """The links' weights: all of them, or in a joined block the fresh ones and then the rest."""
        block = self.block

        def make() -> list[Sparse]:
            parts = [block.fresh, ~block.fresh] if block.depth > 1 else [None]
            return [block.matrix(self.weights(weight), only) for only in parts]

        return self.kept(("matrices", weight), make)


class Neighbours:
    """Stands for `u`."""

    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes

    def __getattr__(self, name: str) -> Any:
        nodes = self._nodes
        if name in nodes.method.edge_tables:
            return Weight(nodes, name)
        if f"{name}s" in nodes.moment.before:
            return Heard(nodes, f"{name}s")
        return nodes.kept(("far", name), lambda: _in_rows(nodes.method.node_table(name, nodes.block.neighbour)))

    @property
    def vote(self) -> Floats:
        return self._nodes.method.votes.take(self._nodes.gathered("labels"), 0, mode="wrap")

    @property
    def w(self) -> LogPotential:
        return LogPotential(self._nodes)

    @property
    def message(self) -> object:
        return MESSAGES


class _Recipient:
    """Stands for `to`. A `Factor` finds each link's ψ for itself."""

    psi = None


RECIPIENT, MESSAGES = _Recipient(), object()


def _in_rows(values: NDArray[Any]) -> NDArray[Any]:
    """Lone numbers as rows of one, so that they multiply vectors. Labels stay flat, so that they index."""
    return values[:, None] if values.ndim == 1 and values.dtype.kind != "i" else values
