"""What the user can decide about a reading."""

import dataclasses
from dataclasses import dataclass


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
    """Whether NA and its like name a class, or a missing one."""
    encoding: str | None = None
    edge_table: str | None = None
    """Which of `Tables.names` holds the edges."""
    edge_header: bool | None = None
    """Whether the edge table's first row names its columns."""
    node_header: bool | None = None
    decimal: str | None = None
    """The decimal mark, "." or ",", for numbers such as 1,234 that could have either."""

    def __post_init__(self) -> None:
        if self.features is not None:
            columns = (self.features,) if isinstance(self.features, str) else tuple(self.features)
            object.__setattr__(self, "features", columns)

    def over(self, other: "Choices") -> "Choices":
        """These choices, with the other's wherever these leave one open."""
        made = {name: value for name, value in vars(self).items() if value is not None}
        return dataclasses.replace(other, **made)
