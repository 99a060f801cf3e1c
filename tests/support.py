"""What several test modules share."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import csr_array

import beliefscope as bs
from beliefscope.core.node import update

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


def assert_same_node_by_node(trace, iterations):
    """Run the trace's rule for one node after another, and compare each iteration's whole state."""
    method, state = trace.method, trace.method.start()
    np.testing.assert_array_equal(state["beliefs"], trace.beliefs(0))
    for number in range(1, min(trace.iterations - (trace.status == "solved"), iterations) + 1):
        after = {key: values.copy() for key, values in state.items()}
        moment = replace(trace.moment(number), before=state, after=after)
        for row in trace.schedule.order(number).tolist():
            update(method, moment, row)
        method.complete(moment)
        state, blocks = moment.after, trace.moment(number).after
        for key in state.keys() - {"messages"}:
            np.testing.assert_allclose(state[key], blocks[key], atol=1e-12, err_msg=f"{key} in iteration {number}")
        if "messages" in state:
            np.testing.assert_allclose(method.messages(state)[2], method.messages(blocks)[2], atol=1e-12)
