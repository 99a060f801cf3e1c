"""`check`: a student's rule beside ours, update by update."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

import numpy as np

from beliefscope import methods
from beliefscope.core.display import report_html
from beliefscope.core.errors import InputError
from beliefscope.core.explanation import number
from beliefscope.core.graph import Graph
from beliefscope.core.method import Method
from beliefscope.core.node import Node
from beliefscope.core.record import Record
from beliefscope.core.reductions import normalised
from beliefscope.core.state import Moment
from beliefscope.methods.comparison import taken_by
from beliefscope.methods.own import Function, OwnRule, answer, quietly
from beliefscope.practice import trial_graphs
from beliefscope.practice.mistakes import IN_A_MESSAGE, IN_A_RULE, Mistake
from beliefscope.running import run

_CLOSE = 1e-7


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. It prints as words for the student. The other fields describe the first difference."""

    passed: bool
    text: str
    graph: Graph | None = None
    iteration: int | None = None
    node: str | None = None
    recipient: str | None = None
    """Of the message that differs, if it is a message."""
    mistake: str = ""
    """The usual mistake that gives the student's number, if one does."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return report_html(self.text, self.passed)


def check(rule: methods.Rule, method: str, message: Function | None = None) -> Report:
    """Run a rule beside a method's own, on the lecture's graph and on seeded ones.

    >>> check(lambda node: sum(u.weight * u.belief for u in node.neighbours), "relational").passed
    True
    >>> check(lambda node: sum(u.belief for u in node.neighbours), "relational").mistake
    'You left out the weights. Each neighbour counts as much as its edge weighs.'
    """
    ours, yours = methods.find(method), methods.find(rule, message)
    if not issubclass(yours, OwnRule):
        raise InputError("Give check your own function first, and then the name of the method that it should match.")
    if not (ours.iterates and ours.checkable):
        names = [name for name, kind in methods.available().items() if kind.iterates and kind.checkable]
        raise InputError(f"No rule of one node can match {ours.name}. These can be checked: {', '.join(names)}.")
    if (ours.message is None) != (yours.message is None):
        advice = "sends no messages, so leave yours out" if ours.message is None else "needs message(node, to) too"
        return Report(False, f"{ours.title} {advice}.")
    lecture, seeded = trial_graphs.lecture(), list(trial_graphs.seeded())
    with quietly(), np.errstate(all="ignore"):
        on_lecture = _first_difference(lecture, ours, yours)
        smallest = next(filter(_failed, (_first_difference(trial, ours, yours) for trial in seeded)), on_lecture)
    if smallest is None:
        return Report(True, f"Your rule matches {ours.name}, on the lecture's graph and on {len(seeded)} others.")
    there = (
        "It is right on the lecture's graph." if on_lecture is None else f"On the lecture's graph, {_at(on_lecture)}"
    )
    return replace(smallest, text=f"Your rule does not match {ours.name}. {there}\n\n{smallest.text}")


def _failed(report: Report | None) -> bool:
    return report is not None


def _at(report: Report) -> str:
    what = "belief" if report.recipient is None else f"message to node {report.recipient}"
    return f"the first difference is in iteration {report.iteration}, in node {report.node}'s {what}."


class _Update:
    """One node's belief in one iteration of our run, or its message to the neighbour in some place."""

    def __init__(self, method: Method, moment: Moment, row: int, place: int | None = None) -> None:
        self.method, self.moment, self.row, self.place = method, moment, row, place

    def outcome(self, function: Function) -> Any:
        """What the node would keep or send, by this function. None if the function fails."""
        node = Node(self.method, self.moment, self.row)
        try:
            if self.place is not None:
                return normalised(answer(function, node, node.neighbours[self.place]))
            value = answer(function, node, signed=not self.method.clamped)
            return np.hstack(list(self.method.keep(node, value).values()))
        except InputError:
            return None

    def working(self, function: Function) -> list[str]:
        """Its sums and products, and what it gives."""
        record = Record(self.method, self.moment, self.row)
        to = [] if self.place is None else [record.neighbours[self.place]]
        try:
            value, noted = record.run(lambda *given: answer(function, *given, signed=not self.method.clamped), *to)
        except InputError as error:
            return str(error).splitlines()
        lines = []
        for one in noted:
            lines.append(("product of" if one.is_product else "total of") + " nothing" * (not one.terms))
            for source, term in zip(one.sources, one.terms, strict=True):
                lines.append(f"  {f'from {source.name}: ' if source else ''}{_numbers(term)}")
            lines.append(f"  = {_numbers(one.result)}")
        shares = [f"normalised {_numbers(normalised(value))}"] * bool(value.min() >= 0 < value.sum())
        return [*lines, f"gives {_numbers(value)}", *shares]


def _updates(trial: trial_graphs.Trial, kind: type[Method]) -> Iterator[_Update]:
    trace = run(trial.graph, kind, **taken_by(kind, trial.settings))
    for iteration in range(1, trace.iterations + (trace.status != "solved")):
        moment = trace.moment(iteration)
        for row in trace.schedule.order(iteration).tolist():
            yield _Update(trace.method, moment, row)
            for to in Node(trace.method, moment, row).neighbours if kind.message else ():
                if not to.known:
                    yield _Update(trace.method, moment, row, to.place)


def _first_difference(trial: trial_graphs.Trial, kind: type[Method], own: type[OwnRule]) -> Report | None:
    """Up to the first difference both rules have seen the same, so the student's is tried within our run."""
    for update in _updates(trial, kind):
        sending = update.place is not None
        ours: Callable[..., Any] = update.method.message if sending and update.method.message else update.method.rule
        yours = own.functions[sending]
        got = update.outcome(yours)
        if _same(got, update.outcome(ours)):
            continue
        usual = (IN_A_MESSAGE if sending else IN_A_RULE).get(kind.name, [])
        alike = [one for one in usual if _same(got, update.outcome(one.variant))]
        mistake = _confirmed(alike, kind, yours, sending) if alike else ""
        node = Node(update.method, update.moment, update.row)
        recipient = None if update.place is None else node.neighbours[update.place].name
        report = Report(False, "", trial.graph, node.iteration, node.name, recipient, mistake)
        lines = [
            "The smallest graph that shows it:",
            *(f"  {line}" for line in trial.described(taken_by(kind, trial.settings))),
            "",
            f"There {_at(report)}",
            "",
            *_side_by_side(["Yours", *update.working(yours)], ["Ours", *update.working(ours)], apart=got is None),
            "",
            mistake,
        ]
        return replace(report, text="\n".join(lines).rstrip())
    return None


def _confirmed(alike: list[Mistake], kind: type[Method], yours: Function, sending: bool) -> str:
    """On a small graph a mistake can give the student's number by chance. It must mostly do so on the largest too."""
    *_, largest = trial_graphs.seeded()
    updates = [update for update in _updates(largest, kind) if (update.place is not None) == sending]
    answers = [(each, got) for each in updates if (got := each.outcome(yours)) is not None]
    agreeing = {one.words: sum(_same(got, each.outcome(one.variant)) for each, got in answers) for one in alike}
    best = max(agreeing, key=agreeing.__getitem__)
    return best if 2 * agreeing[best] > len(answers) else ""


def _same(one: Any, other: Any) -> bool:
    return one is not None and other is not None and bool(np.abs(one - other).max() < _CLOSE)


def _side_by_side(left: list[str], right: list[str], apart: bool) -> list[str]:
    """Two columns, or with `apart` one after the other, since an error's lines are long."""
    if apart:
        return [*left[1:], "", *right]
    width = max(map(len, left)) + 4
    return [f"{one:{width}}{other}".rstrip() for one, other in zip_longest(left, right, fillvalue="")]


def _numbers(values: Any) -> str:
    listed = ", ".join(number(value) if np.isfinite(value) else str(value) for value in np.ravel(values).tolist())
    return f"[{listed}]" if np.ndim(values) else listed
