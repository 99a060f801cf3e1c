"""Lesson 5: when each method fails, beside what would have been right."""

from functools import partial

import beliefscope as bs
from beliefscope_ui.course.graphs import lecture_with_island, path, widened
from beliefscope_ui.course.lesson import Case, Lesson, Section

LESSON = Lesson(
    "failures",
    "When each one fails",
    (
        Section(
            "Averaging is slow, and needs a source",
            "News spreads a little further with each iteration, so a long chain takes hundreds of them, and an "
            "early stop gives a lopsided answer. Where a node is evenly torn, or no known node reaches it, "
            "there is **no prediction**.",
            (
                Case(
                    "slow",
                    "A long chain",
                    "After 500 iterations it is still creeping, so the last frame is the limit, solved directly.",
                    partial(path, 35, 7),
                    ("relational",),
                ),
                Case(
                    "island",
                    "An island",
                    "No known node reaches 10 and 11. They stay undecided, however long it runs.",
                    lecture_with_island,
                    ("relational",),
                ),
            ),
        ),
        Section(
            "Iterative classification is only as good as its training",
            "φ2 believes whatever its examples showed, and a wrong label misleads the neighbours in turn. With "
            "five examples φ1 starts badly, and φ2 learns only that class 1 is catching. It spreads that to every "
            "page, which happens to suit three of them.",
            (
                Case(
                    "few-examples",
                    "Too few examples",
                    "Trained on the lecture's five pages, it calls every page class 1, though D is class 0.",
                    partial(bs.sample, "web-pages"),
                    ("iterative",),
                    {"classifier": "logistic"},
                ),
            ),
        ),
        Section(
            "ICA believes whoever speaks first",
            "A hard label does not fade with distance. On a chain with opposite ends, the end where the turns "
            "begin takes nearly all of it. "
            "Set the schedule to “my own order”, which starts reversed, and the other end does.",
            (
                Case(
                    "first-come",
                    "First come",
                    "The exact answer splits the chain in the middle. ICA gives nearly all to the first speaker.",
                    partial(path, 8, 2),
                    ("ica", "exact"),
                    {"agreement": 0.8},
                    ("schedule",),
                ),
            ),
        ),
        Section(
            "Mean field settles for a local best",
            "Each update can only improve its fit, so it cannot leave a fair answer for a better one "
            "that lies beyond worse ones. Belief propagation, on the "
            "same model, finds the right classes here.",
            (
                Case(
                    "local",
                    "A local best",
                    "The nodes marked ≠ are where the methods part. Click a pane to read its sums.",
                    partial(widened, "stuck"),
                    ("mean-field", "loopy-bp"),
                    controls=("agreement",),
                ),
            ),
        ),
        Section(
            "Belief propagation counts evidence twice",
            "The shorter the loops and the stronger the links, the worse it gets. Lower the agreement, and the "
            "echo dies away. The experiments page shows these failures at scale.",
            (
                Case(
                    "echo",
                    "An echo",
                    "The exact answer is barely green. Belief propagation converges on near certainty.",
                    partial(bs.sample, "clique"),
                    ("loopy-bp", "exact"),
                    controls=("agreement",),
                ),
            ),
        ),
    ),
)
