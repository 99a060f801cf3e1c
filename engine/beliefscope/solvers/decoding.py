"""From max-product's messages to one labelling, and that labelling's score."""

from collections import deque

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.blocks.logs import PLAIN, log
from beliefscope.core.explanation import number
from beliefscope.core.graph import UNKNOWN
from beliefscope.core.method import Findings
from beliefscope.core.network import Network
from beliefscope.core.predictions import decide
from beliefscope.core.sparse import components, row_of_entry


def break_ties(network: Network, messages: Floats, predicted: Ints) -> Ints:
    """A class for every node. `messages` are logarithms, from each entry's row to its column.

    Tied nodes are taken breadth first. Each hears ψ from the neighbours that have a class, and messages from the rest.
    """
    edges, labels, prior = network.edges, predicted.copy(), log(network.phi)
    for root in np.flatnonzero(predicted == UNKNOWN).tolist():
        waiting = deque([root])
        while waiting:
            node = waiting.popleft()
            if labels[node] != UNKNOWN:
                continue
            entries = np.arange(edges.indptr[node], edges.indptr[node + 1])
            others = edges.indices[entries]
            told = network.log_psi(entries)[np.arange(len(entries)), labels[others]]
            tied = labels[others] == UNKNOWN
            told[tied] = messages[network.mirror[entries[tied]]]
            labels[node] = np.argmax(prior[node] + told.sum(axis=0))
            waiting += others[tied].tolist()
    return labels


def describe(network: Network, labels: Ints, beliefs: Floats, converged: bool) -> Findings:
    """The labelling by id, and the logarithm of its score: the product of the unknown nodes' φ and of every ψ."""
    graph, edges, unknown = network.graph, network.edges, np.flatnonzero(~network.graph.known)
    pairs = network.w[network.table_of, labels[row_of_entry(edges)], labels[edges.indices]]
    score = float(log(network.phi[unknown, labels[unknown]]).sum() + edges.data @ pairs / 2)
    shown = number(np.exp(score), 6) if abs(score) < PLAIN else f"exp({number(score, 2)})" if score > -np.inf else "0"
    links = edges[unknown][:, unknown]
    forest = not links.nnz or links.nnz // 2 == len(unknown) - len(np.unique(components(links)))
    note = f"The labelling's score, the product of every φ and ψ, is {shown}. "
    if forest and converged:
        note += "The unknown nodes form no loop, so no labelling scores more."
    else:
        note += (
            f"{'The run did not converge' if forest else 'The unknown nodes form loops'}, so another may score more."
        )
    if tied := np.count_nonzero(decide(beliefs[unknown]) == UNKNOWN):
        note += f" Of the unknown nodes, {tied:,} {'is' if tied == 1 else 'are'} tied: the labelling is one of several."
    labelling = {node: graph.classes[label] for node, label in zip(graph.nodes, labels.tolist(), strict=True)}
    return Findings({"labelling": labelling, "log_score": score}, [note], f"This labelling scores {shown}.")
