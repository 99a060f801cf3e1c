"""The game: the student picks nodes to reveal, against picking by gain, by doubt and at random."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np

from beliefscope import Graph, InputError, Trace
from beliefscope.insight import picking
from beliefscope.insight.reruns import rerun
from beliefscope.insight.words import counted, opening
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Message
from beliefscope_ui.desk.parts.questions.answers import affordable, ranking_runs
from beliefscope_ui.desk.state import State

KEY = "game"
MOST_ROUNDS = 30
SHUFFLES = 5
"""Games at random, whose mean is shown."""
_HASTE = 4  # a pick must take this much less time than a lone answer may


@dataclass(eq=False)
class Rival:
    """A way of picking, played only as far as the student has come."""

    picks: Iterator[tuple[str, float]]
    scores: list[float] = field(default_factory=list)

    def after(self, rounds: int) -> list[float]:
        self.scores += [score for _, score in islice(self.picks, max(rounds - len(self.scores), 0))]
        return self.scores[:rounds]


@dataclass(frozen=True, eq=False)
class Game:
    start: State
    rounds: int
    rivals: dict[str, list[Rival]]
    graph: Graph
    """After the last pick."""
    scores: tuple[float, ...]
    """The student's accuracy at the start, and after each pick."""
    said: str = ""


def play(desk: Desk, _: Message) -> None:
    """Start a game, or start the present one again."""
    if game := _game(desk):
        desk.commit(_before(desk, game))
    trace = desk.outcome.scene.traces[0]
    if not (rounds := _rounds(trace)) or not desk.outcome.traces:
        raise InputError("The game needs at least two nodes whose true class is hidden, and a run that is quick.")
    first = rerun(trace, trace.graph)  # the rivals keep this one, which has no history
    seeds = {way: range(SHUFFLES if way == "random" else 1) for way in picking.WAYS}
    rivals = {way: [Rival(picking.picks(first, way, seed)) for seed in seeds[way]] for way in picking.WAYS}
    start = replace(desk.state, extras={})
    _keep(desk, Game(start, rounds, rivals, trace.graph, (trace.accuracy or 0,)))


def reveal(desk: Desk, message: Message) -> None:
    game, graph = _game(desk), desk.state.graph
    row = graph.row(message.text("node"))
    if game is None or len(game.scores) > game.rounds:
        raise InputError("No game is being played.")
    if not picking.hidden(graph)[row]:
        raise InputError(f"{opening(graph, row)} has no hidden class to reveal.")
    guessed, after = desk.outcome.scene.traces[0].predicted()[row], picking.revealed(graph, row)
    score = rerun(desk.outcome.scene.traces[0], after).accuracy or 0
    for rival in (rival for rivals in game.rivals.values() for rival in rivals):
        rival.after(len(game.scores))  # so that a pick which no run can follow is refused here
    verdict = "as predicted" if guessed == graph.truth[row] else "which was not predicted"
    said = f"{opening(graph, row)} is {graph.classes[graph.truth[row]]}, {verdict}."
    game = replace(game, graph=after, scores=(*game.scores, score), said=said)
    _keep(desk, game, graph=after, recipe={}, share=None)


def leave(desk: Desk, _: Message) -> None:
    """Hide the revealed classes again."""
    if game := _game(desk):
        desk.commit(_before(desk, game))


def standing(desk: Desk) -> dict[str, Any] | None:
    """How the game stands, or only its length if none is being played. None if there can be no game."""
    if (game := _game(desk)) is None:
        trace = desk.outcome.scene.traces[0]
        return {"rounds": rounds} if (rounds := _rounds(trace)) else None
    done, left = len(game.scores) - 1, game.rounds - len(game.scores) + 1
    scores = {"You": list(game.scores)}
    for way, rivals in game.rivals.items():
        scores[picking.WAYS[way]] = [game.scores[0], *np.mean([rival.after(done) for rival in rivals], axis=0)]
    going = f"You have {counted(left, 'pick')}{' left' * (done > 0)}." if left else "That was your last pick."
    return {
        "rounds": game.rounds,
        "scores": scores,
        "sentence": f"{game.said} {going}".strip(),
        "meaning": "Accuracy is on the nodes that are still hidden. Doubt picks the least sure node. "
        f"At random is the mean of {SHUFFLES} games.",
    }


def _rounds(trace: Trace) -> int:
    hidden = int(np.count_nonzero(picking.hidden(trace.graph)))
    return (
        min(max(hidden // 3, 1), MOST_ROUNDS) if hidden > 1 and affordable(trace, _HASTE * ranking_runs(trace)) else 0
    )


def _game(desk: Desk) -> Game | None:
    """Any edit or setting ends the game, since the rivals did not have it. Moving a node does not."""
    state = desk.state
    game: Game | None = state.extras.get(KEY)
    if game is None or not all(getattr(game.graph, name) is getattr(state.graph, name) for name in _PLAYED_ON):
        return None
    same = all(getattr(game.start, name) == getattr(state, name) for name in ("method", "compared", "settings", "each"))
    return game if same else None


_PLAYED_ON = ("adjacency", "known", "truth", "features")


def _keep(desk: Desk, game: Game, **changes: Any) -> None:
    desk.change(extras={**desk.state.extras, KEY: game}, **changes)


def _before(desk: Desk, game: Game) -> State:
    state, start = desk.state, game.start
    moved = state.graph.positions is not start.graph.positions
    graph = state.graph.replace(known=start.graph.known, truth=start.graph.truth) if moved else start.graph
    recipe = {} if moved else start.recipe
    return replace(state, graph=graph, recipe=recipe, share=start.share, extras={**state.extras, KEY: None})
