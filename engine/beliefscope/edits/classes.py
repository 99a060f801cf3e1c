"""The edits of classes."""

import numpy as np

from beliefscope.core import limits
from beliefscope.core.errors import InputError
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.palette import checked_colour, colours, named_colour
from beliefscope.core.untrusted import Fields
from beliefscope.edits.naming import new_name


def assign(graph: Graph, edit: Fields) -> Graph:
    node = edit.text("node")
    if edit.value("class") is None:
        return graph.with_classes({node: None})
    return add(graph, edit).with_classes({node: _name(graph, edit.text("class"))})


def add(graph: Graph, edit: Fields) -> Graph:
    name = _name(graph, edit.text("class"))
    if name in graph.classes:
        return graph
    limits.check(len(graph.classes) + 1, limits.CLASSES, "classes", "The graph")
    return _looking_like(graph, graph.with_class_names([name]))


def rename(graph: Graph, edit: Fields) -> Graph:
    """The class keeps its column. It keeps its colour too, unless its new name is that of a free colour."""
    old, new = graph.classes[graph.column(edit.text("class"))], _name(graph, edit.text("to"))
    if new == old:
        return graph
    if new in graph.classes:
        raise InputError(f"There is a class '{new}' already.")
    classes = tuple(new if name == old else name for name in graph.classes)
    shown = dict(zip(classes, colours(graph.classes, graph.colours), strict=True))
    if (named := named_colour(new)) and named not in shown.values():
        shown[new] = named
    return _coloured(graph.replace(classes=classes), shown)


def recolour(graph: Graph, edit: Fields) -> Graph:
    shown = _shown(graph)
    shown[graph.classes[graph.column(edit.text("class"))]] = checked_colour(edit.text("colour"))
    return _coloured(graph, shown)


def remove(graph: Graph, edit: Fields) -> Graph:
    """Its nodes are left without a class."""
    column = graph.column(edit.text("class"))
    if len(graph.classes) == 1:
        raise InputError("A graph needs at least one class.")
    members = graph.truth == column
    smaller = graph.replace(
        classes=graph.classes[:column] + graph.classes[column + 1 :],
        truth=np.where(members, UNKNOWN, graph.truth - (graph.truth > column)),
        known=graph.known & ~members,
    )
    return _looking_like(graph, smaller)


def _name(graph: Graph, name: str) -> str:
    if name.strip() == "?":
        raise InputError("A class cannot be named '?', which stands for unknown.")
    return name if name in graph.classes else new_name(name, "class")


def _shown(graph: Graph) -> dict[str, str]:
    return dict(zip(graph.classes, colours(graph.classes, graph.colours), strict=True))


def _looking_like(before: Graph, after: Graph) -> Graph:
    """The classes that stay keep their colours, but for one that a new class is named after."""
    claimed = {named_colour(name) for name in after.classes if name not in before.classes}
    return _coloured(after, {name: colour for name, colour in _shown(before).items() if colour not in claimed})


def _coloured(graph: Graph, wanted: dict[str, str]) -> Graph:
    """The graph with these colours, which it records only if they are not the usual ones."""
    wanted = {name: colour for name, colour in wanted.items() if name in graph.classes}
    return graph.replace(colours={} if colours(graph.classes, wanted) == colours(graph.classes) else wanted)
