"""The widget, driven by the messages that its player sends."""

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

import beliefscope as bs
from beliefscope_ui import show
from beliefscope_ui.desk.scene.packing import unpack

SIX_RED = {"do": "edit", "edit": {"op": "class", "node": "6", "class": "red"}}


def send(widget, message):
    replies = []
    widget.send = lambda content, buffers=(): replies.extend(buffers)
    widget._handle_custom_msg({"id": "1", "message": message}, [])
    return unpack(replies[0])["scene"]


def assert_same(trace, expected):
    np.testing.assert_allclose(trace.beliefs(), expected.beliefs(), atol=1e-12)
    assert trace.steps == expected.steps


def cautious(node):
    return node.belief + sum(u.belief for u in node.neighbours)


@pytest.mark.parametrize("method", [*bs.methods.available(), cautious])
def test_an_edit_runs_the_same_method_again_and_undo_gives_back_the_very_trace(method):
    graph = bs.sample("lecture")
    graph = graph.replace(features=bs.core.sparse.csr_array(np.arange(9.0)[:, None]), feature_names=("x",))
    widget = show(given := bs.run(graph, method))
    assert not send(widget, {"do": "look"})["problem"]
    assert widget.trace is given
    assert not send(widget, SIX_RED)["problem"]
    assert_same(widget.trace, bs.run(graph.with_classes({"6": "red"}), method))
    send(widget, {"do": "undo"})
    assert widget.trace is given


def test_two_runs_of_one_method_keep_their_own_settings_and_titles():
    graph = bs.sample("lecture")
    widget = show(*(bs.run(graph, "loopy-bp", agreement=each) for each in (0.6, 0.9)), titles=["Weak", "Strong"])
    send(widget, SIX_RED)
    scene = send(widget, {"do": "set", "name": "schedule", "value": "simultaneous"})
    assert [run["title"] for run in scene["runs"]] == ["Weak", "Strong"]
    for trace, agreement in zip(widget.traces, (0.6, 0.9), strict=True):
        edited = graph.with_classes({"6": "red"})
        assert_same(trace, bs.run(edited, "loopy-bp", agreement=agreement, schedule="simultaneous"))


def test_the_users_own_classifier_runs_again():
    graph = bs.sample("web-large")
    widget = show(bs.run(graph, "iterative", classifier=GaussianNB()))
    node = graph.nodes[np.flatnonzero(~graph.known)[0]]
    send(widget, {"do": "edit", "edit": {"op": "class", "node": node, "class": graph.classes[0]}})
    assert_same(widget.trace, bs.run(widget.graph, "iterative", classifier=GaussianNB()))


def test_a_graph_gets_a_menu_of_methods_and_python_can_steer():
    widget, seen = show(bs.sample("lecture"), title="Mine"), []
    widget.observe(lambda change: seen.append(change.new.method.name), "trace")
    assert send(widget, {"do": "method", "value": "mean-field"})["title"] == "Mine"
    widget.step = 3
    assert send(widget, {"do": "look"})["step"] == 3
    with pytest.raises(bs.InputError, match="steps 0 to"):
        widget.step = 10**6
    widget.trace = other = bs.run(bs.sample("karate"))
    assert (widget.trace, widget.step, seen) == (other, 0, ["mean-field", "relational"])


def test_runs_on_different_graphs_are_shown_but_not_edited():
    graph = bs.sample("lecture")
    widget = show(bs.run(graph), bs.run(graph.with_classes({"6": "red"})))
    assert "editing" not in send(widget, {"do": "look"})


def test_a_cell_is_small():
    assert len(show(bs.run(bs.sample("lecture")))._repr_html_()) < 350_000


@pytest.mark.parametrize(("shown", "options"), [(["lecture"], {}), ([bs.sample("lecture")], {"titles": ["a", "b"]})])
def test_bad_arguments_are_named(shown, options):
    with pytest.raises(bs.InputError):
        show(*shown, **options)
