"""Where each message lies in the state, so that a block writes one run of them and reads several."""

from functools import cached_property

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.blocks.plan import Block
from beliefscope.core.blocks.recycling import Recycler
from beliefscope.core.network import Network


class Slots:
    """The message from an entry's row to its column has a numbered slot."""

    def __init__(self, network: Network) -> None:
        self._network, self._recycler = network, Recycler()
        self._rewritten = 0  # the first so many slots are written in every iteration

    @cached_property
    def sent(self) -> Ints:
        """Each entry's slot."""
        return np.arange(self._network.edges.nnz)

    def heard(self, entries: Ints | slice) -> Ints:
        """The slots of the messages that come the other way."""
        return self.sent[self._network.mirror[entries]]

    def arrange(self, blocks: list[Block]) -> None:
        """Sort each block's links by their slots. The first blocks that it is given decide where those are."""
        if "sent" in vars(self):
            for block in blocks:
                block.sort(self.sent[block.entries])
            return
        mirror = self._network.mirror
        block_of = np.zeros(len(self._network.graph), dtype=np.int64)
        for number, block in enumerate(blocks):
            block_of[block.nodes] = number
        for block in blocks:  # the links between two blocks lie in the same order in both, and so stream from memory
            block.sort(block_of[block.neighbour] * len(mirror) + np.minimum(block.entries, mirror[block.entries]))
        entries = np.concatenate([mirror[:0], *(block.entries for block in blocks)])
        self._rewritten, self.sent = len(entries), np.full_like(mirror, -1)
        self.sent[entries] = np.arange(len(entries))
        self.sent[self.sent < 0] = np.arange(len(entries), len(mirror))

    def of(self, block: Block) -> Ints | slice:
        """Those that a block writes."""
        slots = self.sent[block.entries]
        return slice(int(slots[0]), int(slots[-1]) + 1) if len(slots) and (np.diff(slots) == 1).all() else slots

    def next_table(self, messages: Floats) -> Floats:
        """Room for the next iteration's messages, with those that never change filled in."""
        table = self._recycler.empty_like(messages)
        table[self._rewritten :] = messages[self._rewritten :]
        return table
