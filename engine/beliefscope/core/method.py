"""What a method is: a declaration, a start, and a rule for one node."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from beliefscope.core import randomness
from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.blocks.messages import Form
from beliefscope.core.explanation import Explanation
from beliefscope.core.graph import UNKNOWN, Graph
from beliefscope.core.network import Network
from beliefscope.core.options import Option
from beliefscope.core.predictions import TIE, decide
from beliefscope.core.record import Record
from beliefscope.core.reductions import normalised
from beliefscope.core.sparse import Sparse, row_of_entry
from beliefscope.core.state import Moment, State

if TYPE_CHECKING:
    from beliefscope.core.trace import Trace

Status = Literal["converged", "cycling", "capped", "solved", "sampled", "finished"]


class Phase(NamedTuple):
    """A part of a run. A rule reads the number of the present one as `node.phase`."""

    title: str
    length: int | None = None
    """In iterations. None lasts until nothing changes."""
    line: int | None = None
    """The line of pseudocode that its iterations end on, if that is not the last."""


class Findings(NamedTuple):
    """What a whole run found beside its beliefs."""

    values: dict[str, Any]
    notes: list[str]
    gist: str = ""
    """One short sentence, to follow the outcome."""


class Method:
    """One method, set up on one graph. A subclass in `beliefscope/methods/` is found by its `name`."""

    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    group: ClassVar[str] = ""
    """The idea that it shares with its neighbours in menus."""
    when: ClassVar[str] = ""
    """One line on when to use it."""
    formula: ClassVar[str]
    """Lines of TeX."""
    pseudocode: ClassVar[tuple[str, ...]]
    options: ClassVar[tuple[Option, ...]]
    source: ClassVar[str] = ""
    """A user's own code, which the player shows in place of the pseudocode."""
    place: ClassVar[int] = 100
    """Where the method stands in menus."""
    iterates: ClassVar[bool] = True
    """False if the start is already the answer."""
    unit: ClassVar[str] = "iteration"
    """What an iteration is called."""
    schedule: ClassVar[str] = "in-order"
    """For a method that has no such option."""
    phases: tuple[Phase, ...] = (Phase(""),)
    ends_as: ClassVar[Status] = "capped"
    """The status of a run that reaches its last iteration. With any other, it never ends sooner."""
    hard: ClassVar[bool] = False
    """True if the run converges when the labels stop changing, whatever the beliefs do."""
    labelled: ClassVar[bool] = False
    """True if nodes have labels although the method is not `hard`."""
    clamped: ClassVar[bool] = True
    """False if the known nodes update too."""
    needs_neighbours: ClassVar[bool] = False
    """True if a node with no neighbour stays as it is."""
    checkable: ClassVar[bool] = True
    """False if the rule uses something that a student's cannot see, such as a trained classifier."""
    in_blocks: ClassVar[bool] = True
    """False if the rule is any Python at all, and so must run node by node."""

    message: Callable[[Any, Any], Any] | None = None
    """What a node sends to a neighbour after its update, if anything."""

    network: Network
    """Of a method on the Markov network."""
    form: Form | None = None
    """How such a method's factors and messages are held."""

    def __init__(self, graph: Graph, settings: Mapping[str, Any]) -> None:
        """`graph` holds no hidden truth. `settings` has a checked value for each of `options`."""
        self.graph = graph
        self.settings = settings
        self.notes: list[str] = []
        """What the user should know about this run."""
        self.chosen: dict[str, Any] = {}
        """The values that the run chose for options left unset. Its notes say why."""
        self.guess: Floats | None = None
        """The beliefs to start from, if not the priors."""
        self.reads: Sparse = graph.undirected
        """Row v holds the weights of the neighbours that v reads."""
        self.damping: float = settings.get("damping", 0.0)
        self.votes = np.eye(len(graph.classes) + 1, len(graph.classes))
        """Each label as a vector. The last row, for no label, is all 0."""
        self.drew = 0, np.zeros((0, 4), np.uint64)
        """The latest iteration in which the rule drew on `node.random`, and its generators."""

    @cached_property
    def prior(self) -> Floats:
        """`node.prior` for every node."""
        count = len(self.graph.classes)
        return np.broadcast_to(1 / count, (len(self.graph), count))

    @cached_property
    def edge_tables(self) -> dict[str, Floats]:
        """The numbers that a rule can read from `u`, each for every entry of `reads`."""
        return {"weight": self.reads.data}

    def node_table(self, name: str, rows: Ints) -> NDArray[Any]:
        """Some nodes' rows of what a rule reads as `node.NAME` or `u.NAME`, where that never changes."""
        if name == "known":
            return self.graph.known[rows]
        if name == "features":
            return np.zeros((len(rows), 0)) if self.graph.features is None else self.graph.features[rows].toarray()
        raise AttributeError(f"A node has no '{name}'")

    def random_states(self, iteration: int) -> randomness.States:
        drew = self.drew
        if drew[0] != iteration:
            self.drew = drew = iteration, randomness.states(self.settings.get("seed", 0), iteration, len(self.graph))
        return drew[1]

    def start(self) -> State:
        """A new copy of the state before the first iteration."""
        beliefs = self.clamp((self.prior if self.guess is None else self.guess).copy())
        state: State = {"beliefs": beliefs} | ({"labels": self.predict(beliefs)} if self.hard or self.labelled else {})
        if self.message is not None and self.form is not None:
            state["messages"] = self.form.start(None if self.guess is None else beliefs)
        return state

    def next_state(self, old: State) -> State:
        """Where an iteration writes: a copy of the state, but for the messages that it will write anyway."""
        form = self.form
        return {key: form.slots.next_table(it) if form and key == "messages" else it.copy() for key, it in old.items()}

    def cap(self, trial: Iterator[Floats]) -> int | None:
        """The most iterations, if the user set none. `trial` has this run's beliefs from iteration 1, to look ahead."""
        return None

    def rule(self, node: Any, /) -> Any:
        """The method itself: a function of one `Node`."""
        raise NotImplementedError

    def keep(self, node: Any, value: Any) -> State:
        """A node's new rows of the state, from what its rule gave. A tied node keeps its label."""
        belief = normalised(value)
        if self.damping and self.message is None:
            belief = (1 - self.damping) * belief + self.damping * node.belief
        if not (self.hard or self.labelled):
            return {"beliefs": belief}
        best = decide(belief)
        return {"beliefs": belief, "labels": np.where(best == UNKNOWN, node.label, best)}

    def complete(self, moment: Moment) -> None:
        """Whatever the whole graph does after every node's update, to `moment.after`."""

    def damped_messages(self, sent: Floats, moment: Moment, slots: Ints | slice) -> Floats:
        if not self.damping or self.form is None:
            return sent
        old = self.form.shares(moment.before["messages"][slots])
        return self.form.message((1 - self.damping) * self.form.shares(sent) + self.damping * old)

    def explain(self, node: int, moment: Moment) -> Explanation:
        """The arithmetic behind an unknown node's belief; at iteration 0, where it starts from."""
        record = Record(self, moment, node)
        return record.starting() if moment.iteration == 0 else record.as_it_ran()

    def limit(self, beliefs: Floats | None = None) -> Floats | None:
        """Where the iteration is heading, if that can be solved directly. `beliefs` is a first guess."""
        return None

    def reached(self) -> Bools | None:
        """The nodes that any evidence reaches, if a tie does not already mark the others."""
        return None

    def predict(self, beliefs: Floats, margin: float | Floats = TIE) -> Ints:
        """Each node's predicted class index, or -1."""
        reached = self.reached()
        predicted = decide(beliefs, margin)
        return predicted if reached is None else np.where(reached, predicted, -1)

    def conclude(self, state: State, predicted: Ints) -> Ints:
        """The run's last word on each node's class, given what `predict` made of its last state."""
        return predicted

    def findings(self, trace: Trace) -> Findings:
        return Findings({}, [])

    def undecided_notes(self, predicted: Ints, capped: bool) -> list[str]:
        """Why nodes end with no prediction, where their explanations do not show it."""
        return []

    def cells(self, moment: Moment) -> Mapping[str, Floats]:
        """Short named vectors to print beside a small graph's nodes: what each read in this iteration."""
        return {}

    def signed(self, moment: Moment) -> Floats | None:
        """Nodes x classes, to draw in place of the beliefs: numbers that may be negative."""
        return None

    def drawn(self, moment: Moment) -> Ints | None:
        """The labels that were drawn by lot, to show beside the beliefs."""
        return None

    def messages(self, state: State) -> tuple[Ints, Ints, Floats] | None:
        """Senders, recipients and values of the messages to draw on a small graph's edges."""
        if self.message is None or self.form is None:
            return None
        recipients = row_of_entry(self.reads)
        drawn = np.flatnonzero(~self.graph.known[recipients])
        return (
            self.reads.indices[drawn],
            recipients[drawn],
            self.form.shares(state["messages"][self.form.slots.heard(drawn)]),
        )

    def clamp(self, beliefs: Floats) -> Floats:
        """Set the known nodes' rows to their class, in place."""
        known = np.flatnonzero(self.graph.known)
        beliefs[known] = self.votes[self.graph.truth[known]]
        return beliefs
