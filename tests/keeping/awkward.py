"""Seeded graphs with awkward names and numbers, and what it means for two graphs to be the same."""

import numpy as np
from scipy.sparse import csr_array

import beliefscope as bs
from beliefscope.core.ordering import natural_order
from support import random_graph

BUNDLED = [name for name, sample in bs.gallery().items() if not sample.remote]
NAMES = (
    "<b>x</b>", "R&D", "$x$", "*x*", "=1+1", "007", "7", "NA", "-1", "+x", "@home", "'=x", "''", "'tis",
    "Zoë", "北京", 'say "hi"', "a,b", "a;b", "1.50", "1e3", "true", "#1", "a\\b", "two\nlines",
    "</script>", "href", "50%", "source",
)  # fmt: skip


def picked(rng, count):
    names = rng.choice(NAMES, count, replace=False).tolist()
    return tuple(names[place] for place in natural_order(names))


def awkward_graph(seed):
    rng = np.random.default_rng(seed)
    size, classes = int(rng.integers(6, 16)), int(rng.integers(2, 5))
    directed, weighted, named, placed, featured = (rng.random(5) < 0.5).tolist()
    graph = random_graph(seed, size, classes, 4, rng.choice([0.3, 0.6, 1]), directed, weighted)
    truth = np.where(graph.known | (rng.random(size) < 0.6), graph.truth, -1)
    table = rng.normal(size=(size, 3)) * 10.0 ** rng.integers(-8, 8, 3) * (rng.random((size, 3)) < 0.5)
    return graph.replace(
        ids=picked(rng, size),
        classes=picked(rng, classes),
        truth=truth,
        names=tuple(rng.choice(NAMES, size).tolist()) if named else None,
        positions=rng.normal(size=(size, 2)) * 100 if placed else None,
        features=csr_array(table) if featured else None,
        feature_names=tuple(rng.choice(NAMES, 3, replace=False).tolist()) if featured else (),
    )


def contents(graph):
    """Everything that a file says about a graph, as plain values that compare exactly."""
    return {
        "nodes": graph.nodes,
        "names": [graph.name(row) for row in range(len(graph))],
        "classes": graph.classes,
        "truth": graph.truth.tolist(),
        "known": graph.known.tolist(),
        "directed": graph.directed,
        "weighted": graph.weighted,
        "adjacency": graph.adjacency.toarray().tolist(),
        "feature_names": graph.feature_names,
        "features": None if graph.features is None else graph.features.toarray().tolist(),
        "positions": None if graph.positions is None else graph.positions.tolist(),
    }
