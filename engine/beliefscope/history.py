"""A record of arrays by iteration that stays within a memory budget."""

from beliefscope.method import State


class Checkpoints:
    """Keeps every state while they fit, then every second one, then every fourth, and so on."""

    def __init__(self, budget: int) -> None:
        self.states: dict[int, State] = {}
        self._budget = budget
        self._stride = 1

    def add(self, number: int, state: State) -> None:
        room = self._budget // max(1, sum(values.nbytes for values in state.values()))
        if room and number % self._stride == 0:
            self.states[number] = state
        while len(self.states) > room:
            self._stride *= 2
            self.states = {at: kept for at, kept in self.states.items() if at % self._stride == 0}
