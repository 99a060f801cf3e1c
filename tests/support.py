"""What several test modules share."""

from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

import beliefscope as bs

ROOT = Path(__file__).parent.parent
GRAPH_FILES = ROOT.parent / "shared" / "graph_files"

needs_graph_files = pytest.mark.skipif(not GRAPH_FILES.is_dir(), reason="../shared/graph_files is absent")


def random_graph(seed, size=30, classes=3, degree=3.0, known=0.3, directed=False, weighted=False, features=0):
    """A seeded graph in which every node has a true class, and features hint at it."""
    rng = np.random.default_rng(seed)
    links = (rng.random((size, size)) < degree / size) * (rng.uniform(0.2, 3, (size, size)) if weighted else 1.0)
    if not directed:
        links = np.triu(links, 1) + np.triu(links, 1).T
    truth = rng.permutation(np.arange(size) % classes)
    hints = np.arange(features) % classes == truth[:, None]
    table = (rng.random((size, features)) < 0.2 + 0.5 * hints).astype(float) if features else None
    return bs.from_arrays(csr_array(links), truth, table).with_known(known, seed=seed)
