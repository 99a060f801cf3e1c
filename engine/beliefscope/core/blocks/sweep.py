"""One iteration of a rule, block by block."""

from collections.abc import Hashable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import numpy as np

from beliefscope.core.arrays import Floats, Ints, put_rows
from beliefscope.core.blocks.plan import Block, stages
from beliefscope.core.blocks.stand_ins import RECIPIENT, Nodes
from beliefscope.core.blocks.threads import each, one_blas_thread
from beliefscope.core.blocks.values import Linear
from beliefscope.core.reductions import reduced_by
from beliefscope.core.sparse import SCIPY, csr_array, forward_solver, row_of_entry
from beliefscope.core.state import Moment

if TYPE_CHECKING:
    from beliefscope.core.method import Method

_BIG = 1 << 15  # numbers passed in an iteration
_ROUNDING = 1e-15
_THIN, _JOINED = 400, 1500  # links in a level that is joined to its like, and in the block that they make
_THIN_IF_LINEAR = 3000  # such a block is solved, not repeated, so it may be of any size


class Sweep:
    """The blocks of one order. It fills in a moment whose `after` is from `Method.next_state`."""

    def __init__(self, method: Method, order: Ints, moment: Moment) -> None:
        self._method, graph = method, method.graph
        silent = None if method.form is None else graph.known
        if method.needs_neighbours:
            order = order[np.diff(method.reads.indptr)[order] > 0]
        first = Nodes(method, Block(method.reads, order[:1], 1, None, silent), moment, {})
        linear = SCIPY and silent is None and len(order) > 1 and isinstance(self._applied(first), Linear)
        thin, joined = (_THIN_IF_LINEAR, np.inf) if linear else (_THIN, _JOINED)
        self._stages: list[list[tuple[Block, dict[Hashable, Any]]]] = [
            [(Block(method.reads, nodes, depth, moment.rank, silent), {}) for nodes, depth in stage]
            for stage in stages(graph.undirected, order, moment.rank is not None, len(graph.classes), thin, joined)
        ]
        if method.form and method.message:
            method.form.slots.arrange([block for stage in self._stages for block, _ in stage])
        self._big = method.reads.nnz * len(graph.classes) > _BIG

    def __call__(self, moment: Moment) -> None:
        with one_blas_thread() if self._big else nullcontext():
            for stage in self._stages:
                each(lambda part: self._settle(*part, moment), stage)

    def _settle(self, block: Block, cache: dict[Hashable, Any], moment: Moment) -> None:
        nodes, last = Nodes(self._method, block, moment, cache), None
        if block.depth > 1 and self._method.message:  # its first repeat reads messages that it has yet to write
            moment.after["messages"][nodes.slots] = moment.before["messages"][nodes.slots]
        for _ in range(block.depth):
            value = self._applied(nodes)
            solved = block.depth > 1 and isinstance(value, Linear)
            written = self._write(nodes, _solved(value) if solved else value)
            if solved or (last and all(map(_same, written, last, strict=True))):
                return
            nodes, last = Nodes(self._method, block, moment, cache), written

    def _applied(self, nodes: Nodes) -> Any:
        with reduced_by(nodes):
            return self._method.rule(nodes)

    def _write(self, nodes: Nodes, value: Any) -> list[Floats]:
        """Put what the nodes keep and send into the new state, and give it."""
        method, block, moment = self._method, nodes.block, nodes.moment
        value = value.worked_out() if isinstance(value, Linear) else value
        kept = method.keep(nodes, value)
        for key, values in kept.items():
            put_rows(moment.after[key], block.nodes, values)
        if method.message is not None:
            nodes.sending, slots = True, nodes.slots
            with reduced_by(nodes):
                kept["messages"] = method.damped_messages(method.message(nodes, RECIPIENT), moment, slots)
            moment.after["messages"][slots] = kept["messages"]
        return list(kept.values())


def _same(one: Floats, other: Floats) -> bool:
    return bool(np.abs(one - other).max(initial=0) <= _ROUNDING)


def _solved(rule: Linear) -> Floats:
    """The values of a joined block, one node after another, by forward substitution."""
    nodes, key = rule.nodes, rule.heard.key

    def solver() -> Any:
        fresh = nodes.matrices(rule.heard.weight)[0]
        place = np.full(fresh.shape[1], -1)
        place[nodes.row] = np.arange(len(nodes.row))
        rows, columns = row_of_entry(fresh), place[fresh.indices]
        gains = np.broadcast_to(1 if rule.gain is None else rule.gain, (len(nodes.row), 1))[rows, 0] * fresh.data
        inside = (columns >= 0) & (gains != 0)
        return forward_solver(csr_array((gains[inside], (rows[inside], columns[inside])), shape=(len(nodes.row),) * 2))

    # With the block's own rows at 0, the rule gives all that comes from outside it, or from later in the order.
    nodes.moment.after[key][nodes.row] = 0
    found: Floats = nodes.kept("solver", solver)(rule.worked_out())
    return found
