"""`beliefscope homework`: a sheet for each student, the teacher's key, and marking."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from beliefscope import InputError, exports
from beliefscope.practice import ADVICE, KINDS
from beliefscope_ui.course.practice import worksheet
from beliefscope_ui.hosts.cli.output import note, plain, print_bytes, print_json, print_table, progress

if TYPE_CHECKING:
    from beliefscope.practice.homework import Homework
    from beliefscope.practice.marking import Marks
    from beliefscope.practice.roster import Student

_SHORT_SECRET = 12


def homework(
    roster: Annotated[Path, typer.Argument(help="A table of the students, with an id, an email address or a name.")],
    secret: Annotated[str, typer.Option(help="Words that no student can guess. Marking needs the same.")],
    output: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Where to write the sheets and the key.")
    ] = None,
    mark: Annotated[Path | None, typer.Option(metavar="ANSWERS", help="A table of answers to mark.")] = None,
    kind: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND[=N]", help=f"Repeat it for more. By default all: {', '.join(KINDS)}."),
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=50, help="How many problems of each kind.")] = 1,
    title: Annotated[str, typer.Option(help="The heading of each sheet.")] = "Collective classification",
    format: Annotated[Literal["table", "csv", "json"], typer.Option(help="How to print the marks.")] = "table",
    encoding: Annotated[str | None, typer.Option(help="The tables' text encoding, such as cp1251.")] = None,
) -> None:
    """Write each student a sheet of their own problems, and a key. Or mark their answers."""
    from beliefscope.formats import open_files
    from beliefscope.practice import marking
    from beliefscope.practice.homework import Homework
    from beliefscope.practice.roster import read_roster

    if (output is None) == (mark is None):
        raise InputError("Give either --output FOLDER to write the sheets, or --mark ANSWERS to mark them.")
    kinds = _kinds(kind or list(KINDS), count)
    work, notes = Homework(secret, kinds), list[str]()
    students = read_roster(open_files([roster])[0], notes, encoding)
    marks = None if mark is None else marking.mark(work, students, open_files([mark])[0], notes, encoding)
    for text in notes:
        note(text)
    if marks:
        _print_marks(marks, work.kinds, format)
    elif output:
        flags = [f"--kind {each}" for each in kind or ()] + [f"--count {count}"] * (count > 1)
        command = ["beliefscope homework", shlex.quote(roster.name), "--secret ...", *flags, "--mark ANSWERS.csv"]
        _write(work, students, output, title, " ".join(command))
        if len(secret) < _SHORT_SECRET:
            note("The secret is short. A student who guesses it can make the key.")


def _kinds(given: Sequence[str], count: int) -> list[str]:
    kinds = []
    for each in (part.strip() for text in given for part in text.split(",")):
        if not (found := re.fullmatch(r"([^=]+)(?:=(\d{1,3}))?", each)):
            raise InputError(f"Write a kind as ica, or with a count as ica=2, not '{each}'.")
        kinds += [found[1]] * int(found[2] or count)
    return kinds


def _write(work: Homework, students: Sequence[Student], folder: Path, title: str, command: str) -> None:
    import pandas as pd

    from beliefscope.practice.homework import for_each

    files: dict[Path, str] = {}
    sheets, keys, answers, taken = [], [], [], set[str]()
    made = for_each(_papers, [(work, student, title) for student in students])
    with progress("Setting the problems") as advance:
        for student, (sheet, key, row) in zip(students, made, strict=True):
            files[folder / "sheets" / f"{_file_name(student.id, taken)}.html"] = worksheet.page(title, [sheet])
            sheets.append(sheet)
            keys.append(key)
            answers.append({"id": student.id, "name": student.name, **row})
            advance(len(sheets), len(students))
    files[folder / "all-sheets.html"] = worksheet.page(title, sheets)
    files[folder / "teacher" / "key.html"] = worksheet.page(f"Key: {title}", keys, f"To mark: {command}")
    table = {folder / "teacher" / "answers.csv": exports.csv_bytes(pd.DataFrame(answers))}
    exports.save({path: text.encode() for path, text in files.items()} | table, make_folders=True)
    note(f"Wrote {len(students):,} sheets in {folder / 'sheets'}, and together in {folder / 'all-sheets.html'}.")
    note(f"Keep {folder / 'teacher'} to yourself: it has the key. To mark: {command}")


def _papers(work: Homework, student: Student, title: str) -> tuple[str, str, dict[str, str]]:
    """A student's sheet, its key, and its answers by their labels."""
    problems, row = work.problems(student), dict[str, str]()
    for place, each in enumerate(problems, 1):
        row |= zip(each.labels(place), each.written(each.answer), strict=True)
    sheet = worksheet.sheet(title, student.title, [KINDS[kind][0] for kind in work.kinds], problems)
    return sheet, worksheet.key(student.title, problems), row


def _file_name(text: str, taken: set[str]) -> str:
    """A name that is safe on any system, and that differs from those taken in more than letter case."""
    name = re.sub(r"[^\w@-]+", "-", text).strip("-")[:50] or "student"
    while name.casefold() in taken or re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name, re.I):
        name += "_"
    taken.add(name.casefold())
    return name


def _print_marks(marks: Marks, kinds: Sequence[str], format: str) -> None:
    rows = [
        {"id": student.id, "name": student.name, "mark": verdicts.count("right"), "out of": len(kinds)}
        | {str(place): verdict for place, verdict in enumerate(verdicts, 1)}
        for student, verdicts in marks.verdicts.items()
    ]
    mistakes = [{"mistake": name, "students": count, "advice": ADVICE[name]} for name, count in marks.mistakes()]
    if format == "json":
        missing = [student.id for student in marks.missing]
        print_json({"marks": rows, "mistakes": mistakes, "missing": missing, "unknown": marks.unknown})
        return
    lines = [
        f"{each['students']:,} of {len(rows):,} students, {each['mistake']}: {each['advice']}" for each in mistakes
    ]
    lines = ["The most common mistakes:", *lines] if lines else ["No one made any of the usual mistakes."]
    lines += [f"Missing: {student.title} gave no answers." for student in marks.missing]
    lines += [f"Unknown, and not marked: {row}." for row in marks.unknown]
    if format == "csv":
        import pandas as pd

        print_bytes(exports.csv_bytes(pd.DataFrame(rows)))
        for line in lines:
            note(line)
    else:
        cells = [[s.title, f"{each.count('right')}/{len(kinds)}", *each] for s, each in marks.verdicts.items()]
        print_table(["student", "mark", *(f"{n} {kind}" for n, kind in enumerate(kinds, 1))], cells, len(kinds) + 2)
        print("", *map(plain, lines), sep="\n")
