"""The arithmetic of loopy BP's messages: how they are stored, multiplied, divided and sent through psi.

There are four channels, from the most general to the quickest. They give the same numbers.
"""

from collections.abc import Callable

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.markov.blocks import Block
from beliefscope.markov.logs import from_top, log_normalised, log_sum, softmax
from beliefscope.markov.network import Network

type Multiply = Callable[[Floats], Floats]


class Channel:
    """For any network: weights, edges with their own matrices, zeros, extremes. Every sum is in logarithms.

    A message is stored as its shares. One under 1e-100 is stored as its logarithm times 1e-200: that is still
    0 to the test of convergence, and loses nothing when two heavy edges pull against each other.
    """

    _FAINT, _SCALE = np.log(1e-100), 1e-200

    def __init__(self, network: Network) -> None:
        self.network = network
        self.uniform = np.full(len(network.psi), 1 / len(network.psi))
        """The stored form of a message that says nothing."""
        finite = np.abs(network.w[np.isfinite(network.w)])
        self._zero = -1e6 - 100 * finite.max(initial=0) * network.edges.data.max(initial=1)
        """Stands for log 0, which could not be taken out of a sum again."""

    def opened(self, stored: Floats) -> Floats:
        """Messages in the form that this channel computes with."""
        return self.log_shares(stored)

    def log_shares(self, stored: Floats) -> Floats:
        """The logarithm of each class's share of each message."""
        faint = stored <= 0
        coded = np.minimum(stored / self._SCALE, self._FAINT)
        return np.where(faint, coded, np.log(np.where(faint, 1, stored)))

    def multiplier(self, block: Block) -> Multiply:
        """From the messages that a block's nodes hold to each node's product of them and its evidence."""
        evidence = self.network.evidence[block.nodes]
        return lambda held: from_top(evidence + block.sum(held))

    def divide(self, products: Floats, held: Floats) -> Floats:
        """Each link's product without that link's message, in place."""
        return np.subtract(products, held, out=products)

    def normalised(self, products: Floats) -> Floats:
        """Products as shares that add up to 1."""
        return softmax(products)

    def send(self, entries: Ints, products: Floats) -> Floats:
        """sum_y' product(y') * psi(y', y) for each edge, normalised, as stored. It may spoil `products`."""
        log_psi = np.maximum(self.network.log_psi(entries), self._zero)
        sums = log_sum(np.add(log_psi.transpose(1, 2, 0), products.T[:, None, :], order="C"), 0)
        sent = log_normalised(sums.T)
        return np.where(sent > self._FAINT, np.exp(sent), sent * self._SCALE)


class MatrixChannel(Channel):
    """For edges that all have one moderate psi: a block's messages are one matrix product."""

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        psi = network.psi / network.psi.max()
        # psi is taken as a constant plus the rest, so that rounding treats the classes alike.
        self._parts = np.vstack([psi - psi.min(), np.full(len(psi), psi.min()), np.sort(psi).sum(axis=1)])
        self._least = psi.min() / len(psi)
        """No share of a message is smaller."""

    def opened(self, stored: Floats) -> Floats:
        return stored

    def multiplier(self, block: Block) -> Multiply:
        evidence = self.network.evidence[block.nodes]
        if not block.depth or self._least**block.depth < 1e-100:
            return lambda held: softmax(evidence + block.sum(np.log(held)))
        prior = np.ascontiguousarray(softmax(evidence))

        def multiply(held: Floats) -> Floats:  # with so few factors nothing underflows, so no logarithm is needed
            product = block.product(held)
            product *= prior
            return _rows_to(1, product)

        return multiply

    def divide(self, products: Floats, held: Floats) -> Floats:
        return np.divide(products, held, out=products)

    def normalised(self, products: Floats) -> Floats:
        return products

    def send(self, entries: Ints, products: Floats) -> Floats:
        sums = self._parts @ products.T
        sums[:-2] += sums[-2]
        np.multiply(sums[:-2], 1 / sums[-1], out=products.T)
        return products


class AgreementChannel(MatrixChannel):
    """For a psi that favours agreeing and no more: a message is the normalised product, mixed with a constant."""

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        row = network.psi[0] / network.psi.max()
        self._floor, self._gain = row.min() / row.sum(), np.ptp(row) / row.sum()

    def send(self, entries: Ints, products: Floats) -> Floats:
        sent = _rows_to(self._gain, products)
        sent += self._floor
        return sent


class PairChannel(Channel):
    """For two classes and one mild psi: a message is one number, its first share less a half.

    It is opened to h, half the log odds, and tanh(h) is the first share less the second.
    """

    _LOG_ODDS = np.array([[-2.0, 2.0]])  # against each class, for h = 1

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self._evidence = (network.evidence[:, :1] - network.evidence[:, 1:]) / 2
        self.uniform = np.zeros(1)
        psi = network.psi / network.psi.max()
        totals = psi.sum(axis=1)
        from_first, from_second = (psi[:, 0] - psi[:, 1]) / totals / 2
        self._middle, self._swing = (from_first + from_second) / 2, (from_first - from_second) / 2
        self._tilt = np.log(totals[0] / totals[1]) / 2

    def opened(self, stored: Floats) -> Floats:
        return np.arctanh(2 * stored)

    def log_shares(self, stored: Floats) -> Floats:
        return np.log(0.5 + stored * [1, -1])

    def multiplier(self, block: Block) -> Multiply:
        evidence = self._evidence[block.nodes]
        return lambda held: evidence + block.sum(held)

    def normalised(self, products: Floats) -> Floats:
        against: Floats = products.dot(self._LOG_ODDS)
        with np.errstate(over="ignore"):
            np.exp(against, out=against)
        against += 1
        return np.reciprocal(against, out=against)

    def send(self, entries: Ints, products: Floats) -> Floats:
        products += self._tilt
        np.tanh(products, out=products)
        products *= self._swing
        products += self._middle
        return products


def _rows_to(total: float, shares: Floats) -> Floats:
    """Scale each row to add up to `total`, in place."""
    shares *= total / shares.dot(np.ones((shares.shape[1], 1)))
    return shares


def choose_channel(network: Network) -> Channel:
    """The quickest channel that is exact for this network."""
    contrast = np.ptp(network.w) if network.alike and not network.has_zeros else np.inf
    if len(network.psi) == 2 and contrast < np.log(1e4):
        return PairChannel(network)
    if not contrast < np.log(1e100):
        return Channel(network)
    psi = network.psi
    only_agreement = np.array_equal(psi, np.where(np.eye(len(psi)), psi.max(), psi.min()))
    return AgreementChannel(network) if only_agreement else MatrixChannel(network)
