"""The weights of the study's Markov network, learned from graphs whose every class is shown.

    P(y | x) ~ exp( sum_i x_i . node[:, y_i]  +  sum_{i-j} edge[y_i, y_j] )

Every weight has a standard normal prior, which keeps it finite where no edge ever joins two classes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from beliefscope import methods
from beliefscope.core.arrays import Floats, csr_array
from beliefscope.core.graph import Graph
from beliefscope.core.runner import Runner
from beliefscope.methods.comparison import taken_by

STEPS = 30
"""How many gradient steps a method takes when it trains on its own inference."""
_INFERENCE = {"max_iterations": 20, "tolerance": 1e-3}


@dataclass(frozen=True)
class Weights:
    node: Floats
    """Features x classes, then a row of biases."""
    edge: Floats
    """Classes x classes, symmetric."""

    @classmethod
    def of(cls, stacked: Floats) -> Weights:
        """From one array: the rows of `node`, then those of `edge`."""
        classes = stacked.shape[1]
        return cls(stacked[:-classes], stacked[-classes:])

    def options(self, graph: Graph) -> dict[str, Any]:
        """These weights as the options of a Markov method that runs on `graph`."""
        return {"priors": np.exp(_log_softmax(_inputs(graph) @ self.node)), "potential": np.exp(self.edge)}


def joined(graphs: Sequence[Graph]) -> Graph:
    """Generated graphs side by side as one, with every node known."""
    from scipy.sparse import block_diag, vstack

    truth = np.concatenate([graph.truth for graph in graphs])
    return graphs[0].replace(
        adjacency=csr_array(block_diag([graph.adjacency for graph in graphs], format="csr")),
        features=csr_array(vstack([_features(graph) for graph in graphs], format="csr")),
        truth=truth,
        known=np.ones(len(truth), dtype=bool),
        title="Training graphs",
    )


def pseudo_likelihood(graph: Graph, links: bool = True) -> Weights:
    """The weights that best predict each node from its features and its neighbours' true classes.

    It takes no inference, so one set of weights serves every method. Without `links`, `edge` stays 0.
    """
    from scipy.optimize import minimize

    classes = len(graph.classes)
    shown = np.eye(classes)[graph.truth]
    inputs = np.hstack([_inputs(graph), links * _around(graph, shown)])

    def loss(flat: Floats) -> tuple[float, Floats]:
        log_beliefs = _log_softmax(inputs @ flat.reshape(-1, classes))
        gradient = inputs.T @ (np.exp(log_beliefs) - shown)
        gradient[-classes:] = (gradient[-classes:] + gradient[-classes:].T) / 2
        return float(flat @ flat / 2 - np.vdot(log_beliefs, shown)), gradient.ravel() + flat

    best = minimize(loss, np.zeros(inputs.shape[1] * classes), jac=True, method="L-BFGS-B")
    weights = Weights.of(best.x.reshape(-1, classes))
    return Weights(weights.node, (weights.edge + weights.edge.T) / 2)


def own_inference(graph: Graph, method: str) -> Weights:
    """Climb the likelihood, with `method` supplying the expected counts in its gradient.

    The climb starts from the features alone. An approximate gradient jumps when a cluster flips, so only its
    signs are used (Rprop): a weight's step grows while its sign holds, and halves when it turns.
    """
    start = pseudo_likelihood(graph, links=False)
    stacked = np.vstack([start.node, start.edge])
    steps, last = np.full_like(stacked, 0.1), np.zeros_like(stacked)
    for _ in range(STEPS):
        signs = np.sign(gradient(graph, method, Weights.of(stacked)))
        turned = signs * last < 0
        steps *= np.where(turned, 0.5, np.where(signs * last > 0, 1.2, 1))
        last = np.where(turned, 0, signs)
        stacked = stacked + steps * last
    return Weights.of(stacked)


def gradient(graph: Graph, method: str, weights: Weights) -> Floats:
    """Of the log posterior, stacked: the counts in the graph, less those that `method` expects."""
    options = weights.options(graph)
    runner = Runner(graph.replace(known=~graph.known), methods.find(method), options | taken_by(method, _INFERENCE))
    *_, last = runner
    messages = runner.method.messages(last.state)
    if messages is None:
        expected = last.beliefs.T @ _around(graph, last.beliefs)
    else:
        # An edge's belief is the potential times each end's belief without the other end's message.
        senders, recipients, values = messages
        without = last.beliefs[recipients] / values
        here, there = without[np.lexsort((senders, recipients))], without[np.lexsort((recipients, senders))]
        totals = ((here @ options["potential"]) * there).sum(axis=1, keepdims=True)
        expected = (here / totals).T @ there * options["potential"]
    shown = np.eye(len(graph.classes))[graph.truth]
    missing = shown.T @ _around(graph, shown) - expected
    node = _inputs(graph).T @ (shown - last.beliefs) - weights.node
    return np.vstack([node, (missing + missing.T) / 4 - weights.edge])


def _around(graph: Graph, beliefs: Floats) -> Floats:
    """The sum of each node's neighbours' beliefs."""
    return np.asarray(graph.adjacency @ beliefs)


def _features(graph: Graph) -> Any:
    assert graph.features is not None
    return graph.features


def _inputs(graph: Graph) -> Floats:
    return np.hstack([_features(graph).toarray(), np.ones((len(graph), 1))])


def _log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(axis=1, keepdims=True)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return logs
