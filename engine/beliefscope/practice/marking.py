"""Marking a class's answers, from a table with a row for each student as a form or a spreadsheet saves it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from beliefscope.core.errors import InputError
from beliefscope.formats import File
from beliefscope.formats.table import listed
from beliefscope.practice.homework import Homework, for_each
from beliefscope.practice.problem import ADVICE, Problem
from beliefscope.practice.roster import Student, by_alias, first_table, naming_columns, plain, rows_of

_NUMBERED = re.compile(
    r"(?:(?:q|p|question|problem|answer|response|exercise|task|no)\W*)?(\d{1,2})(?!\d)(?:[ .(]{0,2}([a-d])\b)?", re.I
)
_ABOUT_AN_ANSWER = re.compile(r"\[(score|feedback)\]", re.I)


@dataclass(frozen=True)
class Marks:
    verdicts: dict[Student, list[str]]
    """For each problem: "right", a key of `ADVICE`, "wrong", "blank" or "unreadable"."""
    missing: list[Student]
    unknown: list[str]
    """The rows that fit no one student."""

    def mistakes(self) -> list[tuple[str, int]]:
        """Each diagnosed mistake and how many students made it, the commonest first."""
        made = (verdict for each in self.verdicts.values() for verdict in dict.fromkeys(each) if verdict in ADVICE)
        return Counter(made).most_common()


def mark(
    homework: Homework, students: Sequence[Student], file: File, notes: list[str], encoding: str | None = None
) -> Marks:
    """Of a student's several rows, the last counts."""
    table = first_table(file, encoding, notes)
    rows = rows_of(table)
    start = next(
        (at for at, row in enumerate(rows[:10]) if not row[0].isdigit() and {"1", "1a"} & {*map(_label, row)}), 0
    )
    columns = _answer_columns(table.origin, rows[start], len(homework.kinds))
    answering = {at for each in columns for at in each}
    naming = naming_columns(rows[start]) or [[at] for at in range(len(rows[start])) if at not in answering]
    known, answers, unknown = by_alias(students), dict[Student, list[list[str]]](), []
    for place, row in zip(table.places[start + 1 :], rows[start + 1 :], strict=True):
        said = [name for each in naming if (name := " ".join(row[at] for at in each).strip())]
        named = {
            student for name in said if (student := known.get(plain(name)) or known.get(plain(name.partition("@")[0])))
        }
        if len(named) != 1:
            unknown.append(f"row {place} ({listed(said) or 'no name'}{', who are different students' * bool(named)})")
            continue
        (student,) = named
        if student in answers:
            notes.append(f"{student.title} answered more than once. Row {place} replaces the earlier one.")
        answers[student] = [[row[at] for at in each] for each in columns]
    if not answers:
        raise InputError(f"No row of {table.origin} names a student of the roster, by id, email address or name.")
    present = [student for student in students if student in answers]
    marked = for_each(_verdicts, [(homework, student, answers[student]) for student in present])
    verdicts = dict(zip(present, marked, strict=True))
    given = [each for sheet in verdicts.values() for each in sheet if each != "blank"]
    if len(given) >= 20 and given.count("right") < len(given) / 5:
        notes.append("Almost nothing is right. Are the secret, the kinds and the ids those that made the sheets?")
    return Marks(verdicts, [student for student in students if student not in answers], unknown)


def _verdicts(homework: Homework, student: Student, answers: Sequence[Sequence[str]]) -> list[str]:
    return list(map(verdict, homework.problems(student), answers, strict=True))


def verdict(problem: Problem, cells: Sequence[str]) -> str:
    """An answer of several parts may have a cell for each, or all in one."""
    cells = [unicodedata.normalize("NFKC", cell) for cell in cells]
    parts = [cell.rpartition("=")[2].strip().rstrip(".") for cell in cells]
    if not any(cells):
        return "blank"
    if problem.classes:
        by_initial = {name[0]: name for name in problem.trace.graph.classes}
        found = re.findall(r"\b(green|red|g|r)\b", " ".join(cells).lower())
        parts = [by_initial[word[0]] for word in found]
    elif problem.counts and len(cells) == 1:
        parts = re.findall(r"\d+", cells[0])
    try:
        return problem.mark(parts) if len(parts) == len(problem.fields) else "unreadable"
    except InputError:
        return "unreadable"


def _label(heading: str) -> str:
    """The 3a in "Question 3 (a): ...", or nothing."""
    found = None if _ABOUT_AN_ANSWER.search(heading) else _NUMBERED.match(heading)
    return f"{int(found[1])}{(found[2] or '').lower()}" if found else ""


def _answer_columns(origin: str, header: Sequence[str], count: int) -> list[list[int]]:
    """The columns of each problem."""
    found = defaultdict(list)
    for label, at in sorted((label, at) for at, label in enumerate(map(_label, header)) if label):
        found[int(label.rstrip("abcd"))].append(at)
    if not found:
        raise InputError(f"{origin} needs a header that numbers the answers, as in id,1,2,3 or Name,Q1,Q2,Q3.")
    if set(found) != set(range(1, count + 1)):
        raise InputError(
            f"{origin} has answers to the problems {', '.join(map(str, sorted(found)))}, but the sheets have {count}. "
            "Give the kinds and counts that made the sheets."
        )
    return [found[place] for place in sorted(found)]
