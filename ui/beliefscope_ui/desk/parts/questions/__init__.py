"""The four questions that a student can ask of a run. player/insight/ draws the answers."""

from typing import Any

from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import Part
from beliefscope_ui.desk.parts.questions import answers, baseline, game

QUESTIONS = ("why", "what-if", "next", "settle")
FIGURES = ("error", "energy", "matrix")


def _fields(desk: Desk) -> dict[str, Any]:
    if not desk.outcome.traces:
        return {}
    return {"questions": {"whatIf": baseline.compared(desk), "game": game.standing(desk)}}


PART = Part(
    {"pin": baseline.pin, "unpin": baseline.unpin, "play": game.play, "reveal": game.reveal, "quit": game.leave},
    fields=_fields,
    inline=answers.opening,
    beside=baseline.beside,
    chunks={"answer": answers.chunk},
)
RECORDED = Part(fields=lambda desk: {"questions": {"whatIf": baseline.compared(desk), "game": None, "recorded": True}})
"""For a page that has no desk to send messages to."""
