"""What the lesson on asking why claims of its invented market."""

import numpy as np
import pytest

import beliefscope as bs
from beliefscope import insight
from beliefscope.insight.energies import descent
from beliefscope_ui.course.lesson_file import read_lesson
from beliefscope_ui.course.part import lesson_desk
from beliefscope_ui.desk.scene.packing import unpack
from desk_support import ask
from support import ROOT

LESSON = read_lesson(ROOT / "lessons" / "6-why.md")


def run(name, **changes):
    saved = next(case.workspace for case in LESSON.cases if case.name == name)
    return bs.run(saved.graph, saved.method, **{**saved.settings, **changes})


def test_rex_is_most_responsible_for_max_who_has_no_known_neighbour():
    trace = run("shares")
    assert trace.predictions["Max"] == "fraud"
    assert not trace.graph.known[trace.graph.undirected[[trace.graph.row("Max")]].indices].any()
    assert next(iter(insight.influence(trace, "Max"))) == "Rex"
    influences = insight.influence(run("influence"), "Max")
    assert next(iter(influences)) == "Rex"
    assert max(influences["Ann"], influences["Bea"]) < 0


def test_one_trade_fewer_clears_max_against_the_first_case():
    found = ask(lesson_desk(LESSON), "link", query={"case": "what-if"})["questions"]["whatIf"]
    assert found["sentence"] == "Max goes from 0.54 to 0.38 in P(fraud); one node flips."
    gus = found["rows"].index(run("what-if").graph.row("Gus"))
    assert found["after"][gus] > found["before"][gus]


def test_uma_is_the_most_doubtful_and_kim_the_best_to_label():
    trace = run("next")
    gains = dict(insight.next_to_label(trace))
    assert next(iter(gains)) == "Kim"
    assert (trace.beliefs()[trace.graph.row("Uma"), 0], gains["Uma"]) == pytest.approx((0.5, 0.5))


def test_the_energy_falls_and_in_order_takes_half_as_long():
    energy = descent(run("energy"))
    assert energy.steps[:100] == list(range(100))
    assert np.diff(energy.values).max() < 1e-12
    assert insight.rate(run("rate")) == pytest.approx(insight.rate(run("rate", schedule="simultaneous")) ** 2, abs=0.01)


def test_a_case_opens_with_its_answer():
    scene = unpack(lesson_desk(LESSON).handle({"do": "link", "query": {}}))
    assert unpack(scene["answer/0/why/8"].tobytes())["sentence"].startswith("Max is classed as fraud")


def test_a_baseline_must_be_an_earlier_case(tmp_path):
    (tmp_path / "lesson.md").write_text('# A\n\n```case\nsample = "lecture"\nbaseline = "later"\n```\n')
    with pytest.raises(bs.InputError, match=r"line 5.*no earlier case"):
        read_lesson(tmp_path / "lesson.md")
