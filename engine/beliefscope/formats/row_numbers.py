"""Node tables without ids, as OGB and TUDataset have them: the first row is the first node."""

from beliefscope.core.errors import InputError
from beliefscope.formats import words
from beliefscope.formats.cells import Text, is_distinct, is_number, matches, numbers, places_in
from beliefscope.formats.choices import Choices
from beliefscope.formats.headers import named
from beliefscope.formats.table import Table, counted, distinct_names, numbered_ids

ROW_NUMBERS = ("row from 0", "row from 1")
"""What the id column is then called."""


def by_row_number(table: Table, header: bool | None, wanted: str | None, ids: Text, notes: list[str]) -> Table | None:
    """The table with its rows' numbers for ids, or None if it has ids of its own or the nodes are not numbered."""
    first, columns = table.row(0), [table.text(name) for name in list(table.columns)[:30]]
    if not len(ids) or not matches(ids, r"^\d{1,8}$").all() or words.first_named(first, words.ID):
        return None
    if any(is_distinct(c) and (places_in(c, ids) >= 0).any() and not (numbers(c) % 1 > 0).any() for c in columns):
        return None
    lowest, highest = int(numbers(ids).min()), int(numbers(ids).max())
    needed = highest + (lowest == 0)
    if header is None:
        header = len(table) != needed and not is_number(first[0]) and places_in(columns[0][:1], columns[0][1:])[0] < 0
    fits = wanted in ROW_NUMBERS or (len(table) - header == needed and is_number(columns[0][-1].as_py()))
    if len(columns) > 1 and not fits:
        return None
    body, start = named(table, bool(header), "nodes"), ROW_NUMBERS.index(wanted) if wanted in ROW_NUMBERS else None
    if start is None and len(body) != needed:
        count = f"{table.origin} has no ids, and {counted(len(body), 'row')} for the nodes {lowest} to {highest}."
        if table.optional:
            notes.append(f"{count} It was left out.")
            return body.take(slice(0))
        if len(body) < needed:
            raise InputError(count)
        answers = {f"Node {n}": {"id": ROW_NUMBERS[n], "node_header": bool(header)} for n in range(1 + (lowest > 0))}
        named_first = {"The column's name": {"id": ROW_NUMBERS[lowest > 0], "node_header": True}}
        raise table.ask(f"{count} What is its first row?", answers if header else {**answers, **named_first})
    start = int(lowest > 0) if start is None else start
    key, stem = ROW_NUMBERS[start], table.origin.rpartition("/")[2].partition(".")[0]
    names = (
        list(body.columns)
        if header
        else [f"{stem} {n + 1}" if n or len(first) > 1 else stem for n in range(len(first))]
    )
    names = distinct_names([key, *names])
    is_class = len(first) == 1 and words.mentions(names[1], words.CLASS) and not (numbers(columns[0]) % 1 > 0).any()
    notes.append(f"Matched the rows of {table.origin} to the nodes by their order, from {start}.")
    cells = dict(zip(names, [numbered_ids(len(body), start), *body.columns.values()], strict=True))
    return body.replace(columns=cells, given=Choices(id=key, label=names[1] if is_class else None))
