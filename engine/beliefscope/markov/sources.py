"""Where phi and psi come from: the user, a classifier, or the known nodes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from beliefscope.classifiers import feature_beliefs
from beliefscope.graph import Graph
from beliefscope.markov.network import Network
from beliefscope.markov.options import agreeing, given_edge_potentials, given_potential, given_priors


def build_network(graph: Graph, settings: Mapping[str, Any], notes: list[str]) -> Network:
    """The network that `settings` describe. Adds to `notes` where each potential came from."""
    count = len(graph.classes)
    given = given_potential(graph, settings) or (agreeing(0.8, count), "The agreement is taken to be 0.8.")
    own = given_edge_potentials(graph, settings["edge_potentials"])
    rows, priors = given_priors(graph, settings["priors"])
    phi = np.full((len(graph), count), 1 / count)
    if graph.features is not None and len(rows) < len(graph):
        phi1 = feature_beliefs(
            graph, settings["classifier"], settings["training"], settings["seed"], settings["weights"]
        )
        phi = phi1.beliefs.copy()
    phi[rows] = priors
    notes.append(given[1])
    return Network(graph, phi, given[0], own)
