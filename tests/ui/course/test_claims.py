"""Every claim that a lesson makes holds in the case beside it."""

import itertools
import re

import numpy as np
import pytest

import beliefscope as bs
from beliefscope.methods import own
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
        assert (
            f"{page}/{case}" in CASES if case else page in (*LESSONS, "practice", "playground", "experiments", "write")
        )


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


def test_the_tally_nears_the_exact_answer():
    trace = runs("drawing-lots/draws")
    exact = green(bs.run(trace.graph, "exact", agreement=0.8))
    first, ninth = trace.explain("3", iteration=1).totals, trace.explain("9", iteration=2).totals
    assert (first[1] / first[0], ninth[1] / sum(ninth)) == pytest.approx((16, 1 / 5))
    assert (trace.beliefs(1)[8, 0], trace.beliefs(2)[8, 0]) == (1, 0.5)
    assert (trace.status, trace.iterations) == ("sampled", 500)
    assert np.abs(green(trace) - exact).max() < 0.03 < np.abs(green(trace, 10) - exact).max()
    assert green(runs("drawing-lots/draws", seed=1)).tolist() != green(trace).tolist()


def test_gibbs_closes_in_where_messages_are_wrong():
    gibbs, messages, marginals = runs("drawing-lots/closing-in")
    exact = green(marginals)[0]
    figures = [exact, green(messages)[0], green(gibbs)[0], gibbs.findings["error"][0, 0]]
    assert np.round(figures, 2).tolist() == [0.55, 0.96, 0.54, 0.09]
    assert (gibbs.status, messages.status, gibbs.method.burn_in) == ("sampled", "converged", 200)
    assert abs(green(gibbs, 500)[0] - exact) < 0.1 < abs(green(messages)[0] - exact) < abs(green(gibbs, 210)[0] - exact)
    assert abs(green(runs("drawing-lots/closing-in", seed=1)[0])[0] - exact) < 0.1


def test_gibbs_sticks_under_a_strong_potential():
    trace = runs("drawing-lots/stuck")
    assert green(bs.run(trace.graph, "exact", agreement=0.99)) == pytest.approx(0.99, abs=5e-3)
    assert green(trace).tolist() == [0] * 4
    assert green(trace, 1)[3] == pytest.approx(1e-4, rel=0.03)
    assert trace.changes[-1] == 0
    assert not trace.findings["error"].any()
    assert green(runs("drawing-lots/stuck", agreement=0.8)).min() > 0.4


def labellings(graph):
    """Every labelling by brute force, as its classes and the number of edges whose ends differ."""
    edges = [(graph.ids.index(u), graph.ids.index(v)) for u, v in bs.to_networkx(graph).edges]
    choices = [[label] if known else [0, 1] for label, known in zip(graph.labels, graph.known, strict=True)]
    classes = np.array(list(itertools.product(*choices)))
    return classes, sum(classes[:, u] != classes[:, v] for u, v in edges)


def test_a_node_is_probably_green_yet_red_in_the_best_labelling():
    best, marginals = runs("drawing-lots/best")
    classes, differing = labellings(best.graph)
    chance, red = 0.25**differing / (0.25**differing).sum(), classes[:, 2] == 1
    rows = [red & (differing == 2), ~red & (differing == 3), red & (differing >= 4)]
    assert [(row.sum(), round(100 * chance[row].sum())) for row in rows] == [(1, 31), (8, 63), (7, 6)]
    assert [round(100 * chance[row].max(), 1) for row in rows] == [31.3, 7.8, 2.0]
    assert chance[rows[2]].max() < 0.02
    assert [green(marginals)[0], green(runs("drawing-lots/marginal"))[0]] == pytest.approx([chance[~red].sum()] * 2)
    assert best.predicted().tolist() == classes[chance.argmax()].tolist()
    assert best.beliefs()[2] == pytest.approx([1 / 5, 4 / 5])


def test_tied_nodes_make_one_of_the_best_labellings():
    trace = runs("drawing-lots/ties")
    classes, differing = labellings(trace.graph)
    assert (differing == 1).sum() == 7
    assert green(trace) == pytest.approx([0.5] * 6)
    assert trace.predicted().tolist() in classes[differing == 1].tolist()
    assert green(trace, 1)[:-1].min() > 0.5


def test_spreading_outweighs_a_wrong_label():
    spreading, averaging = runs("graph-networks/spreading")
    assert (round(green(spreading)[0], 2), green(averaging)[0]) == (0.58, 0)
    assert spreading.explain("5", iteration=1).totals[0] > 0
    assert runs("graph-networks/spreading", alpha=0.5)[0].predictions["6"] == "red"


def mistaken(trace, iteration=None):
    return [trace.graph.ids[row] for row in np.flatnonzero(trace.predicted(iteration) != trace.graph.truth)]


def test_correcting_mends_the_shared_mistake_and_smoothing_the_lone_one():
    trace, smooth = runs("graph-networks/correct"), CASES["graph-networks/smooth"].workspace
    assert smooth.settings == CASES["graph-networks/correct"].workspace.settings
    guesses = runs("graph-networks/guesses")
    assert (mistaken(guesses), guesses.score.scored) == (list("23457"), 7)
    assert green(guesses) == pytest.approx(green(trace, 0))
    assert trace.explain("1", iteration=0).totals == pytest.approx([0.8, -0.8])
    assert [mistaken(trace, n) for n in (10, 11, 12, None)] == [list("23457"), ["7"], [], []]
    assert (smooth.step, trace.settings["scale"], trace.method.alpha) == (11 * len(trace.graph), 3, 4 / 5)


def test_a_layer_mends_the_stories_and_many_wash_them_out():
    trace = runs("graph-networks/convolution")
    assert [mistaken(trace, n) for n in range(3)] == [["3", "8"], [], []]
    mixture = trace.explain("3", iteration=1)
    assert (mixture.terms[0].values, mixture.totals) == ([1, 2], pytest.approx([2.75, 1]))
    deep = runs("graph-networks/washed-out")
    assert mistaken(deep, 2) == []
    assert deep.beliefs(16)[~deep.graph.known].max() < 0.65 < deep.beliefs(2).max(axis=1).min()
    assert {tuple(np.round(deep.explain(node, iteration=100).totals, 1)) for node in deep.graph.ids} == {(1.8, 1.9)}
    assert green(deep) == pytest.approx(0.5, abs=1e-4)


SOLUTIONS = {
    "drawing-lots/write": {"terms.sum": "terms.max"},
    "graph-networks/write": {"= u.belief": "= u.w @ u.belief", "return s": "return node.prior * np.exp(s)"},
}


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.code])
def test_an_exercise_fails_until_it_is_done_as_told(name):
    code, (method,) = CASES[name].code, CASES[name].methods
    assert not bs.check(own.from_source(code, "rule.py"), method).passed
    for old, new in SOLUTIONS[name].items():
        code = code.replace(old, new)
    assert bs.check(own.from_source(code, "rule.py"), method).passed
