"""Every claim that a lesson makes holds in the case beside it."""

import importlib
import json

import numpy as np
import pytest

import beliefscope as bs
from beliefscope_ui.course.averaging import SLIDES
from beliefscope_ui.course.page import presets_of, scene_of
from beliefscope_ui.hosts.app.navigation import COURSE

LESSONS = {name: importlib.import_module(f"beliefscope_ui.course.{name}").LESSON for name in COURSE}
CASES = {f"{name}/{case.name}": case for name, lesson in LESSONS.items() for case in lesson.cases}


def runs(name, **changes):
    traces = scene_of(CASES[name], json.dumps(presets_of(CASES[name]) | changes, sort_keys=True)).traces
    return traces[0] if len(traces) == 1 else traces


def green(trace, iteration=None):
    return trace.beliefs(iteration)[~trace.graph.known, 0]


@pytest.mark.parametrize("name", CASES)
def test_every_case_opens_inside_its_run(name):
    scene = scene_of(CASES[name], json.dumps(presets_of(CASES[name]), sort_keys=True))
    assert CASES[name].step <= max(trace.steps for trace in scene.traces)
    assert set(CASES[name].controls) <= {option for trace in scene.traces for option in trace.settings}
    assert "graph" in scene.inline


def test_schedules_change_the_journey_and_known_nodes_the_end():
    lecture = runs("averaging/lecture")
    others = [runs("averaging/reversed"), runs("averaging/simultaneous")]
    for other in others + [runs("averaging/shuffled", seed=seed) for seed in range(3)]:
        assert green(other) == pytest.approx(green(lecture), abs=1e-5)
    assert all(not np.allclose(green(other, 1), green(lecture, 1)) for other in others)
    assert others[1].iterations > lecture.iterations
    assert runs("averaging/six-red").predictions["4"] == "red"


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
