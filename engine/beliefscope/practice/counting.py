"""A run of iterative classification whose explanations stop at z, for the problems that ask only for z."""

from dataclasses import replace

import numpy as np

from beliefscope.core.explanation import Explanation, Term
from beliefscope.core.graph import Graph
from beliefscope.core.state import Moment
from beliefscope.running import runner
from beliefscope.running.trace import Trace


class Counting(Trace):
    """On a directed graph in which every neighbour of an unknown node is known."""

    def __init__(self, graph: Graph) -> None:
        super().__init__(runner(graph, "iterative", summary="count"))

    def explain_row(self, row: int, moment: Moment) -> Explanation:
        usual, graph = super().explain_row(row, moment), self.graph
        if moment.iteration == 0 or graph.known[row]:
            return usual
        links, node, terms = graph.adjacency.toarray(), graph.name(row), []
        for part, arrow, ends in (("I", "{} → {}", links[:, row]), ("O", "{1} → {0}", links[row])):
            for label, name in enumerate(graph.classes):
                for count, end in enumerate(np.flatnonzero(ends * (graph.labels == label)).tolist(), 1):
                    terms.append(Term(f"{arrow.format(graph.name(end), node)} makes {part}[{name}]", (), count, end))
        sentence = f"Each arrow at node {node} adds 1 to one count. Only then does φ2 turn the counts into a belief."
        return replace(usual, sentence=sentence, form="given", terms=terms, totals=(), line=3)
