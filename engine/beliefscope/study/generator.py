"""Sen and Getoor's synthetic graphs: preferential attachment (after Bollobás et al. 2003), with classes.

Start with one node. With probability alpha, add an edge from a uniformly chosen node; otherwise add a node
with a random class and link it. The other end has the same class with probability rho, else a different
one, and is chosen in proportion to degree. Stop at n nodes, then draw each node's words, with noise omega.
"""

from collections.abc import Iterator

import numpy as np

from beliefscope.core.arrays import Floats, Ints, csr_array
from beliefscope.core.build import from_arrays
from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.core.options import Option, resolve

WORDS, DRAWS = 10, 4
MOST_EDGES = 5_000_000

PARAMETERS = (
    Option("n", "Nodes (n)", "int", 300, "How many nodes the graph has.", low=2, high=1_000_000),
    Option(
        "alpha", "Link density (α)", "float", 0.3,
        "The chance that a step joins two old nodes. The graph has about 1 / (1 − α) edges for each node.",
        high=0.9, step=0.05,
    ),
    Option(
        "rho", "Same-class links (ρ)", "float", 0.8, "The chance that an edge joins two nodes of one class.",
        step=0.05,
    ),
    Option(
        "omega", "Feature noise (ω)", "float", 0.3,
        "The chance that a word is drawn without regard to the class. At 1 the features say nothing.",
        step=0.05,
    ),
    Option("classes", "Classes", "int", 2, "How many classes there are.", low=2, high=100),
    Option("seed", "Seed", "int", 0, "The same seed gives the same graph.", high=2**32 - 1),
)  # fmt: skip


def generate(
    n: int = 300, alpha: float = 0.3, rho: float = 0.8, omega: float = 0.3, classes: int = 2, seed: int = 0
) -> Graph:
    """A graph with a true class and word counts on every node, and no node known.

    With one seed, omega changes only the words.

    >>> generate(n=100, alpha=0, rho=1).edge_count  # a tree for each class
    98
    """
    given = {"n": n, "alpha": alpha, "rho": rho, "omega": omega, "classes": classes, "seed": seed}
    n, alpha, rho, omega, classes, seed = resolve("The generator", PARAMETERS, given, {}).values()
    if n / (1 - alpha) > MOST_EDGES:
        raise InputError(
            f"That graph would have about {n / (1 - alpha):,.0f} edges, and the limit is {MOST_EDGES:,}. "
            "Lower n or alpha."
        )
    for_classes, for_edges, for_words = np.random.default_rng(seed).spawn(3)
    truth = for_classes.integers(classes, size=n)
    low, high = _grow(truth.tolist(), classes, alpha, rho, _uniforms(for_edges))
    half = csr_array((np.ones(len(low)), (low, high)), shape=(n, n))
    words = _words(truth, classes, omega, for_words)
    return from_arrays(half + half.T, truth, words, classes=[str(c) for c in range(classes)]).replace(
        known=np.zeros(n, dtype=bool),
        feature_names=tuple(f"word {word}" for word in range(WORDS)),
        title=f"Generated: n = {n}, α = {alpha:g}, ρ = {rho:g}, ω = {omega:g}, seed {seed}",
    )


def _grow(truth: list[int], classes: int, alpha: float, rho: float, draws: Iterator[float]) -> list[Ints]:
    """The lower and the higher end of each edge.

    Each class has an urn with one ticket for every edge at every member, so a uniform draw from it is a
    draw in proportion to degree. A node without an edge holds one ticket, or no first edge could form.
    """
    n = len(truth)
    urns: list[list[int]] = [[] for _ in range(classes)]
    members = [0] * classes
    degree = [0] * n
    edges: set[int] = set()
    urns[truth[0]].append(0)
    members[truth[0]] = size = 1
    while size < n:
        if next(draws) < alpha:
            node = int(next(draws) * size)
        else:
            node, size = size, size + 1
            urns[truth[node]].append(node)
            members[truth[node]] += 1
        wanted = truth[node]
        if next(draws) >= rho:
            wanted = (wanted + 1 + int(next(draws) * (classes - 1))) % classes
        urn = urns[wanted]
        if members[wanted] <= degree[node] + 1 and not any(_free(node, other, n, edges) for other in urn):
            continue
        while not _free(node, other := urn[int(next(draws) * len(urn))], n, edges):
            pass
        edges.add(_pair(node, other, n))
        for end in (node, other):
            if degree[end]:
                urns[truth[end]].append(end)
            degree[end] += 1
    return list(np.divmod(np.fromiter(edges, np.int64, len(edges)), n))


def _pair(node: int, other: int, n: int) -> int:
    return node * n + other if node < other else other * n + node


def _free(node: int, other: int, n: int, edges: set[int]) -> bool:
    """Whether an edge between the two would be neither a self-loop nor a repeat."""
    return node != other and _pair(node, other, n) not in edges


def _uniforms(rng: np.random.Generator) -> Iterator[float]:
    while True:
        yield from rng.random(2048).tolist()


def _words(truth: Ints, classes: int, omega: float, rng: np.random.Generator) -> Floats:
    """Word counts. A draw is uniform with probability omega, else binomial around the class's own place."""
    shape = (len(truth), DRAWS)
    telling = rng.binomial(WORDS - 1, (1 + truth[:, None]) / (1 + classes), shape)
    drawn = np.where(rng.random(shape) < omega, rng.integers(WORDS, size=shape), telling)
    cells = drawn + WORDS * np.arange(len(truth))[:, None]
    return np.bincount(cells.ravel(), minlength=WORDS * len(truth)).reshape(-1, WORDS).astype(np.float64)
