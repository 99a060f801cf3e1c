"""Layouts and scenes are the same where only numpy can be imported, as in the browser's Python."""

import pickle
import subprocess
import sys

import numpy as np
import pytest

DRAW = """
import pickle, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
import numpy as np
import beliefscope as bs
from beliefscope_ui.desk.layout import positions
from beliefscope_ui.desk.scene import Scene

def graph(size, degree):
    links = np.random.default_rng(size).random((size, size), np.float32) < degree / 2 / size
    return bs.from_arrays(links | links.T, [0, 1, *[-1] * (size - 2)])

layouts = [positions(graph(size, degree)) for size, degree in [(12, 3), (150, 1.5), (300, 5), (3000, 2.5)]]
scenes = [Scene([bs.run(graph(70, 3), name, max_iterations=2)]) for name in ("relational", "loopy-bp")]
chunks = [{name: scene.chunk(name) for name in scene.names()} for scene in scenes]
sys.stdout.buffer.write(pickle.dumps((layouts, chunks)))
"""


def drawn(*missing):
    done = subprocess.run([sys.executable, "-c", DRAW, *missing], capture_output=True)
    assert not done.returncode, done.stderr.decode()
    return pickle.loads(done.stdout)


def test_layouts_and_scenes_need_only_numpy():
    layouts, scenes = drawn("scipy", "pandas", "pyarrow", "sklearn", "streamlit", "networkx")
    usual_layouts, usual_scenes = drawn()
    assert all(map(np.array_equal, layouts, usual_layouts, strict=True))
    for chunks, usual in zip(scenes, usual_scenes, strict=True):
        assert chunks.keys() == usual.keys()
        assert chunks["graph"] == usual["graph"]
        last = [np.frombuffer(each["0/curves/0"][-64 * 2 * 8 :]) for each in (chunks, usual)]
        assert last[0] == pytest.approx(last[1], abs=1e-12)
