"""What the user can decide about a reading."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass

from beliefscope.core.errors import InputError

SHAPES = {
    "edges": "one edge a row",
    "neighbours": "a node and its neighbours on each row",
    "pairs": "every pair of nodes, tied or not",
    "mixed": "nodes and edges in one table",
    "matrix": "an adjacency matrix",
}
_SWITCHES = ("directed", "na_is_class", "edge_header", "node_header")


@dataclass(frozen=True)
class Choices:
    """None asks for a guess, and "" says that there is no such column. Only `encoding` matters to `parse`."""

    id: str | None = None
    name: str | None = None
    """The column of names to print on the nodes."""
    label: str | None = None
    """The column of classes."""
    weight: str | None = None
    source: str | None = None
    target: str | None = None
    features: tuple[str, ...] | None = None
    directed: bool | None = None
    na_is_class: bool | None = None
    """Whether NA, None, -1 and their like name a class, or a missing one."""
    encoding: str | None = None
    edge_table: str | None = None
    """Which of `Tables.names` holds the edges."""
    edge_header: bool | None = None
    """Whether the edge table's first row names its columns."""
    node_header: bool | None = None
    decimal: str | None = None
    """The decimal mark, "." or ",", for numbers such as 1,234 that could have either."""
    shape: str | None = None
    """What a row of the edge table holds: one of `SHAPES`."""

    def __post_init__(self) -> None:
        if self.features is not None:
            is_list = isinstance(self.features, Iterable) and not isinstance(self.features, str)
            object.__setattr__(self, "features", tuple(self.features) if is_list else (self.features,))
        for name, given in vars(self).items():
            for value in given if name == "features" and given else [given]:
                if name in _SWITCHES and value not in (None, True, False):
                    raise InputError(f"The choice {name} must be True or False, not {value!r:.60}.")
                if name not in _SWITCHES and value and not isinstance(value, str):
                    raise InputError(f"The choice {name} must be a name in quotation marks, not {value!r:.60}.")
        if self.shape not in (None, *SHAPES):
            raise InputError(f"There is no shape '{self.shape}'. The shapes: {', '.join(SHAPES)}.")
        if self.decimal not in (None, ".", ","):
            raise InputError(f"The decimal mark must be '.' or ',', not '{self.decimal}'.")

    def over(self, other: Choices) -> Choices:
        """These choices, with the other's wherever these leave one open."""
        made = {name: value for name, value in vars(self).items() if value is not None}
        return dataclasses.replace(other, **made)
