"""ICA, Sen and Getoor's name for Besag's iterated conditional modes: neighbours pass hard labels.

    b_i(y) ~ phi_i(y) * exp(sum_j w[y, y_j])        y_j: neighbour j's current label

A node then takes its best class as its label. A neighbour with no label yet adds nothing, and a tied node
keeps its label. Unlike `iterative`, there is no second classifier: the edge potential does its work.
"""

import numpy as np

from beliefscope.core.arrays import put_rows
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import UNKNOWN
from beliefscope.core.method import Moment, State, Update
from beliefscope.core.options import MAX_ITERATIONS, SCHEDULE, SEED
from beliefscope.core.predictions import decide
from beliefscope.markov.blocks import Block
from beliefscope.markov.iteration import MarkovIteration
from beliefscope.markov.logs import softmax
from beliefscope.markov.options import NETWORK


class ICA(MarkovIteration):
    name = "ica"
    title = "ICA"
    summary = "Each node weighs its neighbours' hard labels, and takes the best class as its own label."
    formula = "b(y) ∝ φ(y) · Π ψ(y, label of j)"
    pseudocode = (
        "label each unknown node by its prior φ",
        "repeat, for each unknown node i:",
        "    b(i) ← φ(i) × ψ(·, label) for each neighbour",
        "    label(i) ← the best class in b(i)",
        "until no label changes",
    )
    options = (SCHEDULE, *NETWORK, MAX_ITERATIONS, SEED)
    place = 3
    hard = True
    passes = "labels"

    def start(self) -> State:
        beliefs = super().start()["beliefs"]
        return {"beliefs": beliefs, "labels": self.predict(beliefs)}

    def block_rule(self, block: Block) -> Update:
        nodes, neighbours = block.nodes, self.links.neighbour[block.slots]
        evidence = self.network.evidence[nodes]  # log phi, and the known neighbours
        count = len(self.graph.classes)
        one_hot = np.eye(count + 1, count)  # the last row, for no label, is all 0

        def update(old: State, new: State) -> None:
            labels = one_hot.take(block.read("labels", neighbours, old, new), axis=0)
            beliefs = softmax(evidence + block.sum(self.network.pulls(block.entries, labels)))
            best = decide(beliefs)
            put_rows(new["beliefs"], nodes, beliefs)
            new["labels"][nodes] = np.where(best == UNKNOWN, old["labels"][nodes], best)

        return update

    def explain(self, node: int, moment: Moment) -> Explanation:
        graph, classes = self.graph, self.graph.classes
        belief, label = moment.after["beliefs"][node], int(moment.after["labels"][node])
        if moment.iteration == 0:
            more = ", so it has no label yet" if label == UNKNOWN else f", so its label is {classes[label]}"
            return self.starting(node, belief.tolist(), more)
        rows = self.network.neighbours(node)
        labels = moment.seen("labels", node, rows)
        tied = decide(moment.seen("beliefs", node, rows)) == UNKNOWN
        kinds = np.select([graph.known[rows], tied], ["known", "tied, keeps"], "label")
        notes = [
            "no label yet" if seen == UNKNOWN else f"{kind} {classes[seen]}"
            for seen, kind in zip(labels.tolist(), kinds.tolist(), strict=True)
        ]
        one_hot = np.eye(len(classes) + 1, len(classes))[labels]
        terms, totals, rescaled = self.product(node, rows, self.network.factors(node, one_hot), notes)
        does = self.multiplies(
            node,
            len(rows),
            "a factor for its neighbour's label",
            "a factor for each of its {} neighbours' labels",
        )
        if label == UNKNOWN:
            outcome = "It is tied, so it still has no label."
        elif decide(belief[None])[0] == UNKNOWN:
            outcome = f"It is tied, so it keeps the label {classes[label]}."
        else:
            same = label == moment.before["labels"][node]
            outcome = f"Its label {'stays' if same else 'becomes'} {classes[label]}."
        return Explanation(f"{does}.{rescaled} {outcome}", "product", classes, belief.tolist(), terms, totals, line=2)
