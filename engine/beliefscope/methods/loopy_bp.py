"""Loopy belief propagation: neighbours pass messages.

    b_i(y)    ~ phi_i(y) * prod_k m_k→i(y)
    m_i→j(y)  ~ sum_y' psi(y', y) * phi_i(y') * prod_{k != j} m_k→i(y')

A message leaves out what its recipient said, so no node hears its own echo, and on a tree the beliefs are
exact. Round a loop the echo returns all the same.
"""

from functools import cached_property
from itertools import cycle, repeat

import numpy as np

from beliefscope.core.arrays import Floats, Ints, put_rows, row_of_entry
from beliefscope.core.explanation import Explanation, Message
from beliefscope.core.method import Moment, State, Update
from beliefscope.core.options import MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE
from beliefscope.markov.base import shown
from beliefscope.markov.blocks import Block
from beliefscope.markov.iteration import MarkovIteration
from beliefscope.markov.logs import log_normalised, softmax
from beliefscope.markov.messages import Channel, choose_channel
from beliefscope.markov.options import DAMPING, NETWORK


class LoopyBP(MarkovIteration):
    name = "loopy-bp"
    title = "Loopy belief propagation"
    summary = "Each node tells each neighbour what all its other neighbours have told it."
    formula = "b(y) ∝ φ(y) · Π mₖ(y)\nand to j, leaving out k = j:\nm(y) ∝ Σ ψ(y′,y) · φ(y′) · Π mₖ(y′)"
    pseudocode = (
        "start each message uniform, but those from known nodes",
        "repeat, for each unknown node i:",
        "    b(i) ← φ(i) × every message to i",
        "    send each j that product, without j's message, through ψ",
        "until no belief or message changes",
    )
    options = (SCHEDULE, *NETWORK, DAMPING, MAX_ITERATIONS, TOLERANCE, SEED)
    place = 5
    passes = "messages"
    rewrites = ("messages",)

    @cached_property
    def channel(self) -> Channel:
        return choose_channel(self.network)

    def start(self) -> State:
        """A link's slot holds the message that its owner sends. Known nodes' messages never change."""
        return {**super().start(), "messages": np.tile(self.channel.uniform, (len(self.links), 1))}

    def block_rule(self, block: Block) -> Update:
        channel, incoming = self.channel, self.links.reverse[block.slots]
        times_evidence = channel.multiplier(block)  # phi, and the messages from known nodes

        def update(old: State, new: State) -> None:
            held = channel.opened(block.read("messages", incoming, old, new))
            product = times_evidence(held)
            put_rows(new["beliefs"], block.nodes, channel.normalised(product))
            all_but_one = channel.divide(block.spread(product), held)
            sent = channel.send(block.entries, all_but_one)
            new["messages"][block.slots] = self.damped(sent, old["messages"], block.slots)

        return update

    def messages(self, state: State) -> tuple[Ints, Ints, Floats]:
        recipients = row_of_entry(self.network.edges)
        drawn = np.flatnonzero(~self.graph.known[recipients])
        slots = self.links.slot[drawn]
        held = self._held(drawn, state["messages"][self.links.reverse[slots[slots >= 0]]])
        return self.network.edges.indices[drawn], recipients[drawn], np.exp(held)

    def explain(self, node: int, moment: Moment) -> Explanation:
        graph, links, span = self.graph, self.links, self.network.span(node)
        belief = moment.after["beliefs"][node].tolist()
        if moment.iteration == 0:
            return self.starting(node, belief)
        rows, unknown = self.network.neighbours(node), links.slot[span] >= 0
        slots = links.slot[span][unknown]
        stored = moment.seen("messages", node, rows[unknown], links.reverse[slots])
        held = self._held(np.arange(span.start, span.stop), stored)
        notes = [f"known {graph.classes[c]}" if c >= 0 else "message" for c in graph.labels[rows].tolist()]
        terms, totals, rescaled = self.product(node, rows, held, notes)
        sent = self._sent(node, slots, held[unknown], moment) if len(slots) else []
        does = self.multiplies(node, len(rows), "the message that it holds", "the {} messages that it holds")
        sends = f", then sends {'one' if len(sent) == 1 else len(sent)} of its own" if sent else ""
        return Explanation(f"{does}{sends}.{rescaled}", "product", graph.classes, belief, terms, totals, 2, sent)

    def _held(self, entries: Ints, stored: Floats) -> Floats:
        """The log messages that arrive along some entries, given the stored ones from unknown nodes."""
        known = self.links.slot[entries] < 0
        told = self.network.from_known(entries[known])
        held = np.empty((len(entries), len(self.graph.classes)))
        held[known], held[~known] = log_normalised(told), self.channel.log_shares(stored)
        return held

    def _sent(self, node: int, slots: Ints, held: Floats, moment: Moment) -> list[Message]:
        """The arithmetic of each message that a node sends, given the log messages on those links."""
        products = softmax(self.network.evidence[node] + held.sum(axis=0) - held).tolist()
        distinct = slots[:1] if self.network.alike else slots
        potentials = cycle(shown(self.network.log_psi(self.links.entry[distinct]), axis=(1, 2)).tolist())
        results = self._shares(moment.after, slots)
        previous = self._shares(moment.before, slots) if self.damping else [[]] * len(slots)
        rows = self.links.neighbour[slots].tolist()
        names, damping = map(self.graph.name, rows), repeat(self.damping)
        return list(map(Message, rows, names, products, potentials, results, damping, previous, strict=False))

    def _shares(self, state: State, slots: Ints) -> list[list[float]]:
        shares: list[list[float]] = np.exp(self.channel.log_shares(state["messages"][slots])).tolist()
        return shares
