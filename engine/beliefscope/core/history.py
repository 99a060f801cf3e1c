"""Records of states by iteration that stay within a memory budget."""

from beliefscope.core.state import State


class Checkpoints:
    """Keeps every state while they fit, then every second one, then every fourth, and so on.

    A quarter of the room is for the first states, since a run does most of its moving early.
    """

    def __init__(self, budget: int) -> None:
        self.states: dict[int, State] = {}
        self._budget = budget
        self._stride = 1

    def add(self, number: int, state: State) -> None:
        room = _room(self._budget, state)

        def wanted(at: int) -> bool:
            return at < room // 4 or at % self._stride == 0

        if room and wanted(number):
            self.states[number] = state
        while len(self.states) > room:
            self._stride *= 2
            self.states = {at: kept for at, kept in self.states.items() if wanted(at)}


class Trail:
    """States met while recomputing an iteration, kept so that stepping on backwards is quick.

    On the way to 23 (10111 in binary) it keeps 16, 20 and 22: the number with its last 1s struck out.
    Rewinding through n iterations then recomputes about log2(n) / 2 for each, and not n / 2.
    """

    def __init__(self, budget: int) -> None:
        self.states: dict[int, State] = {}
        self._budget = budget

    def add(self, number: int, state: State, target: int) -> None:
        on_the_way = {target >> bits << bits for bits in range(target.bit_length())} - {target}
        if number in on_the_way:
            kept = {at: held for at, held in self.states.items() if at in on_the_way} | {number: state}
            nearest = sorted(kept, reverse=True)[: _room(self._budget, state)]
            self.states = {at: kept[at] for at in nearest}


def _room(budget: int, state: State) -> int:
    """How many states of this size fit."""
    return budget // max(1, sum(values.nbytes for values in state.values()))
