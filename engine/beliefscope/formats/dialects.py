"""How a text table is laid out: its separator, its comments, and the spaces that line its columns up."""

import re
from collections import Counter

import numpy as np

from beliefscope.formats import words
from beliefscope.formats.table import counted, listed

_SEPARATORS = "\t;,| "
_QUOTED = r'("(?:[^"]|"")*+")'
_MARK = r"(?:#|%|//)"


def regular(origin: str, text: str, notes: list[str], spaced: bool) -> tuple[str, str]:
    """The text without comments and with one separator between cells, and that separator."""
    declared = re.match(r'"?sep=(.)"?[;,\t]*\n', text, re.IGNORECASE)
    if declared and declared[1].isascii() and declared[1] != '"':
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _separator(first_lines(text), spaced)
    text = _single_separators(_without_comments(origin, text, separator, notes), separator)
    if separator == " " and _numbers_then_phrases(first_lines(text)):
        return re.sub(r"(?m)^(\S+) ", "\\1\t", text), "\t"
    return text, separator


def first_lines(text: str) -> list[str]:
    """The first lines that hold data."""
    lines = [line for line in text.lstrip()[:1_000_000].split("\n", 200)[:200] if line.strip()]
    lines = [line for line in lines if not re.match(rf"\s*{_MARK}+(\s|$)", line)]
    return [line for line in lines if not re.match(_MARK, line)] or lines


def rough_cells(line: str, separator: str) -> list[str]:
    """One line's cells, near enough to count and to recognise them."""
    line = re.sub(_QUOTED, lambda cell: re.sub(r"[\s;,|]", "_", cell[0]), line)
    return line.split() if separator == " " else line.split(separator)


def _separator(lines: list[str], spaced: bool) -> str:
    """The separator that makes a header of some line, or else that splits the most lines alike."""
    lines = lines[:30] if sum(map(len, lines)) > 100_000 else lines
    for line in lines[:10]:
        for separator in _SEPARATORS[:-1]:
            if words.named_ends(rough_cells(line, separator)):
                return separator

    def score(separator: str) -> float:
        # Titles and short rows may lack a real separator, but names often have spaces.
        rows = [rough_cells(line, separator) for line in lines]
        if separator == " ":
            rows = [row for row in rows if not re.search("[,;|]", "".join(row[:2]))]
        widths = Counter(map(len, rows))
        del widths[1]
        return (widths.total() + max(widths.values(), default=0)) * (0.55 if separator == " " else 1)

    if spaced and lines and all(re.fullmatch(r"[^\s,;]+ +[^\s,;]+ +\d+(,\d+)?", line) for line in lines):
        return " "
    best = max(_SEPARATORS if spaced else _SEPARATORS[:-1], key=score)
    return best if score(best) else ","


def _numbers_then_phrases(lines: list[str]) -> bool:
    """Whether the rows are like `1 Mr. Hi` and `2 Officer`, so that only the first space divides cells."""
    rows = [line for line in lines if re.fullmatch(r'\d+( [^\d\s"+-]\S*)+', line)]
    others = [line for line in lines if line not in rows]
    return len({len(row.split()) for row in rows}) > 1 and [len(line.split()) for line in others] in ([], [2])


def _without_comments(origin: str, text: str, separator: str, notes: list[str]) -> str:
    """Blank the comments, but keep ids such as #tag, lines of a quoted cell, and a header written as a comment."""
    if not any(mark in text for mark in ("#", "%", "//")):
        return text
    sample = first_lines(text)
    numbered = all(re.match(r"\s*\d", line) for line in sample[1:]) and len(sample) > 1
    widths = [len(rough_cells(line, separator)) for line in sample] or [0]
    opening = re.match(rf"(?:[ \t]*+(?:{_MARK}.*)?\n)*+", text)
    top = opening.end() if opening else 0
    has_header = bool(sample) and _names_columns(rough_cells(sample[0], separator))
    # Rows may be short, but a title's width says nothing.
    usual = {widths[-1], *(widths[:1] if has_header else ()), *(() if separator == " " else widths[1:])}
    skipped: list[str] = []
    is_quoted = text.startswith('"') or f'{separator}"' in text or '\n"' in text
    quotes = done = 0

    def replace(line: re.Match[str]) -> str:
        nonlocal quotes, done
        quotes, done = quotes + line.string.count('"', done, line.start()), line.start()
        rest = line[1]
        cells = rough_cells(rest, separator)
        if line.start() < top and not has_header and len(cells) == widths[-1] and _names_columns(cells):
            return "\n" + rest
        spaced = rest[:1] in ("", " ") or (rest[0] == "\t" != separator)
        fits = len(cells) == widths[-1] or (len(cells) > 1 and len(cells) in usual and line.start() >= top)
        if (is_quoted and quotes % 2) or (fits and not spaced and (not numbered or rest.startswith(separator))):
            return line[0]
        done = line.end()
        if line.start() >= top:
            skipped.append(line[0].strip())
        return "\n"

    text = re.sub(rf"\n[ \t]*+{_MARK}++(.*)", replace, "\n" + text)[1:]
    if skipped:
        notes.append(f"Skipped {counted(len(skipped), 'comment')} among the rows of {origin}: {listed(skipped, 2)}.")
    return re.sub(r" # .*", "", text) if separator == " " and '"' not in text else text


def _names_columns(cells: list[str]) -> bool:
    known = words.named_ends(cells) or words.paired_ends(cells)
    return bool(known or words.first_named(cells[:1], (*words.ID, "index")))


def _single_separators(text: str, separator: str) -> str:
    """Take out the spaces and tabs that only line columns up."""
    if separator == "\t" and "\t\t" in text and len({len(line.split()) for line in first_lines(text)}) == 1:
        tabs = {line.count("\t") for line in first_lines(text)}
        text = re.sub(r"\t\t+", "\t", text) if len(tabs) > 1 else text
    if separator != " ":
        spaced = f'{separator} "' in text
        return re.sub(rf'{_QUOTED}|(?<={re.escape(separator)}) ++(?="|NA\b)', r"\1", text) if spaced else text
    if _is_evenly_spaced(text):
        return text
    if '"' in text:
        text = re.sub(rf"{_QUOTED}|[ \t]+", lambda found: found[1] or " ", text)
    else:
        text = text.replace("\t", " ")
        while "  " in text:
            text = text.replace("  ", " ")
    return text.replace(" \n", "\n").replace("\n ", "\n").strip(" ")


def _is_evenly_spaced(text: str) -> bool:
    data = np.frombuffer(f"\n{text}".encode(), dtype=np.uint8)
    spaces, blanks = data == ord(" "), data <= ord(" ")
    doubled = (spaces[1:] & blanks[:-1]).any() or (blanks[1:] & spaces[:-1]).any()
    return not (doubled or spaces[-1] or "\t" in text)
