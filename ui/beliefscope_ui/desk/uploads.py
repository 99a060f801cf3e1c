"""A visitor's files, and what becomes of files that are added to them. The readers load only when one is needed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from beliefscope import Graph, InputError
from beliefscope_ui.desk.resources import Resources

if TYPE_CHECKING:
    from beliefscope.formats import Choices, File, Question, Reading, Tables

_LIGHT_BYTES = 2_000_000
"""More than this, or anything compressed, is parsed outside the server's process."""
_SHAPING = ("encoding", "edge_table", "edge_header", "node_header", "shape")


@dataclass(frozen=True, eq=False)
class Upload:
    files: tuple[File, ...]
    choices: Choices
    tables: Tables | None = None
    reading: Reading | None = None
    """The last one that succeeded. It stays when a later choice fails, so the choice can be changed back."""
    graph: Graph | None = None
    """What that put on the desk, before any edit."""
    notes: tuple[str, ...] = ()
    problem: str = ""
    asked: Question | None = None

    @property
    def question(self) -> Question | None:
        """The problem, if it is one that an answer settles."""
        return self.asked if self.asked and self.asked.text == self.problem else None

    def choose(self, name: str, value: Any) -> Upload:
        """Settle one guess. One that reshapes the tables opens the choice of columns again."""
        if name not in vars(self.choices):
            raise InputError(f"Reading has no choice '{name[:60]}'.")
        kept = type(self.choices)(**{each: getattr(self.choices, each) for each in _SHAPING})
        choices = replace(kept if name in _SHAPING else self.choices, **{name: value})
        return replace(self, choices=choices, tables=None if name == "encoding" else self.tables)

    def answer(self, title: str) -> Upload:
        for answer in self.question.answers if self.question else ():
            if answer.title == title:
                return replace(self, choices=replace(self.choices, **answer.choices))
        raise InputError("That answer is to an earlier question.")

    def read(self, resources: Resources) -> Upload:
        """With a reading, or with the problem that prevents one."""
        from beliefscope import formats

        tables = self.tables
        try:
            tables = tables or sized(resources, self.files, formats.parse, self.files, self.choices)
            reading = formats.assemble(tables, self.choices)
        except formats.Question as asked:
            return replace(self, tables=tables, problem=asked.text, asked=asked)
        except InputError as error:
            return replace(self, tables=tables, problem=str(error))
        return replace(self, tables=tables, reading=reading, notes=tuple(reading.notes), problem="")


def read(files: Sequence[File], resources: Resources) -> Upload:
    from beliefscope.formats import Choices

    return Upload(tuple(files), Choices()).read(resources)


def joined(earlier: Sequence[File], added: Sequence[File], resources: Resources) -> Upload:
    """New files join the earlier ones if they can. Else they are a correction of one of those, or another graph."""
    kept = [file for file in earlier if file.name not in {new.name for new in added}]
    together = read([*kept, *added], resources)
    if not kept or (together.question and "edge_table" not in together.question.answers[0].choices):
        return together
    alone = read(added, resources) if together.problem else None
    whole = alone and alone.reading and alone.reading.graph.classes  # such a file needs none of the earlier ones
    for old in kept if len(added) == 1 and len(kept) > 1 and not whole else ():
        if together.problem or _heading(old) == _heading(added[0]):
            instead = read([*(file for file in kept if file is not old), *added], resources)
            if not instead.problem and _corrects(instead, together, alone, read(kept, resources)):
                advice = f"{added[0].name} reads well in place of {old.name}. Remove {old.name} to use it."
                return replace(together, problem=advice)
    if alone is None:
        return together
    if not alone.problem:
        return replace(alone, notes=(*alone.notes, "The earlier files are not part of this graph."))
    if alone.question:
        return alone
    if not together.question and any(file.name in together.problem for file in added):
        return together
    # The fault is with an earlier file, or else with the new files, and then the earlier ones must not be blamed.
    return together if read(kept, resources).problem else replace(together, problem=alone.problem)


def sized(resources: Resources, files: Sequence[Any], work: Callable[..., Any], *arguments: Any) -> Any:
    size = sum(len(file.data) * (20 if file.data.startswith((b"PK", b"\x1f\x8b")) else 1) for file in files)
    return resources.elsewhere(work, *arguments) if size > _LIGHT_BYTES else work(*arguments)


def _heading(file: File) -> list[bytes]:
    return file.data[:1000].splitlines()[:1]


def _corrects(instead: Upload, together: Upload, alone: Upload | None, before: Upload) -> bool:
    """Whether a new file that can stand in for an old one is meant to. It might add to that, or be another graph."""
    if alone is None:
        assert instead.reading
        assert together.reading
        return bool((instead.reading.graph.truth >= 0).sum() >= (together.reading.graph.truth >= 0).sum())
    if alone.reading is None or before.reading is None:
        return True
    new, old = set(alone.reading.graph.nodes), set(before.reading.graph.nodes)
    return len(new & old) > 0.8 * len(new | old)
