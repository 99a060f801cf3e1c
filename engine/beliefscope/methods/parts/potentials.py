"""The options that set the potentials, and the checks on what users type into them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from beliefscope.core.arrays import Floats, Ints
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.options import Option
from beliefscope.learning.classifiers import CLASSIFIER, TRAINING, WEIGHTS

AGREEMENT = Option(
    "agreement", "Agreement", "float", None,
    "The edge potential of two equal classes. The other classes share the rest equally.",
    step=0.01, unset="learned", rivals=("potential",),
)  # fmt: skip
POTENTIAL = Option(
    "potential", "Edge potential", "matrix", None,
    "How well each pair of classes suits an edge: a symmetric matrix, in place of an agreement.",
    unset="from the agreement, or learned", rivals=("agreement",),
)  # fmt: skip
EDGE_POTENTIALS = Option(
    "edge_potentials", "One edge's own potential", "edge-matrices", None,
    "Edges that have a matrix of their own: [[node, node, matrix], ...].", advanced=True,
)  # fmt: skip
PRIORS = Option(
    "priors", "Priors", "node-vectors", None,
    "What nodes believe before they hear from any neighbour: {node: [one number for each class]}.",
    unset="from the features, or uniform", advanced=True,
)  # fmt: skip

NETWORK = (AGREEMENT, POTENTIAL, EDGE_POTENTIALS, PRIORS, CLASSIFIER, TRAINING, WEIGHTS)


def agreeing(agreement: float, count: int) -> Floats:
    """The potential with `agreement` on the diagonal, and the rest of each row shared equally.

    >>> agreeing(0.5, 3)[0].tolist()
    [0.5, 0.25, 0.25]
    """
    return np.where(np.eye(count, dtype=bool), agreement, (1 - agreement) / max(count - 1, 1))


def given_potential(graph: Graph, settings: Mapping[str, Any]) -> tuple[Floats, str] | None:
    """psi and a note on its source, unless it is to be learned. A caller's choice beats a preset."""
    agreement, potential = settings["agreement"], settings["potential"]
    if agreement is not None and potential is not None:
        preset_agreement = agreement == AGREEMENT.parse(graph.settings.get("agreement"))
        preset_potential = np.array_equal(potential, POTENTIAL.parse(graph.settings.get("potential")))
        if preset_agreement == preset_potential:
            raise InputError("Give an agreement or a potential, not both: each sets the whole edge potential.")
        potential = None if preset_potential else potential
    if potential is not None:
        return _matrix(graph, potential, "The potential"), "The edge potential ψ is the matrix given."
    if agreement is not None:
        note = f"The edge potential ψ is set by the agreement {agreement:g}."
        return agreeing(agreement, len(graph.classes)), note
    return None


def given_edge_potentials(graph: Graph, given: Any) -> dict[tuple[int, int], Floats]:
    """The matrix of each edge that has its own, by the edge's two rows."""
    shape = "The edge potentials must be a list such as [[node, node, matrix], ...]."
    if not isinstance(given, list | tuple | None):
        raise InputError(shape)
    own: dict[tuple[int, int], Floats] = {}
    for item in given or ():
        if not isinstance(item, list | tuple) or len(item) != 3:
            raise InputError(shape)
        one, other = sorted(map(graph.row, item[:2]))
        edge = f"between '{item[0]}' and '{item[1]}'"
        if not graph.undirected[one, other]:
            raise InputError(f"There is no edge {edge} to give a potential to.")
        if (one, other) in own:
            raise InputError(f"The edge {edge} is given two potentials.")
        own[one, other] = _matrix(graph, item[2], f"The potential {edge}")
    return own


def given_priors(graph: Graph, given: Any) -> tuple[Ints, Floats]:
    """The rows that are given a prior, and those priors, each scaled to add up to 1."""
    count = len(graph.classes)
    each = f"one number for each class ({', '.join(graph.classes)})"
    if given is None or isinstance(given, Mapping):
        pairs = (given or {}).items()
        rows = np.array([graph.row(node) for node, _ in pairs], dtype=np.int64)
        listed = [_numbers(prior, (count,), f"The prior of node '{node}'", each) for node, prior in pairs]
        priors = np.reshape(listed, (len(rows), count))
    else:
        rows = np.arange(len(graph))
        table = f"{each}, as {{node: [...]}} or in a row for each of the {len(graph)} nodes"
        priors = _numbers(given, (len(graph), count), "The priors", table)
    largest = priors.max(axis=1, keepdims=True)
    if not largest.all():
        raise InputError(f"The prior of node '{graph.nodes[rows[largest.argmin()]]}' is 0 for every class.")
    priors = priors / largest
    return rows, priors / priors.sum(axis=1, keepdims=True)


def _matrix(graph: Graph, given: Any, what: str) -> Floats:
    count, names = len(graph.classes), graph.classes
    matrix = _numbers(given, (count, count), what, f"a row and a column for each class ({', '.join(names)})")
    uneven = np.argwhere(~np.isclose(matrix, matrix.T, rtol=1e-9, atol=0))
    if len(uneven):
        one, other = uneven[0]
        raise InputError(
            f"{what} must be symmetric, but has {matrix[one, other]:g} for {names[one]} with {names[other]} "
            f"and {matrix[other, one]:g} for {names[other]} with {names[one]}."
        )
    if not matrix.any():
        raise InputError(f"{what} is 0 for every pair of classes, which makes any evidence impossible.")
    return np.maximum(matrix, matrix.T)


def _numbers(given: Any, shape: tuple[int, ...], what: str, wanted: str) -> Floats:
    try:
        numbers = np.array(given, dtype=np.float64)
    except TypeError, ValueError, OverflowError:
        raise InputError(f"{what} must have {wanted}, and only numbers.") from None
    if numbers.shape != shape:
        raise InputError(f"{what} must have {wanted}.")
    if not ((numbers >= 0) & (numbers < np.inf)).all():
        raise InputError(f"{what} must hold finite numbers, none of them negative.")
    return numbers
