"""`check` passes right rules however they are written, and names the usual mistakes."""

import re

import numpy as np
import pytest

import beliefscope as bs
from beliefscope import methods
from beliefscope.methods import loopy_bp
from beliefscope.practice import trial_graphs
from beliefscope.practice.mistakes import IN_A_MESSAGE, IN_A_RULE

RIGHT = {
    "relational": lambda node: np.average([u.belief for u in node.neighbours], 0, [u.weight for u in node.neighbours]),
    "ica": lambda node: node.prior * bs.product(u.psi[:, u.label] for u in node.neighbours if u.label >= 0),
    "mean-field": lambda node: node.prior * bs.product((u.psi**u.belief).prod(axis=1) for u in node.neighbours),
}


@pytest.mark.parametrize("method", RIGHT)
def test_a_right_rule_in_other_words_passes(method):
    report = bs.check(RIGHT[method], method)
    assert report.passed, report
    assert "lecture's graph" in str(report)


def test_right_messages_pass():
    assert bs.check(loopy_bp.belief, "loopy-bp", message=loopy_bp.message).passed


@pytest.mark.parametrize(("method", "mistake"), [(name, one) for name in IN_A_RULE for one in IN_A_RULE[name]])
def test_each_usual_mistake_in_a_rule_is_named(method, mistake):
    report = bs.check(mistake.variant, method, message=methods.find(method).message)
    assert (report.passed, report.recipient, report.mistake) == (False, None, mistake.words)


@pytest.mark.parametrize("mistake", IN_A_MESSAGE["loopy-bp"])
def test_each_usual_mistake_in_a_message_is_named(mistake):
    report = bs.check(loopy_bp.belief, "loopy-bp", message=mistake.variant)
    assert (report.passed, report.mistake) == (False, mistake.words)


def test_the_report_has_the_smallest_graph_and_both_sums():
    def message(node, to):
        return (node.prior * bs.product(u.message for u in node.neighbours)) @ to.psi

    report = bs.check(loopy_bp.belief, "loopy-bp", message=message)
    assert not report
    assert (len(report.graph), report.iteration, report.node, report.recipient) == (3, 1, "3", "2")
    assert "Edges: 1–2, 2–3." in str(report)
    assert re.search(r"gives \[0.3040, 0.1960\] +normalised \[0.5000, 0.5000\]", str(report))
    assert str(report).endswith("You included the recipient's own message. Leave it out of the product.")


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (lambda node: RIGHT["relational"](node)[:2], "one number for each class"),
        (lambda node: node.neighbours[0].belief * 0 + RIGHT["relational"](node), "raised IndexError"),
    ],
    ids=["two classes only", "no isolated node"],
)
def test_a_rule_that_fails_on_some_graphs_gets_a_report(rule, words):
    report = bs.check(rule, "relational")
    assert not report.passed
    assert "right on the lecture's graph" in str(report)
    assert words in str(report)


@pytest.mark.parametrize(
    "rule", [lambda node: RIGHT["relational"](node) ** 1.5, lambda node: node.neighbours[0].belief]
)
def test_an_unusual_mistake_is_not_given_a_name(rule):
    report = bs.check(rule, "relational")
    assert (report.passed, report.mistake) == (False, "")


def test_what_cannot_be_checked():
    assert "message(node, to)" in str(bs.check(loopy_bp.belief, "loopy-bp"))
    for method in ("exact", "iterative"):
        with pytest.raises(bs.InputError, match="These can be checked: relational, "):
            bs.check(RIGHT["ica"], method)


def test_the_lectures_graph_is_the_samples():
    ours, sample = trial_graphs.lecture().graph, bs.sample("lecture")
    assert (ours.nodes, ours.classes, ours.labels.tolist()) == (sample.nodes, sample.classes, sample.labels.tolist())
    assert (ours.adjacency != sample.adjacency).nnz == 0
