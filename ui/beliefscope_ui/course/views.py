"""What a case or a stop can have the player show. A new kind of view is one more row of `VIEWS`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from beliefscope import Graph, InputError
from beliefscope_ui.course.blocks import Block, Expected, among, count, flag, number, one_or_more, table, text
from beliefscope_ui.desk.parts.questions import FIGURES, QUESTIONS
from beliefscope_ui.desk.scene import LAYERS


def node(graph: Graph, value: Any) -> str:
    """A node's id, from its id or its name. Empty stands for no node."""
    if type(value) not in (str, int):
        raise Expected("a node's id or name")
    given = str(value)
    if graph.names and given not in graph.nodes and given in graph.names:
        return graph.nodes[graph.names.index(given)]
    return given and graph.nodes[graph.row(given)]


def printed(graph: Graph, value: Any) -> dict[int, dict[str, float]]:
    try:
        return {
            count(int(iteration)): {node(graph, name): number(each) for name, each in table(row).items()}
            for iteration, row in table(value).items()
        }
    except InputError:
        raise
    except Expected, ValueError:
        raise Expected("a table of iterations, each a table of nodes' values, such as { 1 = { 3 = 0.17 } }") from None


def _layers(_: Graph, value: Any) -> dict[str, bool]:
    if not all(isinstance(shown, bool) for shown in table(value).values()):
        raise Expected("a table such as { names = false }")
    return {among(name, LAYERS, "The picture has no layer"): shown for name, shown in value.items()}


VIEWS: dict[str, Callable[[Graph, Any], Any]] = {
    "layers": _layers,
    "follow": node,
    "recipient": node,
    "line": lambda _, value: count(value),
    "hidden": lambda _, value: list(one_or_more(value)),
    "table": lambda _, value: flag(value),
    "exhibit": lambda _, value: flag(value),
    "question": lambda _, value: text(value) and among(value, QUESTIONS, "There is no question"),
    "figure": lambda _, value: text(value) and among(value, FIGURES, "There is no figure"),
    "baseline": lambda _, value: text(value),
}
"""Each key, and the check that gives the JSON which the player gets under that key, in its state."""
FIXED = ("line", "hidden", "baseline")
"""These hold for a whole case, so they are in its scene, and no stop takes them."""


def read_view(block: Block, graph: Graph) -> dict[str, Any]:
    return {key: block.get(key, partial(check, graph), None) for key, check in VIEWS.items() if key in block}
