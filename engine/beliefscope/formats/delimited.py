"""Text in rows and columns: CSV, TSV, and columns set apart by spaces."""

import csv
import io
import re
from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from beliefscope.errors import InputError
from beliefscope.formats import limits, words
from beliefscope.formats.cells import Text, matches, texts
from beliefscope.formats.choices import Choices
from beliefscope.formats.table import Table, distinct_names

_SEPARATORS = "\t;,| "
_QUOTED = r'("(?:[^"]|"")*+")'
_SAVETXT = r"-?[0-9]\.[0-9]{18}e[-+][0-9]{2}"
_MARK = r"(?:#|%|//)"


def read_delimited(origin: str, text: str) -> Table:
    """Every row of the text, titles and header included. Comments become empty rows."""
    limits.check_table(text.count("\n"), 1, origin)
    declared = re.match(r'"?sep=(.)"?[;,\t]*\n', text, re.IGNORECASE)
    if declared and declared[1].isascii() and declared[1] != '"':
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _separator(_sample(text))
    directed = re.search(r"^(# Directed graph|% asym)", text[:1000], re.MULTILINE)
    text = _single_separators(_without_comments(text, separator), separator)
    if separator == " " and _numbers_then_phrases(_sample(text)):
        separator, text = "\t", re.sub(r"(?m)^(\S+) ", "\\1\t", text)
    columns = [_tidy(cells, text) for cells in _split(origin, text, separator)]
    return Table(
        origin,
        dict(zip(distinct_names([""] * len(columns)), columns, strict=True)),
        np.arange(1, len(columns[0]) + 1),
        given=Choices(directed=True if directed else None),
        decimal_comma=separator == ";",
    )


def _sample(text: str) -> list[str]:
    """The first lines that hold data."""
    lines = [line for line in text.lstrip()[:1_000_000].split("\n", 200)[:200] if line.strip()]
    lines = [line for line in lines if not re.match(rf"\s*{_MARK}+(\s|$)", line)]
    return [line for line in lines if not re.match(_MARK, line)] or lines


def _cells(line: str, separator: str) -> list[str]:
    """One line's cells, near enough to count and to recognise them."""
    line = re.sub(_QUOTED, lambda cell: re.sub(r"[\s;,|]", "_", cell[0]), line)
    return line.split() if separator == " " else line.split(separator)


def _separator(lines: list[str]) -> str:
    """The separator that makes a header of some line, or else that splits the most lines alike."""
    lines = lines[:30] if sum(map(len, lines)) > 100_000 else lines
    for line in lines[:10]:
        for separator in _SEPARATORS[:-1]:
            if words.named_ends(_cells(line, separator)):
                return separator

    def score(separator: str) -> float:
        # Titles and short rows may lack a real separator, but names often have spaces.
        rows = [_cells(line, separator) for line in lines]
        if separator == " ":
            rows = [row for row in rows if not re.search("[,;|]", "".join(row[:2]))]
        widths = Counter(map(len, rows))
        del widths[1]
        return (widths.total() + max(widths.values(), default=0)) * (0.55 if separator == " " else 1)

    if lines and all(re.fullmatch(r"[^\s,;]+ +[^\s,;]+ +\d+(,\d+)?", line) for line in lines):
        return " "
    best = max(_SEPARATORS, key=score)
    return best if score(best) else ","


def _numbers_then_phrases(lines: list[str]) -> bool:
    """Whether the rows are like `1 Mr. Hi` and `2 Officer`, so that only the first space divides cells."""
    rows = [line for line in lines if re.fullmatch(r'\d+( [^\d\s"+-]\S*)+', line)]
    others = [line for line in lines if line not in rows]
    return len({len(row.split()) for row in rows}) > 1 and [len(line.split()) for line in others] in ([], [2])


def _without_comments(text: str, separator: str) -> str:
    """Blank the comments, but keep ids such as #tag, and a header that is written as a comment."""
    if not any(mark in text for mark in ("#", "%", "//")):
        return text
    sample = _sample(text)
    numbered = all(re.match(r"\s*\d", line) for line in sample[1:]) and len(sample) > 1
    width = len(_cells(sample[-1], separator)) if sample else 0
    opening = re.match(rf"(?:[ \t]*+(?:{_MARK}.*)?\n)*+", text)
    top = opening.end() if opening else 0
    has_header = bool(sample) and _names_columns(_cells(sample[0], separator))

    def replace(line: re.Match[str]) -> str:
        rest = line[1]
        cells = _cells(rest, separator)
        if line.start() < top and not has_header and len(cells) == width and _names_columns(cells):
            return "\n" + rest
        spaced = rest[:1] in ("", " ") or (rest[0] == "\t" != separator)
        is_data = len(cells) == width and not spaced and (not numbered or rest.startswith(separator))
        return line[0] if is_data else "\n"

    text = re.sub(rf"\n[ \t]*+{_MARK}++(.*)", replace, "\n" + text)[1:]
    return re.sub(r" # .*", "", text) if separator == " " and '"' not in text else text


def _names_columns(cells: list[str]) -> bool:
    known = words.named_ends(cells) or words.paired_ends(cells)
    return bool(known or words.first_named(cells[:1], (*words.ID, "index")))


def _single_separators(text: str, separator: str) -> str:
    """Take out the spaces and tabs that only line columns up."""
    if separator == "\t" and "\t\t" in text and len({len(line.split()) for line in _sample(text)}) == 1:
        tabs = {line.count("\t") for line in _sample(text)}
        text = re.sub(r"\t\t+", "\t", text) if len(tabs) > 1 else text
    if separator != " ":
        spaced = f'{separator} "' in text
        return re.sub(rf'{_QUOTED}|(?<={re.escape(separator)}) ++(?="|NA\b)', r"\1", text) if spaced else text
    if _is_evenly_spaced(text):
        return text
    if '"' in text:
        text = re.sub(rf"{_QUOTED}|[ \t]+", lambda found: found[1] or " ", text)
    else:
        text = text.replace("\t", " ").replace("\u00a0", " ")
        while "  " in text:
            text = text.replace("  ", " ")
    return text.replace(" \n", "\n").replace("\n ", "\n").strip(" ")


def _is_evenly_spaced(text: str) -> bool:
    data = np.frombuffer(f"\n{text}".encode(), dtype=np.uint8)
    spaces, blanks = data == ord(" "), data <= ord(" ")
    doubled = (spaces[1:] & blanks[:-1]).any() or (blanks[1:] & spaces[:-1]).any()
    return not (doubled or spaces[-1] or "\t" in text or "\u00a0" in text)


def _split(origin: str, text: str, separator: str) -> list[Text]:
    """The columns. pyarrow reads the rows of the usual width, and the others are fitted in afterwards."""
    widths = Counter(len(_cells(line, separator)) for line in _sample(text))
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    lines = text.count("\n") + (not text.endswith("\n"))
    limits.check_table(lines, width, origin)
    quoted = '"' in text
    odd: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        odd[row.number - 1] = row.text
        return "skip"

    names = [str(place) for place in range(width)]
    data = (text if text.endswith("\n") else text + "\n").encode()
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                quote_char=quoted and '"',
                newlines_in_values=quoted,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()),
                null_values=["NA"],
                strings_can_be_null=quoted,
                quoted_strings_can_be_null=False,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid as error:
        _rows(origin, text, separator)
        raise InputError(f"{origin} cannot be read as a table: {error}") from error
    if quoted and (len(table) + len(odd) != lines or text.count('"') % 2):
        _rows(origin, text, separator)
    columns = [column.combine_chunks() for column in table.columns]
    if not odd:
        return columns
    rows = [next(iter(_rows(origin, line, separator, place)), []) for place, line in odd.items()]
    widest = max(width, *map(len, rows))
    limits.check_table(lines, widest, origin)
    columns += [pa.repeat("", len(table))] * (widest - width)
    is_odd = np.zeros(len(table) + len(odd), dtype=bool)
    is_odd[list(odd)] = True
    order = np.where(is_odd, len(table) + np.cumsum(is_odd), np.cumsum(~is_odd)) - 1
    return [
        pa.concat_arrays([cells, texts(row[place] if place < len(row) else "" for row in rows)]).take(order)
        for place, cells in enumerate(columns)
    ]


def _rows(origin: str, text: str, separator: str, before: int = 0) -> list[list[str]]:
    """Split text strictly, which finds the row of a stray quotation mark. Only the first row is kept."""
    first: list[list[str]] = []
    done = before
    try:
        for row in csv.reader(io.StringIO(text), delimiter=separator, strict=True):
            first = first or [row]
            done += 1
    except csv.Error as error:
        raise InputError(
            f"{origin}, row {done + 1}: a quotation mark opens a cell but does not close it ({error})."
        ) from error
    return first


def _tidy(cells: Text, text: str) -> Text:
    """Trim the cells, undo the spreadsheet-safe spelling, and keep as null only an NA among quoted text."""
    if cells.null_count:
        other = next((cell for cell in reversed(pc.unique(cells)[-3:].to_pylist()) if cell), None)
        if other is None or '"{}"'.format(other.replace('"', '""')) not in text:
            cells = cells.fill_null("NA")
    cells = pc.utf8_trim_whitespace(cells)
    # numpy's savetxt spells 7 as 7.000000000000000000e+00.
    if re.fullmatch(_SAVETXT, cells[-1].as_py() or "") and matches(cells, f"^{_SAVETXT}$").all():
        cells = cells.cast(pa.float64()).cast(pa.string())
    if pc.any(pc.starts_with(cells, "'")).as_py():
        cells = pc.replace_substring_regex(cells, r"^'([=+\-@\t\r\n'])", r"\1")
    return cells
