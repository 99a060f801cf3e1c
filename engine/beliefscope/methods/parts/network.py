"""Where phi and psi come from: the user, a classifier, or the known nodes."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.blocks.logs import log
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.network import Network
from beliefscope.core.reductions import normalised
from beliefscope.learning.classifiers import feature_beliefs, training_graph
from beliefscope.learning.classifiers.choices import HAND_SET
from beliefscope.learning.potential import Fit, class_sizes, fit, guessed_strength
from beliefscope.learning.start import PRIORS, Start, choose_start
from beliefscope.methods.parts.potentials import given_edge_potentials, given_potential, given_priors

_LEAST_PHI = 1e-12  # a classifier may be nearly certain, but only the user can rule a class out
_HEAVIEST = 1e290
_PSI = "The edge potential ψ"


class Built(NamedTuple):
    network: Network
    learned: bool
    """Whether psi is learned."""
    start: Start | None
    notes: list[str]
    """Where each potential came from."""


class Priors:
    """phi: the priors given, else a classifier's beliefs."""

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        self.rows, self._given = given_priors(graph, settings["priors"])
        self.everyone = len(self.rows) == len(graph)
        seen = graph.replace(features=None, feature_names=()) if self.everyone else graph
        self.phi1 = feature_beliefs(
            seen, settings["classifier"], settings["training"], settings["seed"], settings["weights"]
        )
        self.trained = self.phi1.model is not None and settings["classifier"] != HAND_SET
        self.notes = [_phi_note(self.phi1.model is not None, len(self.rows), self.everyone), *self.phi1.notes]

    def over(self, beliefs: Floats) -> Floats:
        """A copy of some beliefs, with the priors given in their rows."""
        beliefs = beliefs.copy()
        beliefs[self.rows] = self._given
        return beliefs

    def without_sizes(self) -> Floats:
        """phi, with a trained classifier's leaning to large classes taken out. Spread, that leaning would add up."""
        if not self.trained:
            return self.over(self.phi1.beliefs)
        self.notes.append("The classifier's beliefs are divided by the classes' sizes, so that none gains by its size.")
        return self.over(normalised(self.phi1.beliefs / class_sizes(self.phi1.source)))


def build_network(graph: Graph, settings: Mapping[str, Any], choice: str | None) -> Built:
    """The network that `settings` describe. `choice` is the option start."""
    if graph.undirected.data.max(initial=0) > _HEAVIEST:
        raise InputError("A weight above 1e290 is too large a power of ψ to compute with. Scale the weights down.")
    given = given_potential(graph, settings)
    own = given_edge_potentials(graph, settings["edge_potentials"])
    priors, seed = Priors(graph, settings), settings["seed"]
    phi1, phi = priors.phi1, priors.phi1.beliefs
    if phi.min(initial=1) < _LEAST_PHI:
        phi = (phi + _LEAST_PHI) / (1 + _LEAST_PHI * len(graph.classes))

    @cache
    def start_by(choice: str | None) -> Start:
        return choose_start(graph, priors.over(phi1.held_out), choice, seed)

    if given:
        psi, note = given
        w = log(psi)
    else:
        source = training_graph(phi1.graph, settings["training"])
        if source is phi1.graph:
            held_out, start = priors.over(phi1.held_out), start_by(None)
        else:
            held_out = feature_beliefs(source, settings["classifier"], None, seed, phi1.weights).held_out
            start = choose_start(source, held_out, None, seed)
        learned, note = _learned(source, held_out, start, priors.trained)
        if learned.trust != 1:
            phi = learned.calibrated(phi)
            note += " The classifier's beliefs are recalibrated to suit it."
        w = learned.w - learned.w.max()
        if not graph.weighted:  # rows that add up to about 1 are easier to read, unless raised to a weight
            w -= np.log(np.exp(w).sum(axis=1).mean())
        psi = np.exp(w)
    notes = [*priors.notes, note]
    if own:
        notes.append(f"{_counted(len(own), 'edge has', 'edges have')} a potential given in place of ψ.")
    network = Network(graph, priors.over(phi), psi, w, own)
    if choice == PRIORS or (choice is None and (given or priors.everyone)):
        return Built(network, not given, None, notes)
    start = start_by(choice)
    if start.guess is not None and choice is None:
        start = start._replace(guess=priors.over(start.guess))
    return Built(network, not given, start, notes)


def _learned(graph: Graph, phi: Floats, start: Start, calibrate: bool) -> tuple[Fit, str]:
    """The fit to a graph's known nodes, and a note on what it rests on."""
    edges, known = graph.undirected, graph.known
    scale = float(edges.data.mean()) if edges.nnz else 1.0
    reached, sizes = edges[np.flatnonzero(known)].indices, np.bincount(graph.labels[known], minlength=1)
    lacks = {
        "no known node has a neighbour": known.any() and not len(reached),
        "fewer than two classes have a known node": np.count_nonzero(sizes) < 2,
        "no class has two known nodes": sizes.max() < 2,
    }
    if lack := next(filter(lacks.get, lacks), None):
        guess = guessed_strength(graph) * np.eye(len(graph.classes))
        return Fit(guess / scale), f"{_PSI} cannot be learned, since {lack}. Neighbours are taken to be alike."
    unit = graph.replace(adjacency=edges / scale, directed=False) if scale != 1 else graph
    learned, joined = fit(unit, phi, start, calibrate), int(known[reached].sum()) // 2
    note = (
        f"{_PSI} is learned from {sizes.sum():,} known nodes and their "
        f"neighbours; {_counted(joined, 'edge joins', 'edges join')} two known nodes."
    )
    return learned._replace(w=learned.w / scale), note


def _phi_note(classified: bool, given: int, everyone: bool) -> str:
    if everyone:
        return "The priors φ are those given."
    rest = "come from a classifier on the features" if classified else "are uniform"
    return f"The priors φ {rest}{f', but for the {given:,} given' if given else ''}."


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
