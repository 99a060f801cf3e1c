"""Lesson 1: the problem, and the relational classifier on the lecture's graph."""

from functools import cache, partial

import beliefscope as bs
from beliefscope.core.explanation import fixed
from beliefscope_ui.course.lesson import Case, Lesson, Section
from beliefscope_ui.hosts.app import widgets

SLIDES = {
    1: {"3": 0.17, "4": 0.42, "5": 0.73, "8": 0.91, "9": 1.0},
    2: {"3": 0.14, "4": 0.47, "5": 0.85, "8": 0.95, "9": 1.0},
    3: {"3": 0.16, "4": 0.50, "5": 0.86, "8": 0.95, "9": 1.0},
    4: {"3": 0.16, "4": 0.51, "5": 0.86, "8": 0.95, "9": 1.0},
}
"""P(green) as the lecture's slides print it, by iteration and node. Shown, never used."""

lecture = partial(bs.sample, "lecture")
_case = partial(Case, graph=lecture, methods=("relational",))


@cache
def _beside_the_slides() -> list[list[str]]:
    trace = bs.run(lecture(), "relational")
    green = trace.graph.column("green")
    return [
        [
            node,
            *(f"{fixed(trace.beliefs(n)[trace.graph.row(node), green], 3)} ({SLIDES[n][node]:.2f})" for n in SLIDES),
        ]
        for node in SLIDES[1]
    ]


def _slides_table() -> None:
    nodes, *iterations = zip(*_beside_the_slides(), strict=True)
    rows = [[number, *cells] for number, cells in enumerate(iterations, 1)]
    widgets.table("P(green): ours (the slides')", ["Iteration", *(f"Node {node}" for node in nodes)], rows, wrap=True)


LESSON = Lesson(
    "averaging",
    "Ask the neighbours",
    (
        Section(
            "",
            "Four nodes are **known**: 1 and 2 are red, 6 and 7 green. What are the other five? Each depends on "
            "neighbours that are unknown too, so they must be worked out together. That is **collective "
            "classification**.\n\n"
            "The simplest way gives each node a **belief**, P(green), starting at 0.5. One **step** replaces a "
            "belief with the average of the neighbours'. One **iteration** does that for every unknown node. "
            "Press **→** to watch.",
            (
                _case(
                    "lecture",
                    "The lecture's run",
                    "Nodes 1 and 2 are known to be red, 6 and 7 green. The rest take turns: 3, 4, 5, 8, 9.",
                    stops=(*range(21), 25, 50),
                    printed=SLIDES,
                ),
            ),
        ),
        Section(
            "What if…",
            "The order of the turns, the **schedule**, changes the journey but not where it ends. What is known "
            "does change the end.",
            (
                _case(
                    "reversed",
                    "Reverse the order",
                    "The turns run from 9 down to 3. The early numbers change, but the limit does not.",
                    settings={"schedule": ["9", "8", "5", "4", "3"]},
                ),
                _case(
                    "simultaneous",
                    "Update simultaneously",
                    "Every node reads the last iteration's beliefs. The limit is the same, and it takes longer.",
                    settings={"schedule": "simultaneous"},
                ),
                _case(
                    "six-red",
                    "Make node 6 red",
                    "Node 6, green in the lecture, is now red. Which of the others will stay green?",
                    graph=lambda: lecture().with_classes({"6": "red"}),
                ),
            ),
        ),
        Section(
            "Beside the slides",
            "The slides round to two decimals at each step; we do not. Carry two decimals and iterations 1 to 3 "
            "match them exactly. Iteration 4 still differs, because the slides stop updating a node once it "
            "looks still.",
            (
                _case(
                    "by-hand",
                    "Carry two decimals",
                    "Each belief is rounded half up to two decimals before the next node reads it, as by hand.",
                    settings={"carry": 2},
                    printed=SLIDES,
                ),
            ),
            _slides_table,
        ),
        Section(
            "Does it always settle?",
            "The lecture warns that it may not. This rule does, in any order, wherever a known node can be "
            "reached: an average pulls towards the known nodes and never overshoots them. Methods that pass on "
            "hard labels really can go round for ever, as lesson 4 shows.",
            (
                _case(
                    "shuffled",
                    "Shuffle the turns",
                    "A new random order in every iteration. Whatever the seed, node 4 ends at 0.51.",
                    settings={"schedule": "random"},
                    controls=("seed",),
                ),
            ),
        ),
    ),
)
