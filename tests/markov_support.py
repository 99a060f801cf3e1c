"""Small graphs, and the Markov network's formulas written out the slow, plain way."""

import itertools

import numpy as np
from scipy.sparse import coo_array

import beliefscope as bs

ITERATIVE = ("ica", "mean-field", "loopy-bp")
ALL = (*ITERATIVE, "exact")
GREEN, RED = 0, 1


def graph_of(edges, known, size=None, classes=("green", "red")):
    """`edges` are (node, node) or (node, node, weight), and `known` is {node: class index}."""
    size = size or max(max(edge[:2]) for edge in edges) + 1
    ones, others, weights = np.reshape([(*edge, 1)[:3] for edge in edges], (-1, 3)).T
    links = coo_array((weights, (ones.astype(int), others.astype(int))), shape=(size, size))
    return bs.from_arrays(links + links.T, [known.get(node, -1) for node in range(size)], classes=classes)


def path(size):
    return [(node, node + 1) for node in range(size - 1)]


def clique(size):
    return list(itertools.combinations(range(size), 2))


def random_case(seed, forest=False, zeros=False, size=8):
    """A graph and its options. Seeds vary the classes, and whether edges have weights or matrices."""
    rng = np.random.default_rng(seed)
    count = 2 + seed % 2
    if forest:
        pairs = [(int(rng.integers(node)), node) for node in range(1, size) if node == 1 or rng.random() < 0.85]
    else:
        pairs = [pair for pair in clique(size) if pair == (0, 1) or rng.random() < 3 / size]
    names = rng.permutation(size).tolist()
    edges = [(names[a], names[b], rng.uniform(0.3, 2.5) if seed % 3 == 0 else 1) for a, b in pairs]
    known = {node: int(rng.integers(count)) for node in range(size) if rng.random() < 0.25}

    def matrix():
        values = np.triu(rng.uniform(0.1, 2, (count, count)) * (rng.random((count, count)) > 0.35 * zeros))
        values[0, 0] += not values.any()
        return (values + np.triu(values, 1).T).tolist()

    options = {"potential": matrix(), "priors": rng.dirichlet(np.ones(count), size)}
    if seed % 5 == 0:
        options["edge_potentials"] = [[a, b, matrix()] for a, b, _ in edges[:2]]
    return graph_of(edges, known, size, "abc"[:count]), options


def potentials(graph, options):
    """phi with the known nodes clamped, and psi for each edge from both ends."""
    phi = np.array(options["priors"])
    phi[graph.known] = np.eye(len(graph.classes))[graph.truth[graph.known]]
    own = {frozenset((a, b)): matrix for a, b, matrix in options.get("edge_potentials", ())}
    psi = {}
    for a, b, weight in zip(*graph.edges(), strict=True):
        psi[a, b] = psi[b, a] = np.array(own.get(frozenset((a, b)), options["potential"])) ** weight
    return phi, psi


def brute_force(graph, options):
    """The marginals, from every labelling. None if every labelling is impossible."""
    phi, psi = potentials(graph, options)
    labellings = np.array(list(itertools.product(range(len(graph.classes)), repeat=len(graph))))
    scores = phi[np.arange(len(graph)), labellings].prod(axis=1)
    for (a, b), table in psi.items():
        scores *= table[labellings[:, a], labellings[:, b]] if a < b else 1
    if not scores.any():
        return None
    return np.array([np.bincount(column, scores) for column in labellings.T]) / scores.sum()


def free_energy(graph, options, beliefs):
    phi, psi = potentials(graph, options)
    free = beliefs[~graph.known]
    nodes = (free * np.log(free / phi[~graph.known])).sum()
    return nodes - sum(beliefs[a] @ np.log(table) @ beliefs[b] for (a, b), table in psi.items()) / 2


def by_the_formulas(method, graph, options, orders, simultaneous=False, damping=0.0):
    """The beliefs and messages after an iteration in each of `orders`, one node at a time."""
    phi, psi = potentials(graph, options)
    beliefs, labels = phi.copy(), phi.argmax(axis=1)
    messages = {(a, b): unit(phi[a] @ psi[a, b] if graph.known[a] else np.ones(len(phi[a]))) for a, b in psi}
    for order in orders:
        seen = (beliefs.copy(), labels.copy(), dict(messages)) if simultaneous else (beliefs, labels, messages)
        for i in order:
            around = [b for a, b in psi if a == i]
            if method == "ica":
                beliefs[i] = unit(phi[i] * np.prod([psi[i, j][seen[1][j]] for j in around], axis=0))
                labels[i] = beliefs[i].argmax()
            elif method == "mean-field":
                fresh = unit(phi[i] * np.exp(sum(np.log(psi[i, j]) @ seen[0][j] for j in around)))
                beliefs[i] = damping * beliefs[i] + (1 - damping) * fresh
            else:
                beliefs[i] = unit(phi[i] * np.prod([seen[2][j, i] for j in around], axis=0))
                for j in around:
                    product = phi[i] * np.prod([seen[2][k, i] for k in around if k != j], axis=0)
                    messages[i, j] = damping * messages[i, j] + (1 - damping) * unit(product @ psi[i, j])
    return beliefs, messages


def unit(values):
    return values / values.sum()
