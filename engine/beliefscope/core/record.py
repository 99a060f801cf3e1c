"""An explanation is a record of running the rule for one node: the terms that it gave to `total` and `product`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from beliefscope.core.arrays import Floats
from beliefscope.core.blocks.logs import PLAIN, log, readable, safe_product, softmax
from beliefscope.core.explanation import Explanation, Message, Term
from beliefscope.core.node import Neighbour, Node
from beliefscope.core.reductions import normalised, reduced_by
from beliefscope.core.state import Moment

if TYPE_CHECKING:
    from beliefscope.core.method import Method


class Reduction(NamedTuple):
    """One call of `total` or `product`."""

    is_product: bool
    terms: list[Any]
    sources: list[Neighbour | None]
    """The neighbour that each term came from."""
    result: Any


class Record:
    """One node's update, run again. The rule is run only when something asks what it did."""

    def __init__(self, method: Method, moment: Moment, row: int) -> None:
        self.method, self.moment, self.node = method, moment, Node(method, moment, row)
        self.belief: list[float] = moment.after["beliefs"][row].tolist()
        self.neighbours = self.node.neighbours
        self.node.neighbours = self._watched = _Watched(self.neighbours)
        self._noted: list[Reduction] = []

    def total(self, terms: Iterable[Any]) -> Any:
        return self._note(False, terms, sum)

    def product(self, factors: Iterable[Any]) -> Any:
        return self._note(True, factors, safe_product)

    def _note(self, is_product: bool, terms: Iterable[Any], reduce: Callable[[list[Any]], Any]) -> Any:
        with reduced_by(None):  # a sum within a term is part of that term
            pairs = [(term, self._watched.current) for term in terms]
        listed, sources = [term for term, _ in pairs], [source for _, source in pairs]
        if len(pairs) == len(self.neighbours) and not any(sources):  # a list, made before it was handed over
            sources = list(self.neighbours)
        self._noted.append(Reduction(is_product, listed, sources, reduce(listed)))
        return reduce(listed)

    def run(self, function: Callable[..., Any], *more: Any) -> tuple[Any, list[Reduction]]:
        """What a function of the node gives, and its sums and products."""
        self._noted = []
        with reduced_by(self), np.errstate(all="ignore"):  # the terms hold, even where their exponential overflows
            return function(self.node, *more), self._noted

    @cached_property
    def ran(self) -> tuple[Any, list[Reduction]]:
        return self.run(self.method.rule)

    def said(self, sentence: str, line: int | None = None, terms: Sequence[Term] = ()) -> Explanation:
        """An explanation with no arithmetic."""
        return Explanation(sentence, "given", self.method.graph.classes, self.belief, terms, line=line)

    def starting(self, more: str = "") -> Explanation:
        how = "with no preference" if max(self.belief) == min(self.belief) else "from its prior"
        if not np.array_equal(self.belief, self.node.prior) and self.method.guess is not None:
            how = "from a first guess, by the known nodes that short walks from it reach"
        return self.said(f"Node {self.node.name} starts {how}{more}.", 0)

    def as_average(self, sentence: str, line: int | None = None) -> Explanation:
        """For a rule that totals vectors, and perhaps their weights."""
        vectors = next(noted for noted in self.ran[1] if np.ndim(noted.result))
        numbers = [noted for noted in self.ran[1] if not np.ndim(noted.result) and noted.sources == vectors.sources]
        weights = numbers[0].terms if numbers else [float(f"{np.sum(term):.13g}") for term in vectors.terms]
        terms = [
            self._term(source, np.divide(term, weight or 1).tolist(), float(weight))
            for term, source, weight in zip(vectors.terms, vectors.sources, weights, strict=True)
        ]
        return self._damped(replace(self.said(sentence, line, terms), form="average", totals=[float(sum(weights))]))

    def as_sum(self, sentence: str, terms: Sequence[Term]) -> Explanation:
        """For a rule that adds up vectors, each times a weight."""
        totals = np.dot([term.weight for term in terms], [term.values for term in terms]).tolist()
        return replace(self.said(sentence, terms=terms), form="sum", totals=totals)

    def as_product(self, sentence: str, note: Callable[[Neighbour], str], line: int | None = None) -> Explanation:
        """For a rule that multiplies its prior by a product, or by the exponential of a total."""
        noted = self.ran[1][0]
        factors = [
            (self._term(source, (), note=note(source) if source else ""), logs)
            for source, logs in zip(noted.sources, self._logs(noted), strict=True)
        ]
        return self._damped(self.multiplied(sentence, factors, line))

    def multiplied(self, sentence: str, factors: Sequence[tuple[Term, Floats]], line: int | None) -> Explanation:
        """The prior times some terms, each given with the logarithms of its values. It says what it rescales."""
        prior = self.node.prior
        logs = np.reshape([logs for _, logs in factors], (len(factors), len(prior)))
        shown = readable(logs)
        total = log(prior) + shown.sum(axis=0)
        if total.max() == -np.inf:  # messages that pull apart by more than a number can hold
            total = log(np.array(self.belief)) - 2 * PLAIN
        terms = [Term("prior", prior.tolist())]
        terms += [
            term._replace(values=values) for (term, _), values in zip(factors, np.exp(shown).tolist(), strict=True)
        ]
        sentence += _rescaling("A factor", logs) + _rescaling("The product", total)
        return replace(self.said(sentence, line, terms), form="product", totals=np.exp(readable(total)).tolist())

    def as_it_ran(self) -> Explanation:
        """For any rule. It is shown as an average or a product only where that arithmetic gives its result."""
        (value, noted), name, count = self.ran, self.node.name, len(self.neighbours)
        vectors = [one for one in noted if np.shape(one.result) == (len(self.belief),)]
        with np.errstate(all="ignore"):
            if len(vectors) == 1 and vectors[0] is noted[0]:
                product = softmax((log(self.node.prior) + self._logs(noted[0]).sum(axis=0))[None])[0]
                if _alike(product, value):
                    sentence = f"Node {name} multiplies its prior by {_counted(len(noted[0].terms), 'factor')}."
                    return replace(self.as_product(sentence, lambda _: ""), messages=self.messages())
            if len(vectors) == 1 and not vectors[0].is_product:
                average = self.as_average(f"Node {name} averages {_counted(len(vectors[0].terms), 'term')}.")
                if _alike(vectors[0].result, value) and np.isclose(np.sum(vectors[0].result), average.totals[0]):
                    return replace(average, messages=self.messages())
        if vectors:
            terms = [
                self._term(source, np.ravel(term).tolist(), note="factor" if one.is_product else "term")
                for one in vectors
                for term, source in zip(one.terms, one.sources, strict=True)
            ]
            sentence = f"Node {name}'s rule gives its belief from these."
        else:
            what = "belief" if self.method.message is None else "message"
            terms = [self._term(u, getattr(u, what).tolist(), u.weight, what) for u in self.neighbours]
            sentence = f"Node {name} runs the rule, with {_counted(count, 'neighbour')} to read."
        return replace(self._damped(self.said(sentence, terms=terms)), messages=self.messages())

    def messages(self) -> Sequence[Message]:
        """Those that it sends to unknown nodes. Each is worked out when it is asked for, since a hub has many."""
        known = self.method.graph.known
        recipients = [to for to in self.neighbours if not known[to.row]] if self.method.message else []
        return _Listed(self._message, recipients) if recipients else ()

    def _message(self, to: Neighbour) -> Message:
        method = self.method
        assert method.message is not None
        value, noted = self.run(method.message, to)
        previous, result = self._sent[:, to.place].tolist()
        damping, previous = method.damping, previous if method.damping else []
        with np.errstate(all="ignore"):
            product = normalised(self.node.prior * (noted[0].result if noted else np.nan))
            terms = product[:, None] * to.psi if np.shape(product) == np.shape(value) else np.full((1, 1), np.nan)
            summed, largest = _alike(terms.sum(axis=0), value), _alike(terms.max(axis=0), value)
        if not (summed or largest):  # the rule is of another shape
            return Message(to.row, to.name, [], [], result, damping, previous)
        return Message(to.row, to.name, product.tolist(), to.psi.tolist(), result, damping, previous, not summed)

    @cached_property
    def _sent(self) -> Floats:
        """The node's messages before the update, and after it."""
        assert self.method.form is not None
        states = self.moment.before, self.moment.after
        slots = self.method.form.slots.sent[self.node.entries]
        return np.array([self.method.form.shares(state["messages"][slots]) for state in states])

    def _logs(self, noted: Reduction) -> Floats:
        terms = np.array([np.broadcast_to(term, len(self.belief)) for term in noted.terms], dtype=float)
        return (log(terms) if noted.is_product else terms).reshape(-1, len(self.belief))

    def _term(self, source: Neighbour | None, values: Sequence[float], weight: float = 1.0, note: str = "") -> Term:
        return (
            Term(source.name, values, weight, source.row, note) if source else Term("other", values, weight, None, note)
        )

    def _damped(self, explanation: Explanation) -> Explanation:
        if not self.method.damping or self.method.message is not None:
            return explanation
        return replace(explanation, damping=self.method.damping, previous=self.node.belief.tolist())


class _Watched(list[Neighbour]):
    """The neighbours. It knows which one a loop has reached, and so whose term comes next."""

    current: Neighbour | None = None

    def __iter__(self) -> Iterator[Neighbour]:
        outer = self.current
        try:
            for self.current in super().__iter__():
                yield self.current
        finally:
            self.current = outer


class _Listed(Sequence[Message]):
    def __init__(self, make: Callable[[Neighbour], Message], recipients: list[Neighbour]) -> None:
        self._make, self._recipients = make, recipients

    def __len__(self) -> int:
        return len(self._recipients)

    def __getitem__(self, where: Any) -> Any:
        chosen = self._recipients[where]
        return list(map(self._make, chosen)) if isinstance(where, slice) else self._make(chosen)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == list(other)

    def __repr__(self) -> str:
        return repr(self[:])


def _alike(one: Any, other: Any) -> bool:
    return bool(np.abs(normalised(one) - normalised(other)).max() < 1e-9)


def _counted(count: int, what: str) -> str:
    return f"{count} {what}{'s' * (count != 1)}"


def _rescaling(what: str, logs: Floats) -> str:
    tops = logs.max(axis=-1).ravel()
    far = tops[np.abs(tops) >= PLAIN]
    if not len(far):
        return ""
    return f" {what} is too {'small' if far[0] < 0 else 'large'} to read, so it is rescaled: its largest number is 1."
