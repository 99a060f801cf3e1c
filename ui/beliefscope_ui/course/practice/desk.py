"""The practice page's desk: it poses a problem, marks an answer, and holds the worked solution."""

from functools import lru_cache
from typing import Any, NamedTuple

from beliefscope import InputError
from beliefscope.practice import ADVICE, KIND, KINDS, NUMBER, problem, varied
from beliefscope_ui.course.practice.figure import figure, in_words
from beliefscope_ui.course.practice.worksheet import worksheet
from beliefscope_ui.desk import links
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.part import File, Message, Part
from beliefscope_ui.desk.parts import showing
from beliefscope_ui.desk.running import Outcome, Runs
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.state import State

_ON_A_SHEET = 7


class Sitting(NamedTuple):
    kind: str = KIND.default
    number: int = NUMBER.default
    solution: bool = False


class PracticeDesk(Desk):
    """It takes {"do": "link", "query": {kind, number, solution, step}} and {"do": "check", "typed": [TEXT, ...]}."""

    def __init__(self) -> None:
        super().__init__(_state(Sitting()), (Part(showing.PART.messages), _PART))

    def run(self, runs: Runs) -> Outcome:
        return _solution(*_sitting(self)[:2])


def _sitting(desk: Desk) -> Sitting:
    sitting: Sitting = desk.state.extras["sitting"]
    return sitting


def _state(sitting: Sitting, step: int | None = None) -> State:
    posed = problem(sitting.kind, sitting.number)
    step = posed.step if step is None else step
    return State(posed.trace.graph, step=step, view=str(sitting), extras={"sitting": sitting})


@lru_cache(maxsize=64)
def _solution(kind: str, number: int) -> Outcome:
    posed = problem(kind, number)
    caption = f"{posed.solution}. {posed.reason or 'Step back to see how the run got here.'}"
    return Outcome(Scene([posed.trace], "Worked solution", caption, exact=False), [posed.trace], [])


def _follow(desk: Desk, message: Message) -> None:
    given = message.part("query")
    if not (query := {name: given.text(name) for name in given.data}):
        return
    try:
        sitting = Sitting(KIND.parse(query.get("kind")), NUMBER.parse(query.get("number")), "solution" in query)
        desk.open(_state(sitting, links.STEP.parse(query["step"]) if "step" in query else None))
    except InputError as error:
        desk.scratch["verdict"] = False, links.damaged(error)


def _check(desk: Desk, message: Message) -> None:
    posed, typed = problem(*_sitting(desk)[:2]), message.texts("typed")
    try:
        if len(typed) != len(posed.fields) or not all(map(str.strip, typed)):
            raise InputError("Give an answer first." if len(typed) == 1 else "Give every part of the answer.")
        verdict = posed.mark(typed)
    except InputError as error:
        desk.scratch["verdict"] = False, str(error)
        return
    advice = ADVICE.get(verdict, "No usual mistake gives that, so check the arithmetic.")
    desk.scratch["verdict"] = (
        (True, f"Right: {posed.solution}.") if verdict == "right" else (False, f"Not yet. {advice}")
    )


def _fields(desk: Desk) -> dict[str, Any]:
    """`practice` is `Sitting` in player/practice/practice.js."""
    kind, number, solution = sitting = _sitting(desk)
    posed, (right, verdict) = problem(kind, number), desk.scratch.pop("verdict", (False, ""))
    graph = posed.trace.graph
    return {
        "link": {"kind": kind, "number": str(number)} | ({"solution": "1"} if solution else {}),
        "recipient": posed.recipient,
        "files": {},
        "practice": {
            **sitting._asdict(),
            "kinds": [(name, title) for name, (title, _) in KINDS.items()],
            "next": number % int(NUMBER.high) + 1,
            "question": posed.question,
            "fields": posed.fields,
            "classes": graph.classes if posed.classes else None,
            "hint": "a count" if posed.counts else "decimal or fraction",
            "figure": figure(graph, themed=True),
            "described": in_words(graph),
            "verdict": verdict,
            "right": right,
        },
    }


def _of_this_kind(desk: Desk, _: object) -> bytes:
    kind, number = _sitting(desk)[:2]
    return worksheet([(kind, each) for each in varied(kind, number, _ON_A_SHEET)]).encode()


def _of_each_kind(desk: Desk, _: object) -> bytes:
    return worksheet([(kind, _sitting(desk).number) for kind in KINDS]).encode()


_PART = Part(
    {"link": _follow, "check": _check},
    fields=_fields,
    files={"worksheet-kind.html": File("", _of_this_kind), "worksheet-each.html": File("", _of_each_kind)},
)
