"""What every method promises, under every schedule."""

import sys

import numpy as np
import pytest

import beliefscope as bs
from beliefscope import methods
from beliefscope.core.node import Node
from support import assert_same_node_by_node, random_graph

SCHEDULES = ("in-order", "random", "simultaneous", "listed")
GRAPHS = {
    "plain": random_graph(1, size=16, classes=2, degree=2.5),
    "features": random_graph(2, size=20, classes=3, features=3),
    "directed": random_graph(3, size=18, classes=3, degree=1.5, directed=True, weighted=True, features=20),
}


def takes(method, option):
    return option in [declared.name for declared in methods.find(method).options]


def cases():
    for method in methods.available():
        for schedule in SCHEDULES if takes(method, "schedule") else [None]:
            for damping in (None, 0.3) if takes(method, "damping") else [None]:
                for graph in list(GRAPHS)[method == "convolution" :]:  # it needs features
                    yield pytest.param((method, schedule, damping, graph), id=f"{method}-{schedule}-{damping}-{graph}")


@pytest.fixture(scope="module", params=list(cases()))
def case(request):
    """A trace, and what runs it again with changes."""
    method, schedule, damping, name = request.param
    if schedule == "listed":
        schedule = list(reversed(GRAPHS[name].nodes))
    options = {"schedule": schedule, "damping": damping}
    options |= {key: 6 for key in ("max_iterations", "seed") if takes(method, key)}

    def again(graph=GRAPHS[name], **more):
        return bs.run(graph, method, **options, **more)

    return again(), again


def history(trace):
    return np.array([trace.beliefs(number) for number in range(trace.iterations + 1)])


def normalised(values):
    return np.asarray(values) / np.sum(values)


def damped(values, account):
    """An explanation or a message keeps a share of its previous value."""
    return (1 - account.damping) * values + account.damping * np.array(account.previous or values)


def recomputed(explanation):
    """The belief, from the terms alone. It checks the totals on the way."""
    values = np.array([term.values for term in explanation.terms])
    weights = np.array([term.weight for term in explanation.terms])
    if explanation.form == "average":
        assert explanation.totals == pytest.approx([weights.sum()])
        return weights @ values / weights.sum()
    if explanation.form in ("product", "draw"):
        assert normalised(explanation.totals) == pytest.approx(normalised(values.prod(axis=0)))
        return normalised(values.prod(axis=0))
    scores = weights @ values
    assert explanation.totals == pytest.approx(scores, abs=1e-9)
    scores = np.append(0, scores) if len(scores) == 1 else scores
    behind = scores - scores.max()
    return normalised(np.exp(behind) if explanation.form == "score" else behind > -1e-9)


def summed(trace, node, number, columns):
    """What the run holds of a node's scores, or of these features."""
    state, graph = trace.moment(number).after, trace.graph
    if not columns:
        return state["scores"][graph.row(node)]
    return state["embeddings"][graph.row(node), [graph.feature_names.index(name) for name in columns]]


def test_every_method_has_its_place_in_the_menu():
    groups = [method.group for method in methods.available().values()]
    assert groups == sorted(groups, key=groups.index)
    assert all(method.group and method.when.startswith("Use it") for method in methods.available().values())


def test_every_belief_is_a_distribution(case):
    beliefs = history(case[0])
    assert (beliefs >= 0).all()
    np.testing.assert_allclose(beliefs.sum(axis=2), 1, atol=1e-12)


def test_known_nodes_never_change(case):
    trace, graph = case[0], case[0].graph
    assert (history(trace)[:, graph.known] == np.eye(len(graph.classes))[graph.truth[graph.known]]).all()
    assert (trace.predicted()[graph.known] == graph.truth[graph.known]).all()


def test_hidden_truth_is_unused_and_a_seed_gives_one_run(case):
    trace, again = case
    graph = trace.graph
    scrambled = np.where(graph.known, graph.truth, (graph.truth + 1) % len(graph.classes))
    for other in (again(), again(graph.replace(truth=scrambled))):
        np.testing.assert_array_equal(history(other), history(trace))
        assert (other.status, other.predictions) == (trace.status, trace.predictions)


def test_an_explanation_adds_up_to_its_belief(case):
    trace = case[0]
    for number in range(min(trace.iterations, 2) + 1):
        for node, belief in zip(trace.graph.nodes, trace.beliefs(number), strict=True):
            explanation = trace.explain(node, number)
            assert explanation.result == belief.tolist()
            assert str(explanation).startswith(explanation.sentence)
            assert explanation.line is None or 0 <= explanation.line < len(trace.method.pseudocode)
            if explanation.form == "sum":
                assert explanation.totals == pytest.approx(summed(trace, node, number, explanation.columns))
            elif explanation.form == "draw":
                chances = trace.method.rule(Node(trace.method, trace.moment(number), trace.graph.row(node)))
                assert recomputed(explanation) == pytest.approx(normalised(chances))
            elif explanation.form != "given":
                assert damped(recomputed(explanation), explanation) == pytest.approx(belief, abs=1e-9)
            for message in explanation.messages:
                others = [term.values for term in explanation.terms if term.row != message.to]
                assert len(others) == len(explanation.terms) - 1
                product = normalised(np.prod(others, axis=0))
                assert message.product == pytest.approx(product, abs=1e-9)
                terms = product[:, None] * message.potential
                sent = damped(normalised(terms.max(axis=0) if message.largest else terms.sum(axis=0)), message)
                assert message.result == pytest.approx(sent, abs=1e-9)


def test_the_rule_gives_the_same_in_blocks_as_node_by_node(case):
    assert_same_node_by_node(case[0], iterations=3)


def test_a_run_with_little_memory_rewinds_to_the_same_numbers(case):
    trace, again = case
    node = trace.graph.nodes[np.argmin(trace.graph.known)]
    for frames in (0, 3):
        small = again(memory=frames * trace.beliefs().nbytes)
        assert len(small.kept) <= frames + 1
        for number in range(trace.iterations, -1, -1):
            np.testing.assert_array_equal(small.beliefs(number), trace.beliefs(number))
            assert small.explain(node, number) == trace.explain(node, number)


NEW_METHOD = """
import numpy as np

from beliefscope.core.method import Method
from beliefscope.core.options import SCHEDULE, TOLERANCE, Option


class Drift(Method):
    name = title = summary = formula = "drift"
    pseudocode = ("move towards the first class",)
    options = (SCHEDULE, TOLERANCE, Option("rate", "Rate", "float", 0.5, "How far each step moves."))

    def rule(self, node):
        return node.belief + self.settings["rate"] * (np.array([1, 0]) - node.belief)
"""


@pytest.fixture
def new_method(tmp_path, monkeypatch):
    (tmp_path / "drift.py").write_text(NEW_METHOD, encoding="utf-8")
    monkeypatch.setattr(methods, "__path__", [*methods.__path__, str(tmp_path)])
    methods.available.cache_clear()
    yield "drift"
    methods.available.cache_clear()
    sys.modules.pop("beliefscope.methods.drift", None)


def test_a_new_method_takes_one_file(new_method):
    graph = bs.sample("lecture")
    trace = bs.run(graph, new_method, rate="0.2", schedule="random")
    assert new_method in methods.available()
    assert trace.explain("4", 1).result == pytest.approx([0.6, 0.4])
    assert (trace.status, trace.predictions["3"]) == ("converged", graph.classes[0])
    with pytest.raises(bs.InputError, match="rate must be a number from 0 to 1"):
        bs.run(graph, new_method, rate=2)
