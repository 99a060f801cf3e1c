"""Homework: rosters as people save them, each student's own problems, and marking."""

import math
from collections import Counter
from random import Random

import pytest

from beliefscope import InputError
from beliefscope.formats import File
from beliefscope.practice import KINDS, drawn, problem
from beliefscope.practice.homework import Homework
from beliefscope.practice.marking import mark, verdict
from beliefscope.practice.roster import read_roster
from reading_support import workbook

ROSTER = "Student ID,First name,Last name,Email\n007,Zoë,Lee,zl@u.edu\n12,Bo,van Dam,bd@u.edu\n13,Cy,Fox,cf@u.edu\n"


def roster(data, name="roster.csv"):
    return read_roster(File(name, data.encode() if isinstance(data, str) else data), [])


@pytest.mark.parametrize(
    ("data", "titles"),
    [
        (ROSTER, ["Zoë Lee (007)", "Bo van Dam (12)", "Cy Fox (13)"]),
        ("Ann Lee\nBo van Dam\n\nCher\n", ["Ann Lee", "Bo van Dam", "Cher"]),
        ("Student name\nAnn Lee\nBo van Dam\n", ["Ann Lee", "Bo van Dam"]),
        ("Lee, Ann\nDam, Bo\n", ["Lee Ann", "Dam Bo"]),
        ("Ann Lee\t17\nBo Dam\t18\n", ["Ann Lee (17)", "Bo Dam (18)"]),
        ("Kurs 2027;;\r\n;;\r\nName;Vorname;Matrikelnummer\r\nMüller;Jörg;5\r\n".encode("cp1252"), ["Jörg Müller (5)"]),
        ('Student,ID,Section\n  Points Possible,,\n"Lee, Ann",4,A\n"Lee, Ann",5,B\n', ["Lee, Ann (4)", "Lee, Ann (5)"]),
        ("Name,E-mail,ID number\nAnn,a@u.edu,\nBo,b@u.edu,\n", ["Ann (a@u.edu)", "Bo (b@u.edu)"]),
        ("id,name\n1,Ann\n1,Ann\n", ["Ann (1)"]),
        (workbook(S=[["Class list"], [], ["ID", "Name"], [7, "Ann Lee"]]), ["Ann Lee (7)"]),
    ],
)
def test_rosters(data, titles):
    assert [student.title for student in roster(data)] == titles


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("name\nAnn Lee\nBo\nAnn Lee\n", "row 2: 'Ann Lee' is there twice"),
        ("id,name\n1,Ann\n01,Bo\n", "row 3: '01' is there twice"),
        ("id,name\n", "no students"),
        ("a,b,c\n1,2,3\n", "needs a header"),
        ("", "empty"),
    ],
)
def test_refused_rosters(data, message):
    with pytest.raises(InputError, match=message):
        roster(data)


def test_a_sheet_depends_on_the_secret_and_the_id_alone():
    def answers(secret, data):
        return [each.solution for each in Homework(secret, ["ica", "ica", "summary"]).problems(roster(data)[-1])]

    first = answers("a secret", "id,name\n007,Ann\n")
    assert first == answers("a secret", "name,id\nBo,3\nAnn Lee,7\n")
    assert first != answers("another", "id,name\n007,Ann\n")
    assert first[0] != first[1]


def test_sheets_that_were_handed_out_keep_their_answers():
    assert [each.solution for each in Homework("a secret").problems(roster(ROSTER)[0])] == [
        "P(green) = 0.640",
        "P(green) = 0.525",
        "Node 3 = green, Node 4 = red, Node 5 = green, Node 6 = green",
        "I[green] = 2, I[red] = 2, O[green] = 0, O[red] = 2",
        "P(green) = 0.711",
        "P(green) = 0.844",
        "Share for green = 0.235",
    ]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "final-classes"])
def test_among_300_students_no_answer_is_shared_by_over_5_percent(kind):
    homework, students = Homework("a secret", [kind]), roster("id\n" + "\n".join(map(str, range(300))))
    answers = Counter(tuple(f"{part:.2f}" for part in homework.problems(each)[0].answer) for each in students)
    assert max(answers.values()) <= 15


def by_hand(each, kind, keep=lambda value: value):
    """The answer from what is printed alone. `keep` is applied to each belief and each factor."""
    graph, said = each.trace.graph, each.question.replace(",", "").replace(";", "").split()
    green = [1.0 - label if label >= 0 else 0.5 for label in graph.labels]
    if "ψ" in said:
        numbers = [float(word) for word in said[said.index("ψ") :] if word.startswith("0.")]
        gg, rr, gr = numbers if len(numbers) == 3 else (0.8, 0.8, 0.2)
    if kind == "message":
        held = [
            keep(float(said[at - 1]))
            for at, word in enumerate(said)
            if word == "from" and said[at + 2].rstrip(".") != said[-1][:-1]
        ]
        share = keep(math.prod(held) / (math.prod(held) + math.prod(1 - p for p in held)))
        return (gg * share + gr * (1 - share)) / ((gg + gr) * share + (gr + rr) * (1 - share))
    for _ in range(1 + (kind == "two-iterations")):
        for node, row in enumerate(graph.undirected.toarray()):
            seen = [p for p, weight in zip(green, row, strict=True) if weight]
            if kind == "ica":
                seen = [round(p) for p in seen if abs(p - 0.5) > 1e-9]
            if graph.known[node]:
                continue
            if "ψ" in said:
                ours, theirs = (math.prod(keep(a**p * b ** (1 - p)) for p in seen) for a, b in ((gg, gr), (gr, rr)))
                green[node] = ours / (ours + theirs) if kind == "ica" else keep(ours / (ours + theirs))
            else:
                green[node] = keep(row @ green / row.sum())
    return green[each.node]


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("kind", ["next-belief", "two-iterations", "ica", "mean-field", "message"])
def test_the_printed_numbers_give_the_answer_and_work_carried_at_two_decimals_is_right(kind, wide):
    def two(value):
        return math.floor(100 * value + 0.5 + 1e-9) / 100

    for seed in range(20, 40):
        each = drawn(kind, Random(seed), wide)
        assert by_hand(each, kind) == pytest.approx(each.answer[0], abs=5e-3 if kind == "message" else 1e-9)
        assert each.mark([str(two(by_hand(each, kind, two)))]) == "right"


def test_carrying_accepts_no_more_than_it_must():
    assert [problem("two-iterations", 54).mark([typed]) for typed in ("0.73", "0.74")] == ["right", "wrong"]
    assert [problem("mean-field", 114).mark([typed]) for typed in ("0.19", "0.16")] == ["right", "wrong"]


def test_a_form_is_marked_and_its_strangers_and_absentees_are_reported():
    homework, students, notes = Homework("a secret", ["next-belief", "summary"]), roster(ROSTER), []
    (average, z), (other, _) = (homework.problems(student) for student in students[:2])
    form = (
        (
            "Timestamp;Email Address;Your name;1. What is P(green)?;1. What is P(green)? [Score];Question 2\n"
            "9:00;ZL@u.edu;;0,99;;\n"
            f"9:05;private@mail.org;lee zoe;P(green) = {average.answer[0]:.0%};;{z.mistakes['swapped']}\n"
            f"9:06;bd@u.edu;Bo;{other.mistakes['stale'][0]:.2f};;no idea\n"
            "9:07;x@u.edu;Di;0,5;;\n"
            "9:08;bd@u.edu;Cy Fox;0,5;;\n"
        )
        .replace(".0,", ",")
        .replace(".0]", "]")
    )
    marks = mark(homework, students, File("form.csv", form.encode()), notes)
    assert list(marks.verdicts.values()) == [["right", "swapped"], ["stale", "unreadable"]]
    assert (marks.missing, marks.mistakes()) == (students[2:], [("swapped", 1), ("stale", 1)])
    assert marks.unknown == ["row 5 ('x@u.edu', 'Di')", "row 6 ('bd@u.edu', 'Cy Fox', who are different students)"]
    assert notes == ["Zoë Lee (007) answered more than once. Row 3 replaces the earlier one."]


def test_ways_to_give_several_classes():
    each = problem("final-classes", 1)
    words = each.written(each.answer)
    for cells in words, [", ".join(words).upper()], [" ".join(word[0] for word in words)], [each.solution]:
        assert verdict(each, cells) == "right"
    assert (verdict(each, [""] * 4), verdict(each, words[:3])) == ("blank", "unreadable")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,first,second\n7,1,1\n", "numbers the answers"),
        ("id,1,2,3\n7,1,1,1\n", "problems 1, 2, 3, but the sheets have 2"),
        ("id,1,2\n99,1,1\n", "No row .* names a student"),
    ],
)
def test_refused_answers(text, message):
    with pytest.raises(InputError, match=message):
        mark(Homework("s", ["ica", "ica"]), roster(ROSTER), File("a.csv", text.encode()), [])
