import base64
import copy
import json
import re
import zlib
from pathlib import Path

import numpy as np
import pytest

import beliefscope as bs
from beliefscope.core import limits
from beliefscope.workspace import Workspace, dumps, from_link, is_workspace, links, loads, to_link
from keeping.awkward import BUNDLED, awkward_graph, contents
from support import random_graph

FROZEN = Path(__file__).parent / "frozen"
"""Files as released versions wrote them. Add to these, and never change one."""
VERSION_1 = (FROZEN / "version-1.json").read_bytes()
VERSION_1_GRAPH = {
    "nodes": ("007", "7", "=1+1", "Zoë"),
    "names": ["<b>x</b>", "R&D", "$x$", "北京"],
    "classes": ("NA", "empty", "red"),
    "truth": [0, -1, 2, 2],
    "known": [True, False, False, True],
    "directed": True,
    "weighted": True,
    "adjacency": [[0, 0.1 + 0.2, 0, 0], [2, 0, 1 / 3, 0], [0, 0, 0, 0], [0, 0, 1e-9, 0]],
    "feature_names": ("age", "unused"),
    "features": [[1.5, 0], [0, 0], [-2, 0], [0, 0]],
    "positions": [[0, 0], [100.25, -50], [200, 1 / 7], [300, 0]],
}


def places(document, path=()):
    """The path to every value in a JSON document."""
    for key, value in document.items() if isinstance(document, dict) else enumerate(document):
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from places(value, (*path, key))


def changed(path, value):
    document = part = json.loads(VERSION_1)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = copy.deepcopy(value)
    return json.dumps(document).encode()


def test_version_1_opens_whole():
    opened = loads(VERSION_1)
    assert contents(opened.graph) == VERSION_1_GRAPH
    assert (opened.method, opened.step) == ("relational", 3)
    assert opened.settings == {"schedule": ["=1+1", "7"], "tolerance": 1e-9}
    assert (opened.graph.title, opened.graph.settings) == ("Frozen", {"method": "relational", "carry": 3})


def test_a_version_1_link_opens_whole():
    assert contents(from_link((FROZEN / "version-1.link").read_text("ascii").strip())) == VERSION_1_GRAPH


@pytest.mark.parametrize("seed", range(20))
def test_a_workspace_reopens_to_the_same_bits(seed):
    graph = awkward_graph(seed).replace(title="Zoë's", settings={"carry": 4})
    chosen = {"schedule": "random", "seed": np.int64(seed)}
    data = dumps(Workspace(graph, "relational", chosen, 5))
    opened = loads(data)
    assert is_workspace(data)
    assert dumps(opened) == data
    assert contents(opened.graph) == contents(from_link(to_link(graph))) == contents(graph)
    again = bs.run(opened.graph, opened.method, **opened.settings)
    assert again.to_pandas().equals(bs.run(graph, "relational", **chosen).to_pandas())


@pytest.mark.parametrize("name", BUNDLED)
def test_every_sample_reopens(name):
    graph = bs.sample(name)
    opened = loads(dumps(Workspace(graph))).graph
    assert (contents(opened), opened.settings) == (contents(graph), graph.settings)


def test_the_methods_compared_are_kept_and_checked():
    saved = dumps(Workspace(bs.sample("lecture"), compared=("ica", "relational")))
    assert loads(saved).compared == ("ica", "relational")
    assert loads(VERSION_1).compared == ()
    for wrong in ("ica", ["ica"] * 5, [["ica"]], ["guess"]):
        with pytest.raises(bs.InputError, match=r"compared|guess"):
            loads(json.dumps(json.loads(saved) | {"compared": wrong}).encode())


def test_an_unnatural_order_is_kept():
    graph = random_graph(0, size=3).replace(ids=("b", "10", "2"), classes=("z", "a", "m"))
    assert contents(loads(dumps(Workspace(graph))).graph) == contents(graph)


def test_a_workspace_saved_again_by_an_editor_opens():
    text = json.dumps(json.loads(VERSION_1), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert contents(loads(text.encode("utf-8-sig")).graph) == VERSION_1_GRAPH


@pytest.mark.parametrize("data", [b"", b"source,target\n", b'{"nodes": [{"id": "beliefscope-workspace"}]}'])
def test_other_files_are_not_workspaces(data):
    assert not is_workspace(data)
    with pytest.raises(bs.InputError, match="not a Beliefscope workspace"):
        loads(data)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["version"], 3, "newer release"),
        (["method"], "magic", "no method 'magic'"),
        (["step"], -1, "'step' must be a whole number"),
        (["settings", "max_iterations"], 10**9, "max_iterations must be"),
        (["settings", "deep"], json.loads("[" * 99 + "]" * 99), "nested"),
        (["graph", "settings", "carry"], 99, "carry must be"),
        (["graph", "nodes", "id", 0], "7", "'graph.nodes.id' must be a list without repeats"),
        (["graph", "nodes", "known", 1], True, "'7' is known but has no class"),
        (["graph", "nodes", "x"], [0], "list of 4 entries"),
        (["graph", "edges", "target", 0], 4, "from 0 to 3"),
        (["graph", "edges", "target", 0], 0, "to itself"),
        (["graph", "edges", "weight", 0], -1, "above 0"),
        (["graph", "edges", "weight", 0], 1e308, "up to"),
        (["graph", "directed"], False, "an edge twice"),
    ],
)
def test_a_fault_is_named(path, value, message):
    with pytest.raises(bs.InputError, match=re.escape(message)):
        loads(changed(path, value))


@pytest.mark.parametrize("value", [None, True, -1, 1, 0.5, 10**400, float("nan"), "", "\ud800", [], [[]], {}])
def test_any_changed_value_is_refused_or_gives_a_workspace_that_saves_and_runs(value):
    for path in places(json.loads(VERSION_1)):
        try:
            opened = loads(changed(path, value))
            trace = bs.run(opened.graph, opened.method, **opened.settings)
        except bs.InputError:
            continue
        assert np.isfinite(trace.beliefs()).all()
        assert contents(loads(dumps(opened)).graph) == contents(opened.graph)


@pytest.mark.parametrize("data", [VERSION_1[:-9], VERSION_1[:-1] + b"\xff", VERSION_1[:-1] + b',"a":' + b"[" * 10**5])
def test_a_damaged_file_is_refused(data):
    with pytest.raises(bs.InputError, match="damaged"):
        loads(data)


@pytest.mark.parametrize("limit", ["BYTES", "NODES", "EDGES", "CLASSES", "FEATURES"])
def test_the_readers_limits_hold(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(bs.InputError, match="limit"):
        loads(VERSION_1)


def test_version_2_opens_whole_and_is_written_only_when_needed():
    saved = loads((FROZEN / "version-2.json").read_bytes())
    assert (saved.compared, saved.graph.colours) == (("ica", "loopy-bp"), {"green": "#123456", "red": "#D55E00"})
    assert saved.each["loopy-bp"] == {"agreement": 0.7}
    assert saved.each["ica"]["training"].nodes == ("1", "2")
    assert json.loads(dumps(saved))["version"] == 2
    assert json.loads(dumps(Workspace(saved.graph)))["version"] == 1


def test_a_python_object_cannot_be_saved():
    graph = awkward_graph(0)
    with pytest.raises(bs.InputError, match="a function cannot be saved"):
        dumps(Workspace(graph, "iterative", {"classifier": awkward_graph}))


def test_only_small_graphs_have_links():
    assert re.fullmatch(r"[\w-]{100,600}", to_link(bs.sample("lecture")), re.ASCII)
    assert to_link(random_graph(0, size=400, weighted=True)) is None


def test_a_damaged_link_is_refused():
    link = to_link(bs.sample("lecture"))
    swapped = [link[:at] + ("A" if link[at] != "A" else "B") + link[at + 1 :] for at in range(len(link) - 1)]
    for text in [*(link[:end] for end in range(len(link))), *swapped, "é" + link]:
        with pytest.raises(bs.InputError, match="damaged"):
            from_link(text)


def test_a_link_cannot_unpack_without_bound():
    packed = zlib.compress(VERSION_1 + b" " * links.MOST_UNPACKED)
    with pytest.raises(bs.InputError, match="unpacks to more than"):
        from_link(base64.urlsafe_b64encode(packed).decode())
    with pytest.raises(bs.InputError, match="too long"):
        from_link("A" * 10**5)
