"""What a rule computes with in a block: arrays that wait to be worked out, in case there is a short cut.

A value has a row for each of the block's links until it is totalled, and then one for each node. A single number,
such as a weight, is a row of one.
"""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from beliefscope.core.arrays import Floats

if TYPE_CHECKING:
    from beliefscope.core.blocks.stand_ins import Nodes


class Waiting(NDArrayOperatorsMixin, ABC):
    """Any arithmetic that has no short cut works it out."""

    def __init__(self, nodes: Nodes) -> None:
        self.nodes = nodes

    @abstractmethod
    def worked_out(self) -> NDArray[Any]: ...

    def totalled(self) -> Any:
        """`bs.total`: for each node, the sum over its links."""
        return self.nodes.block.adder @ self.worked_out()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.worked_out()

    def __array_ufunc__(self, function: np.ufunc, how: str, *inputs: Any, **options: Any) -> Any:
        return getattr(function, how)(*(x.worked_out() if isinstance(x, Waiting) else x for x in inputs), **options)


class Weight(Waiting):
    """`u.weight`, or another number that an edge has."""

    def __init__(self, nodes: Nodes, name: str) -> None:
        self.nodes, self.name = nodes, name

    def worked_out(self) -> Floats:
        return self.nodes.weights(self.name)[:, None]

    def totalled(self) -> Any:
        return self.nodes.kept(("total", self.name), super().totalled)

    def __mul__(self, other: Any) -> Any:
        plain = isinstance(other, Heard) and other.weight is None
        return Heard(self.nodes, other.key, self.name) if plain else super().__mul__(other)


class Heard(Waiting):
    """`u.belief`, or another part of the state, perhaps times a weight. Its total is one sparse product."""

    def __init__(self, nodes: Nodes, key: str, weight: str | None = None) -> None:
        self.nodes, self.key, self.weight = nodes, key, weight

    def worked_out(self) -> NDArray[Any]:
        values = self.nodes.gathered(self.key)
        return values if self.weight is None else values * Weight(self.nodes, self.weight).worked_out()

    def totalled(self) -> Linear:
        return Linear(self)


class Linear(Waiting):
    """`gain * total(heard) + offset`. A rule that gives this can update a whole chain of nodes in one solve."""

    def __init__(self, heard: Heard, gain: Any = None, offset: Any = None) -> None:
        self.nodes, self.heard, self.gain, self.offset = heard.nodes, heard, gain, offset

    def worked_out(self) -> Floats:
        found = self.nodes.summed(self.heard.key, self.heard.weight)
        if self.gain is not None:
            found *= self.gain
        return found if self.offset is None else found + self.offset

    def __mul__(self, factor: Any) -> Any:
        if isinstance(factor, Waiting) or np.shape(factor)[-1:] not in ((), (1,)):
            return super().__mul__(factor)
        offset = None if self.offset is None else self.offset * factor
        return Linear(self.heard, factor if self.gain is None else self.gain * factor, offset)

    def __truediv__(self, divisor: Any) -> Any:
        return self * (1 / divisor)

    def __add__(self, term: Any) -> Any:
        if isinstance(term, Waiting):
            return super().__add__(term)
        return Linear(self.heard, self.gain, term if self.offset is None else self.offset + term)

    __rmul__, __radd__ = __mul__, __add__


class LogPotential(Waiting):
    """`u.w`, and then `u.w @ vectors`. Where the edges share one w, the vectors are summed first."""

    def __init__(self, nodes: Nodes, vectors: Any = None) -> None:
        self.nodes, self.vectors = nodes, vectors

    def __matmul__(self, vectors: Any) -> Any:
        return LogPotential(self.nodes, vectors)

    def worked_out(self) -> Floats:
        network, entries = self.nodes.network, self.nodes.block.entries
        pulls: Floats = np.einsum("eab,eb->ea", network.raised_w[network.table_of[entries]], self.vectors)
        return pulls * self.nodes.weights("weight")[:, None]

    def totalled(self) -> Exponent:
        nodes, w = self.nodes, self.nodes.network.raised_w
        if len(w) > 1:
            return Exponent(nodes, super().totalled() + nodes.told)
        return Exponent(nodes, np.asarray(nodes.total([Weight(nodes, "weight") * self.vectors])) @ w[0] + nodes.told)


class Exponent(Waiting):
    """A sum of log potentials, whose `np.exp` need not be taken."""

    def __init__(self, nodes: Nodes, logs: Floats) -> None:
        self.nodes, self.logs = nodes, logs

    def worked_out(self) -> Floats:
        return self.logs

    def __array_ufunc__(self, function: np.ufunc, how: str, *inputs: Any, **options: Any) -> Any:
        if function is np.exp:
            return Factor(self.nodes, self.nodes.form.held(self.logs))
        return super().__array_ufunc__(function, how, *inputs, **options)


class Factor(Waiting):
    """A prior or a product, held as logarithms. It is worked out up to scale, as shares that add up to 1.

    In a message's rule, `without` has the message that each link leaves out of its owner's product.
    """

    def __init__(self, nodes: Nodes, held: Floats, without: Floats | None = None) -> None:
        self.nodes, self.held, self.without = nodes, held, without

    def worked_out(self) -> Floats:
        shares: Floats = self.nodes.form.shares(self.held)
        return shares

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, Factor):
            return super().__mul__(other)
        return Factor(self.nodes, self.held + other.held, other.without if self.without is None else self.without)

    def by_link(self) -> Floats:
        """A new table of each link's own factor."""
        assert self.without is not None
        factors: Floats = self.nodes.form.others(self.held, self.nodes.block.owner, self.without)
        return factors

    def __matmul__(self, psi: Any) -> Any:
        """The messages, in the form in which they are kept."""
        return self.nodes.form.through(self.nodes.block.entries, self.by_link())

    def __getitem__(self, as_column: Any) -> Column:
        return Column(self)


class Column:
    """`factor[:, None]`, then `* to.psi`, and then its `max`: messages that take the largest term."""

    def __init__(self, factor: Factor) -> None:
        self.factor = factor

    def __mul__(self, psi: Any) -> Column:
        return self

    def max(self, axis: int) -> Floats:
        nodes = self.factor.nodes
        largest: Floats = nodes.form.largest_through(nodes.block.entries, self.factor.by_link())
        return largest
