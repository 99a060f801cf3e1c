"""Practice problems, against arithmetic done here in plain Python."""

import itertools
from fractions import Fraction

import pytest

from beliefscope import InputError
from beliefscope.practice import ADVICE, KINDS, NUMBER, problem, varied
from beliefscope.practice.problem import parse_number


def by_hand(graph, iterations, mistake=None):
    weights = graph.undirected.toarray().astype(int).tolist()
    green = [Fraction(1, 2) if label < 0 else Fraction(1 - int(label)) for label in graph.labels]
    for _ in range(iterations):
        seen = list(green) if mistake == "stale" else green
        for node, row in enumerate(weights):
            if mistake == "moved" or not graph.known[node]:
                count = sum(map(bool, row))
                divisor = sum(row) if mistake != "divisor" else count if graph.weighted else count + 1
                green[node] = sum(weight * value for weight, value in zip(row, seen, strict=True)) / divisor
    return green


@pytest.mark.parametrize("kind", KINDS)
def test_each_mistake_gets_its_own_diagnosis_and_never_the_right_answer(kind):
    problems = [problem(kind, number) for number in range(1, 26)]
    for each, decimals in itertools.product(problems, (2, 3)):
        assert each.mistakes
        assert each.reason or float(each.working()[-1].split()[-1]) == pytest.approx(each.answer[0], abs=1e-3)
        for verdict, values in {"right": each.answer, **each.mistakes}.items():
            typed = each.written(values) if each.classes else [f"{value:.{decimals}f}" for value in values]
            assert each.mark(typed) == verdict
            assert verdict == "right" or verdict in ADVICE
    assert len({each.trace.graph.adjacency.toarray().tobytes() for each in problems}) == len(problems)


@pytest.mark.parametrize(("kind", "iterations"), [("next-belief", 1), ("two-iterations", 2)])
def test_averaging_answers_and_mistakes_as_fractions(kind, iterations):
    for number in range(1, 26):
        each = problem(kind, number)
        for mistake in (None, "stale", "divisor", "moved"):
            exact = by_hand(each.trace.graph, iterations, mistake)[each.node]
            assert each.mark([str(exact)]) == (mistake or "right")


def test_z_counts_the_arrows():
    for number in range(1, 26):
        each = problem("summary", number)
        links, labels = each.trace.graph.adjacency.toarray(), each.trace.graph.labels
        counts = [part[labels == label].sum() for part in (links[:, each.node], links[each.node]) for label in (0, 1)]
        assert each.answer == counts
        terms = each.trace.explain(each.node + 1, 1).terms
        assert sorted(term.row for term in terms) == (links[:, each.node] + links[each.node]).nonzero()[0].tolist()
        totals = {term.label.split()[-1]: term.weight for term in terms}
        assert [totals.get(name, 0) for name in each.fields] == counts
        assert each.mark([str(count) for count in counts[2:] + counts[:2]]) == "swapped"


def test_a_message_leaves_its_recipient_out():
    for number in range(1, 26):
        each = problem("message", number)
        terms = each.trace.explain(each.node + 1, 1).terms
        for verdict, left_out in (("right", each.recipient), ("echo", -1)):
            green = red = 1
            for term in terms:
                if term.row != left_out:
                    green, red = green * round(term.values[0], 3), red * (1 - round(term.values[0], 3))
            assert each.mark([f"{0.8 * green + 0.2 * red:.12f} / {green + red:.12f}"]) == verdict


def test_a_number_always_means_the_same_problem():
    assert problem("next-belief", 1).solution == "P(green) = 0.417"
    assert problem("next-belief", 1).mark(["0.9"]) == "wrong"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("first", [1, NUMBER.high])
def test_a_worksheet_starts_at_its_problem_and_varies_its_answers(kind, first):
    numbers = varied(kind, first, 7)
    assert numbers[0] == first
    assert len({problem(kind, number).solution for number in numbers}) == len(numbers) == 7


def test_a_long_worksheet_repeats_answers_but_no_problem():
    assert len(set(varied("ica", 1, 20))) == 20


def test_an_answer_of_the_wrong_kind_gets_a_hint():
    with pytest.raises(InputError, match="between 0 and 1"):
        problem("next-belief", 1).mark(["42"])
    with pytest.raises(InputError, match="whole number"):
        problem("summary", 1).mark(["0.5", "0.5", "1", "0"])
    assert problem("summary", 1).mark(["4", "2", "0", "0"]) == "wrong"


@pytest.mark.parametrize("text", ["0.25", "0,25", ".25", " 1 / 4 ", "0.5/2", "25%", "= 1/4"])
def test_ways_to_type_a_quarter(text):
    assert parse_number(text) == 0.25


@pytest.mark.parametrize("text", ["", "one", "1/0", "1/2/3", "9" * 400, "1e999999999", "nan", "²"])
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(InputError, match="fraction"):
        parse_number(text)
