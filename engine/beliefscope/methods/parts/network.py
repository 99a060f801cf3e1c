"""Where phi and psi come from: the user, a classifier, or the known nodes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.blocks.logs import log
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.network import Network
from beliefscope.learning.classifiers import feature_beliefs, training_graph
from beliefscope.learning.classifiers.choices import HAND_SET
from beliefscope.learning.potential import Fit, fit, guessed_strength
from beliefscope.learning.trials import tried
from beliefscope.methods.parts.potentials import given_edge_potentials, given_potential, given_priors

_LEAST_PHI = 1e-12  # a classifier may be nearly certain, but only the user can rule a class out
_HEAVIEST = 1e290
_PSI = "The edge potential psi"
_GUESS = "Neighbours are taken to be alike."


def build_network(graph: Graph, settings: Mapping[str, Any], notes: list[str]) -> Network:
    """The network that `settings` describe. Adds to `notes` where each potential came from."""
    if graph.undirected.data.max(initial=0) > _HEAVIEST:
        raise InputError("A weight above 1e290 is too large a power of psi to compute with. Scale the weights down.")
    given = given_potential(graph, settings)
    own = given_edge_potentials(graph, settings["edge_potentials"])
    rows, priors = given_priors(graph, settings["priors"])
    seed, everyone = settings["seed"], len(rows) == len(graph)
    seen = graph.replace(features=None, feature_names=()) if everyone else graph
    phi1 = feature_beliefs(seen, settings["classifier"], settings["training"], seed, settings["weights"])
    phi = phi1.beliefs
    if phi.min() < _LEAST_PHI:
        phi = (phi + _LEAST_PHI) / (1 + _LEAST_PHI * len(graph.classes))
    classified = phi1.model is not None
    notes += [_phi_note(classified, len(rows), everyone), *phi1.notes]

    if given:
        psi, note = given
        w = log(psi)
    else:
        calibrate = classified and settings["classifier"] != HAND_SET
        source = training_graph(seen, settings["training"])
        if source is seen:
            held_out = phi1.held_out
            held_out[rows] = priors
        else:
            held_out = feature_beliefs(source, settings["classifier"], None, seed, phi1.weights).held_out
        learned, note = _learned(source, held_out, calibrate, seed)
        if learned.trust != 1:
            phi = learned.calibrated(phi)
            note += " The classifier's beliefs are recalibrated to suit it."
        w = learned.w - learned.w.max()
        if not graph.weighted:  # rows that add up to about 1 are easier to read, unless raised to a weight
            w -= np.log(np.exp(w).sum(axis=1).mean())
        psi = np.exp(w)
    notes.append(note)
    if own:
        notes.append(f"{_counted(len(own), 'edge has', 'edges have')} a potential given in place of psi.")
    phi = phi.copy()
    phi[rows] = priors
    return Network(graph, phi, psi, w, own)


def _learned(graph: Graph, phi: Floats, calibrate: bool, seed: int) -> tuple[Fit, str]:
    """The fit to a graph's known nodes, and a note on what it rests on."""
    edges, known = graph.undirected, graph.known
    scale = float(edges.data.mean()) if edges.nnz else 1.0
    unit = graph.replace(adjacency=edges / scale, directed=False) if scale != 1 else graph
    guess = guessed_strength(graph) * np.eye(len(graph.classes))
    reached = edges[np.flatnonzero(known)].indices
    if len(np.unique(graph.labels[known])) < 2 or not len(reached):
        lack = (
            "no known node has a neighbour"
            if known.any() and not len(reached)
            else "fewer than two classes have a known node"
        )
        return Fit(guess / scale), f"{_PSI} cannot be learned, since {lack}. {_GUESS}"
    learned = fit(unit, phi, calibrate, seed)
    w, instead = tried(unit, learned.calibrated(phi) if calibrate else phi, learned.w, seed)
    joined = int(known[reached].sum()) // 2
    if instead:
        note = f"{_PSI} is learned: on known nodes hidden as a test, {instead} beat the first fit."
    elif joined or np.ptp(phi[reached], axis=1).any():
        note = (
            f"{_PSI} is learned from {np.count_nonzero(known):,} known nodes and their "
            f"neighbours; {_counted(joined, 'edge joins', 'edges join')} two known nodes."
        )
    else:
        note = f"{_PSI} cannot be learned, since no edge joins two known nodes. {_GUESS}"
    return learned._replace(w=w / scale), note


def _phi_note(classified: bool, given: int, everyone: bool) -> str:
    if everyone:
        return "The priors phi are those given."
    rest = "come from a classifier on the features" if classified else "are uniform"
    return f"The priors phi {rest}{f', but for the {given:,} given' if given else ''}."


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
