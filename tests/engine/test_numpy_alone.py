"""All that the browser runs gives the same numbers where only numpy can be imported."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

BLOCKED = ["scipy", "pandas", "pyarrow", "sklearn", "streamlit", "networkx"]

WORK = """
import pickle, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))

import numpy as np
import beliefscope as bs
from beliefscope import edits, practice, workspace
from beliefscope.study import generate
from beliefscope_ui.desk import layout
from beliefscope_ui.desk.scene import Scene

found = {}
generated = generate(n=400, classes=3, alpha=0.4, rho=0.8, omega=0.3, seed=1).with_known(0.1)
rng = np.random.default_rng(0)
arcs = (rng.random((40, 40)) < 0.04) * rng.integers(1, 4, (40, 40))
directed = bs.from_arrays(arcs, np.arange(40) % 2, rng.random((40, 3))).with_known(0.3)
for name in bs.methods.available():
    for graph in (directed, generated)[: 1 + (name not in ("exact", "gibbs"))]:
        trace = bs.run(graph, name)
        said = trace.explain(np.argmin(graph.known))
        found[name, len(graph)] = [trace.iterations, *trace.beliefs().ravel(), *said.totals]
found["first guess"] = bs.solve(generated.replace(features=None, feature_names=()), "loopy-bp").ravel()
found["spreading's limit"] = bs.solve(generated, "spreading", tolerance=1e-11).ravel()

path = bs.from_arrays(np.eye(3000, k=1, dtype=bool) | np.eye(3000, k=-1, dtype=bool), [0, *[-1] * 2998, 1])
found["limit"] = bs.solve(path).ravel()
found["a long chain"] = bs.solve(path, max_iterations=3).ravel()
found["directed limit"] = bs.solve(directed, direction="outgoing").ravel()

edited = edits.apply(directed, {"op": "remove-node", "node": "3"})
reopened = workspace.loads(workspace.dumps(workspace.Workspace(edited, "loopy-bp", {}, 0))).graph
found["workspace"] = bs.solve(reopened, "loopy-bp").ravel()
found["practice"] = [value for kind in practice.KINDS for value in practice.problem(kind, 7).answer]
found["check"] = [bs.check(lambda node: sum(u.weight * u.belief for u in node.neighbours), "relational").passed]
found["layout"] = layout.positions(directed).ravel()
scene = Scene([bs.run(directed, "loopy-bp")])
found["scene"] = [len(scene.chunk(name)) > 0 for name in scene.names()]
sys.stdout.buffer.write(pickle.dumps(found))
"""


def test_the_same_numbers():
    runs = [subprocess.run([sys.executable, "-c", WORK, *blocked], capture_output=True) for blocked in ([], BLOCKED)]
    assert [run.returncode for run in runs] == [0, 0], [run.stderr.decode() for run in runs]
    full, alone = (pickle.loads(run.stdout) for run in runs)
    for key, values in full.items():
        assert np.array(alone[key], float) == pytest.approx(np.array(values, float), abs=1e-9), key
