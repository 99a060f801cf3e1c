"""How messages and other factors are held, and how they pass through ψ.

A factor is held as logarithms, so a product is a sum that cannot underflow, and leaving one message out is a
subtraction. The three forms give the same numbers, from the most general to the quickest.
"""

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.blocks.logs import from_top, log, log_normalised, log_sum, softmax
from beliefscope.core.blocks.slots import Slots
from beliefscope.core.network import Network
from beliefscope.core.sparse import row_of_entry


class Form:
    """For any network: weights, edges with their own matrices, zeros, extremes."""

    def __init__(self, network: Network) -> None:
        self.network, self.slots = network, Slots(network)
        finite = np.abs(network.w[np.isfinite(network.w)])
        self._zero = -1e6 - 100 * finite.max(initial=0) * network.edges.data.max(initial=1)
        """Stands for log 0 in a message, which could not be taken out of a sum again."""

    def held(self, logs: Floats) -> Floats:
        """Factors in this form, from their logarithms."""
        return logs

    def logs(self, held: Floats) -> Floats:
        """The reverse of `held`, up to a constant."""
        return held

    def shares(self, held: Floats) -> Floats:
        """Factors as numbers that add up to 1."""
        return softmax(held)

    def message(self, shares: Floats) -> Floats:
        """Messages in this form, from their shares."""
        return self.held(np.maximum(log(shares), self._zero))

    def start(self, beliefs: Floats | None = None) -> Floats:
        """Every message: uniform, or its sender's belief through ψ.

        A known node's is always its row of ψ.
        """
        network, count = self.network, len(self.network.psi)
        messages = np.tile(self.message(np.full((1, count), 1 / count)), (network.edges.nnz, 1))
        if beliefs is not None:
            held, senders = self.message(beliefs), row_of_entry(network.edges)
            for entries in np.array_split(np.arange(len(senders)), 1 + len(senders) * count**2 // 2**20):
                messages[self.slots.sent[entries]] = self.through(entries, held[senders[entries]])
        told = np.flatnonzero(network.graph.known[network.edges.indices])
        messages[self.slots.heard(told)] = self.held(log_normalised(np.maximum(network.from_known(told), self._zero)))
        return messages

    def others(self, products: Floats, owner: Ints, heard: Floats) -> Floats:
        """For each link, its owner's product without the message heard along that link."""
        spread = from_top(products).take(owner, 0, mode="wrap")
        return np.subtract(spread, heard, out=spread)

    def through(self, entries: Ints, factors: Floats) -> Floats:
        """factor @ ψ for each edge, normalised. It may spoil `factors`."""
        log_psi = np.maximum(self.network.log_psi(entries), self._zero)
        return log_normalised(log_sum(np.add(log_psi.transpose(1, 2, 0), factors.T[:, None, :], order="C"), 0).T)

    def largest_through(self, entries: Ints, factors: Floats) -> Floats:
        """`through`, with the largest term in place of the sum."""
        network, logs = self.network, self.logs(factors).T
        log_psi = network.w[:1] if network.alike else network.log_psi(entries)
        log_psi = np.maximum(log_psi, self._zero).transpose(1, 2, 0)
        best = log_psi[0] + logs[0]
        for row, own in zip(log_psi[1:], logs[1:], strict=True):
            np.maximum(best, row + own, out=best)
        return self.held(log_normalised(best.T))


class SharedForm(Form):
    """For moderate potentials. The messages along edges that have just the shared ψ are one matrix product."""

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        psi = network.psi / network.psi.max()
        # ψ is taken as a constant plus the rest, so that rounding treats the classes alike.
        self._parts = np.vstack([psi - psi.min(), np.full(len(psi), psi.min()), np.sort(psi).sum(axis=1)])
        self._odd = (network.edges.data != 1) | (network.table_of > 0)

    def through(self, entries: Ints, factors: Floats) -> Floats:
        odd = entries[:0] if self.network.alike else np.flatnonzero(self._odd[entries])
        their_own = super().through(entries[odd], factors[odd]) if len(odd) else 0
        sums = self._parts @ np.exp(factors, out=factors).T
        sums[:-2] += sums[-2]
        np.multiply(sums[:-2], 1 / sums[-1], out=factors.T)
        np.log(factors, out=factors)[odd] = their_own
        return factors


class PairForm(Form):
    """For two classes and one mild ψ: a factor is h, half its log odds, and tanh(h) is one share less the other."""

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        psi = network.psi / network.psi.max()
        totals = psi.sum(axis=1)
        from_first, from_second = (psi[:, 0] - psi[:, 1]) / totals
        self._middle, self._swing = (from_first + from_second) / 2, (from_first - from_second) / 2
        self._tilt = np.log(totals[0] / totals[1]) / 2

    def held(self, logs: Floats) -> Floats:
        return (logs[:, :1] - logs[:, 1:]) / 2

    def logs(self, held: Floats) -> Floats:
        return held * [1.0, -1.0]

    def shares(self, held: Floats) -> Floats:
        against: Floats = held.dot([[-2.0, 2.0]])
        with np.errstate(over="ignore"):
            np.exp(against, out=against)
        against += 1
        return np.reciprocal(against, out=against)

    def others(self, products: Floats, owner: Ints, heard: Floats) -> Floats:
        spread = products.take(owner, 0, mode="wrap")
        return np.subtract(spread, heard, out=spread)

    def through(self, entries: Ints, factors: Floats) -> Floats:
        factors += self._tilt
        np.tanh(factors, out=factors)
        factors *= self._swing
        factors += self._middle
        return np.arctanh(factors, out=factors)


def quickest_form(network: Network) -> Form:
    """The quickest form that is exact for messages that have passed through this network's ψ."""
    contrast = np.inf if network.has_zeros else np.ptp(network.w) * network.edges.data.max(initial=1)
    if len(network.psi) == 2 and network.alike and contrast < np.log(1e4):
        return PairForm(network)
    return SharedForm(network) if contrast < np.log(1e100) else Form(network)
