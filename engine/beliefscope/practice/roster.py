"""The students of a class, from a roster as a registry, a course system or a person saves it."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from beliefscope.core import limits
from beliefscope.core.errors import InputError
from beliefscope.formats import File, parse, words
from beliefscope.formats.delimited import read_delimited
from beliefscope.formats.grids import read_grid
from beliefscope.formats.parsing import text_of
from beliefscope.formats.table import Table, listed

MOST_STUDENTS = 5_000

_ID = """student_id student_number student_no id_number sis_user_id id user_id student_code matriculation_number
    matrikelnummer matrikel_nr roll_number roll_no numéro_étudiant sid netid username user_name login sis_login_id"""
_EMAIL = "email email_address student_email mail courriel correo"
_NAME = "name full_name student_name student your_name display_name names students nom nombre naam"
_FIRST = "first_name first given_name forename vorname prénom"
_LAST = "last_name last surname family_name nachname apellido apellidos name nom"


@dataclass(frozen=True)
class Student:
    id: str
    """The roster's id, or else the email address, or else the name. It decides the problems."""
    name: str
    aliases: frozenset[str]
    """Every way in which a table of answers may name the student, as `plain` spells it."""

    @property
    def title(self) -> str:
        return self.name if self.name == self.id else f"{self.name} ({self.id})"


def plain(text: str) -> str:
    """An id or a name, without what a spreadsheet or a hurried student changes: case, accents, zeros, word order.

    >>> plain("Lee, Zoë") == plain("zoe  lee"), plain("007") == plain("7.0")
    (True, True)
    """
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).casefold()
    if bare.removesuffix(".0").isdecimal():
        return bare.removesuffix(".0").lstrip("0") or "0"
    return " ".join(sorted(bare.replace(",", " ").split()))


def read_roster(file: File, notes: list[str], encoding: str | None = None) -> list[Student]:
    table = first_table(file, encoding, notes)
    limits.check(len(table) - 1, MOST_STUDENTS, "students", table.origin)
    rows = rows_of(table)
    start = next((at for at, row in enumerate(rows[:10]) if _named(row, f"{_ID} {_EMAIL} {_NAME} {_LAST}")), -1)
    if start < 0 and len(table.columns) > 2:
        raise InputError(f"{table.origin} needs a header with a column called id, email or name.")
    header, body = rows[start] if start >= 0 else [], rows[start + 1 :]
    found = _with_header(header, body) if header else list(map(_without_header, body))
    students: dict[str, Student] = {}
    for index, student in enumerate(found, start + 1):
        if not student.id:
            cells = listed(filter(None, rows[index]), 2)
            notes.append(f"Left out row {table.places[index]} of {table.origin}, which has no id: {cells}.")
        elif students.setdefault(plain(student.id), student) != student or (
            student.id == student.name and found.count(student) > 1
        ):
            raise table.error(index, f"'{student.id}' is there twice. Give each student an id of their own.")
    if not students:
        raise InputError(f"{table.origin} lists no students.")
    return list(students.values())


def first_table(file: File, encoding: str | None, notes: list[str]) -> Table:
    """A workbook's first sheet, or a text table. Names have spaces, so here those never divide cells."""
    if file.suffix in (".csv", ".tsv", ".txt", "") and not file.data.startswith(b"PK"):
        return read_grid(read_delimited(file.name, text_of(file, encoding), notes, spaced=False), notes)[0]
    return parse([file]).tables[0]


def rows_of(table: Table) -> list[list[str]]:
    return [list(row) for row in zip(*(table.text(name).to_pylist() for name in table.columns), strict=True)]


def naming_columns(header: Sequence[str]) -> list[list[int]]:
    """The columns that may say who a row is about. First and last name count together."""
    first, last = _named(header, _FIRST)[:1], _named(header, _LAST)[:1]
    single = _named(header, f"{_ID} {_EMAIL} {_NAME}")
    return [[at] for at in single if not (first and at in last)] + (
        [first + last] if first or (last and last[0] not in single) else []
    )


def _named(header: Sequence[str], names: str) -> list[int]:
    """The columns with these names, the likeliest first."""
    spelled = [words.plain(name) for name in header]
    return [at for name in names.split() for at, own in enumerate(spelled) if own == words.plain(name)]


def _with_header(header: list[str], body: list[list[str]]) -> list[Student]:
    def mostly_filled(columns: Iterable[list[int]]) -> list[int]:
        return next((each for each in columns if sum(bool(row[each[0]]) for row in body) > len(body) / 2), [])

    def said(row: list[str], columns: list[int]) -> str:
        return " ".join(filter(None, (row[at] for at in columns)))

    naming, ids = naming_columns(header), _named(header, f"{_ID} {_EMAIL}")
    name = mostly_filled(sorted((each for each in naming if each[0] not in ids), key=len, reverse=True))
    key = mostly_filled([at] for at in ids) or name
    return [_student(said(row, key), said(row, name), [said(row, each) for each in naming]) for row in body]


def _without_header(row: list[str]) -> Student:
    """A name, perhaps in two parts, or a name and a number or an address."""
    key = next((cell for cell in row if "@" in cell or any(map(str.isdigit, cell))), "")
    name = " ".join(cell for cell in row if cell and cell != key)
    return _student(key or name, name, [key, name])


def _student(key: str, name: str, aliases: list[str]) -> Student:
    aliases += [alias.partition("@")[0] for alias in aliases]
    return Student(key, name or key, frozenset(map(plain, filter(None, aliases))))


def by_alias(students: Sequence[Student]) -> dict[str, Student]:
    """The ways of naming that fit only one student."""
    counts = Counter(alias for student in students for alias in student.aliases)
    found = {alias: student for student in students for alias in student.aliases if counts[alias] == 1}
    return found | {plain(student.id): student for student in students}
