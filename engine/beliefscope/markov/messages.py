"""The sum inside a message, sum_y' product(y') * psi(y', y), and how messages are stored."""

import numpy as np

from beliefscope.arrays import Floats, Ints
from beliefscope.markov.logs import log_sum
from beliefscope.markov.network import Network


class Channel:
    """Edges that all have one moderate psi: a block's messages are one matrix product."""

    def __init__(self, network: Network) -> None:
        psi = network.psi / network.psi.max()
        # psi is taken as a constant plus the rest, so that rounding treats the classes alike.
        self._parts = np.vstack([psi - psi.min(), np.full(len(psi), psi.min()), psi.sum(axis=0)])

    def logs(self, messages: Floats) -> Floats:
        """The logarithms of stored messages."""
        return np.log(messages)

    def send(self, entries: Ints, log_products: Floats) -> Floats:
        """The normalised messages, as stored. Each row's largest product is at least 1."""
        sums = self._parts @ np.exp(log_products).T
        messages: Floats = sums[:-2]
        messages += sums[-2]
        messages /= sums[-1]
        return messages.T


class LogChannel(Channel):
    """Edges with weights, matrices of their own, zeros or extremes: every sum is done in logarithms.

    A share under 1e-100 is stored as its logarithm times 1e-200. That is still 0 to the test of
    convergence, and loses nothing when two heavy edges pull against each other.
    """

    _FAINT, _SCALE = np.log(1e-100), 1e-200

    def __init__(self, network: Network) -> None:
        self._network = network
        finite = np.abs(network.w[np.isfinite(network.w)])
        self._zero = -1e6 - 100 * finite.max(initial=0) * network.edges.data.max(initial=1)
        """Stands for log 0, which could not be taken out of a sum again."""

    def logs(self, messages: Floats) -> Floats:
        faint = messages <= 0
        coded = np.minimum(messages / self._SCALE, self._FAINT)
        return np.where(faint, coded, np.log(np.where(faint, 1, messages)))

    def send(self, entries: Ints, log_products: Floats) -> Floats:
        log_psi = np.maximum(self._network.log_psi(entries), self._zero)
        sums = log_sum(np.add(log_psi.transpose(1, 2, 0), log_products.T[:, None, :], order="C"), 0)
        sums -= sums.max(axis=0)
        sums -= log_sum(sums, 0)
        return np.where(sums > self._FAINT, np.exp(sums), sums * self._SCALE).T


def channel(network: Network) -> Channel:
    """The quickest channel that is exact for this network."""
    moderate = network.psi.min() > 1e-100 * network.psi.max()
    return Channel(network) if network.alike and moderate else LogChannel(network)
