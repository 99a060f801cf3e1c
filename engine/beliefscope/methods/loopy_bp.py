"""Loopy belief propagation: neighbours pass messages.

    b_i(y)    ~ phi_i(y) * prod_k m_k→i(y)
    m_i→j(y)  ~ sum_y' psi(y', y) * phi_i(y') * prod_{k != j} m_k→i(y')

A message leaves out what its recipient said, so no node hears its own echo, and on a tree the beliefs are
exact. Round a loop the echo returns all the same.
"""

from functools import cached_property

import numpy as np

from beliefscope.arrays import Floats, Ints, row_of_entry
from beliefscope.explanation import Explanation, Message
from beliefscope.markov.base import shown
from beliefscope.markov.blocks import Block
from beliefscope.markov.iteration import MarkovIteration
from beliefscope.markov.logs import from_top, log_sum, softmax
from beliefscope.markov.messages import Channel, channel
from beliefscope.markov.options import DAMPING, NETWORK
from beliefscope.method import Moment, State, Update
from beliefscope.options import MAX_ITERATIONS, SCHEDULE, SEED, TOLERANCE


class LoopyBP(MarkovIteration):
    name = "loopy-bp"
    title = "Loopy belief propagation"
    summary = "Each node tells each neighbour what all its other neighbours have told it."
    formula = "b(y) ∝ φ(y) · Π mₖ(y);  message to j: m(y) ∝ Σ ψ(y′,y) · φ(y′) · Π mₖ(y′) for k ≠ j"
    pseudocode = (
        "start each message uniform, but those from known nodes",
        "repeat, for each unknown node i:",
        "    b(i) ← φ(i) × every message to i",
        "    send each j that product, less j's message, through ψ",
        "until no belief or message changes",
    )
    options = (SCHEDULE, *NETWORK, DAMPING, MAX_ITERATIONS, TOLERANCE, SEED)
    place = 5
    passes = "messages"

    @cached_property
    def channel(self) -> Channel:
        return channel(self.network)

    def start(self) -> State:
        """A link's slot holds the message that its owner sends. Known nodes' messages never change."""
        count = len(self.graph.classes)
        return {**super().start(), "messages": np.full((len(self.links), count), 1 / count)}

    def block_rule(self, block: Block) -> Update:
        nodes, incoming = block.nodes, self.links.reverse[block.slots]
        evidence = self.network.evidence[nodes]  # log phi, and the messages from known nodes

        def update(old: State, new: State) -> None:
            held = self.channel.logs(block.read("messages", incoming, old, new))
            product = from_top(evidence + block.sum(held))  # in logarithms, multiplying is adding
            all_but_one = block.spread(product) - held
            sent = self.channel.send(block.entries, all_but_one)
            new["beliefs"][nodes] = softmax(product)
            new["messages"][block.slots] = self.damped(sent, old["messages"], block.slots)

        return update

    def messages(self, state: State) -> tuple[Ints, Ints, Floats]:
        graph, edges, links = self.graph, self.network.edges, self.links
        recipients = row_of_entry(edges)
        values = np.empty((edges.nnz, len(graph.classes)))
        values[links.entry] = np.maximum(state["messages"][links.reverse], 0)
        drawn = np.flatnonzero(~graph.known[recipients])
        told = drawn[graph.known[edges.indices[drawn]]]
        values[told] = softmax(self.network.from_known(told))
        return edges.indices[drawn], recipients[drawn], values[drawn]

    def explain(self, node: int, moment: Moment) -> Explanation:
        graph, network, links = self.graph, self.network, self.links
        belief = moment.after["beliefs"][node].tolist()
        if moment.iteration == 0:
            return self.starting(node, belief)
        rows, slots = network.neighbours(node), links.slots(node)
        known, recipients = graph.known[rows], links.neighbour[slots]
        held = self.channel.logs(moment.seen("messages", node, recipients, links.reverse[slots]))
        told = network.from_known(network.span(node).start + np.flatnonzero(known))
        logs = np.empty((len(rows), len(graph.classes)))
        logs[~known], logs[known] = held, told - log_sum(told, 1)[:, None]
        notes = [f"known {graph.classes[c]}" if c >= 0 else "message" for c in graph.labels[rows].tolist()]
        terms, totals = self.product(node, rows, logs, notes)
        products = softmax(network.evidence[node] + held.sum(axis=0) - held).tolist()
        potentials = shown(network.log_psi(links.entry[slots]), axis=(1, 2)).tolist()
        before, after = (
            np.maximum(state["messages"][slots], 0).tolist() for state in (moment.before, moment.after)
        )
        sent = [
            Message(
                row,
                graph.name(row),
                products[at],
                potentials[at],
                after[at],
                self.damping,
                before[at] if self.damping else (),
            )
            for at, row in enumerate(recipients.tolist())
        ]
        does = self.multiplies(
            node, len(rows), "the one message that it holds", "the {} messages that it holds"
        )
        sends = f", then sends {'one' if len(sent) == 1 else len(sent)} of its own" if sent else ""
        return Explanation(
            f"{does}{sends}.", "product", graph.classes, belief, terms, totals, line=2, messages=sent
        )
