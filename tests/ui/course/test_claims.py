"""Every claim that a lesson makes holds in the case beside it."""

import re

import numpy as np
import pytest

import beliefscope as bs
from beliefscope.running import run_each
from beliefscope_ui.course.contents import contents
from beliefscope_ui.course.lesson_file import read_lesson
from beliefscope_ui.course.model import END

LESSONS = {entry.name: read_lesson(entry.path) for entry in contents()}
CASES = {f"{name}/{case.name}": case for name, lesson in LESSONS.items() for case in lesson.cases}
SLIDES = CASES["averaging/lecture"].printed


def runs(name, **changes):
    case = CASES[name]
    traces = run_each(case.workspace.graph, case.methods, {**case.workspace.settings, **changes})
    return traces[0] if len(traces) == 1 else traces


def green(trace, iteration=None):
    return trace.beliefs(iteration)[~trace.graph.known, 0]


@pytest.mark.parametrize("name", CASES)
def test_every_case_opens_inside_its_run(name):
    traces = runs(name)
    traces = traces if isinstance(traces, list) else [traces]
    assert CASES[name].workspace.step in (END, *range(max(trace.steps for trace in traces) + 1))


def test_every_link_between_lessons_leads_somewhere():
    html = "".join(passage.before + passage.after for lesson in LESSONS.values() for passage in lesson.passages)
    links = re.findall(r'data-page="(.*?)" data-case="(.*?)"', html)
    assert ("messages", "flip") in links
    for page, case in links:
        assert f"{page}/{case}" in CASES if case else page in (*LESSONS, "practice", "playground", "experiments")


def test_the_table_beside_the_slides_is_the_engines():
    (html,) = [passage.before for passage in LESSONS["averaging"].passages if "<table>" in passage.before]
    cells = np.array(re.findall(r"([\d.]+) \(([\d.]+)\)", html), dtype=float).reshape(5, 4, 2)
    trace = runs("averaging/lecture")
    assert pytest.approx(np.array([green(trace, n) for n in SLIDES]), abs=5e-4) == cells[..., 0].T
    assert cells[..., 1].T.tolist() == [list(row.values()) for row in SLIDES.values()]
    assert CASES["averaging/by-hand"].printed == SLIDES


def test_the_cases_that_links_name_are_all_there():
    kept = {
        "averaging": "lecture reversed simultaneous six-red by-hand shuffled",
        "homophily": "karate alike random unlike weighted three-classes",
        "iterative": "training phi1 z phi2 z-changes settled trained large",
        "messages": "ica mean-field loopy-bp one-message tree clique flip stuck opposites",
        "failures": "slow island few-examples first-come local echo",
    }
    assert {f"{page}/{case}" for page, cases in kept.items() for case in cases.split()} <= set(CASES)
    assert next(iter(CASES)) == "averaging/lecture"


def test_schedules_change_the_journey_and_known_nodes_the_end():
    lecture = runs("averaging/lecture")
    others = [runs("averaging/reversed"), runs("averaging/simultaneous")]
    for other in others + [runs("averaging/shuffled", seed=seed) for seed in range(3)]:
        assert green(other) == pytest.approx(green(lecture), abs=1e-5)
    assert all(not np.allclose(green(other, 1), green(lecture, 1)) for other in others)
    assert others[1].iterations > lecture.iterations
    assert runs("averaging/six-red").predictions == dict.fromkeys("1234568", "red") | dict.fromkeys("79", "green")


def test_two_decimals_match_the_slides_until_iteration_4():
    trace = runs("averaging/by-hand")
    assert [green(trace, n).tolist() == list(SLIDES[n].values()) for n in SLIDES] == [True, True, True, False]


def test_homophily_decides_how_well_averaging_does():
    karate = runs("homophily/karate").score
    assert karate.scored - karate.correct == 1
    assert runs("homophily/alike").accuracy > 0.85
    assert 0.35 < runs("homophily/random").accuracy < 0.65
    assert runs("homophily/unlike").accuracy < 0.3


def test_the_web_pages_phases():
    trace = runs("iterative/phi2")
    assert [trace.predicted(n).tolist() for n in range(3)] == [[1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 1, 0]]
    for classifier in ("logistic", "naive-bayes", "tree", "svm", "neural"):
        assert runs("iterative/trained", classifier=classifier).accuracy < 1
    large = runs("iterative/large")
    wrong = [(large.predicted(n) != large.graph.truth).sum() for n in (0, None)]
    assert wrong[1] < wrong[0] / 2


def test_what_neighbours_pass_on():
    exact = np.array([0.1141, 0.5345, 0.9642, 0.9780, 0.8])
    assert green(runs("messages/loopy-bp")) == pytest.approx(exact, abs=5e-5)
    assert (np.abs(green(runs("messages/mean-field")) - 0.5) > np.abs(exact - 0.5) + 1e-3).sum() >= 3
    assert runs("messages/flip").status == "cycling"
    assert runs("messages/flip", schedule="in-order").status == "converged"
    learned, averaging = runs("messages/opposites")
    assert green(learned, 0) == pytest.approx(0.5)
    assert averaging.accuracy < 0.5 < 0.9 < learned.accuracy


def test_each_failure_fails_as_told():
    slow = runs("failures/slow")
    assert (slow.status, slow.iterations, slow.undecided) == ("solved", 501, 1)
    assert [node for node, name in runs("failures/island").predictions.items() if name is None] == [
        "10",
        "11",
    ]
    assert runs("failures/few-examples").predicted().tolist() == [1, 1, 1, 1]
    ica, exact = runs("failures/first-come")
    assert (ica.predicted().tolist().count(0), exact.predicted().tolist().count(0)) == (6, 4)
    assert runs("failures/first-come", schedule=list("765432"))[0].predicted().tolist().count(1) == 6
    field, messages = runs("failures/local")
    assert field.predictions != messages.predictions == bs.run(bs.sample("stuck"), "exact").predictions
    messages, exact = runs("failures/echo")
    assert green(exact).max() < 0.56 < 0.95 < green(messages).min()
    assert green(runs("failures/echo", agreement=0.6)[0]).max() < 0.56
