"""Lesson 2: why neighbours know anything."""

from functools import partial

import beliefscope as bs
from beliefscope_ui.course.graphs import linked
from beliefscope_ui.course.lesson import Case, Lesson, Section

_case = partial(Case, methods=("relational",))

LESSON = Lesson(
    "homophily",
    "Why neighbours know",
    (
        Section(
            "",
            "Averaging works when linked nodes tend to be alike. People befriend people like themselves "
            "(**homophily**), and grow like their friends (**influence**).\n\n"
            "A karate club once split in two. Knowing only the two leaders, the friendships place all but one "
            "member on the side that they really took. The small mark at a node's foot is its **true class**, "
            "which the method never sees; a cross marks a mistake.",
            (
                _case(
                    "karate",
                    "The karate club",
                    "Only the two leaders are known. Run it to the end, and count the crosses.",
                    partial(bs.sample, "karate"),
                ),
            ),
        ),
        Section(
            "Turn it down",
            "These three graphs differ in one number, the chance ρ that a link joins two nodes of one class. "
            "When it is high, averaging is nearly always right. At a half, links say nothing, and it is "
            "guessing. When it is low, links say a great deal, but averaging draws the opposite conclusion.",
            (
                _case(
                    "alike",
                    "Like links to like",
                    "ρ = 0.95: nearly every link joins two nodes of one class. The score comes at the end.",
                    partial(linked, 0.95),
                ),
                _case(
                    "random",
                    "Links at random",
                    "ρ = 0.5: a neighbour's class is no guide at all. The score comes at the end.",
                    partial(linked, 0.5),
                ),
                _case(
                    "unlike",
                    "Like avoids like",
                    "ρ = 0.05: averaging now does worse than tossing a coin. Lesson 4 mends this.",
                    partial(linked, 0.05),
                ),
            ),
        ),
        Section(
            "Some links count more",
            "A **weight** says how much a neighbour counts, and the sum is then divided by the total weight. "
            "Nor need there be just two classes: a belief is a list, with one share for each.",
            (
                _case(
                    "weighted",
                    "Weighted links",
                    "Each neighbour's belief is multiplied by its edge's weight.",
                    partial(bs.sample, "weighted"),
                ),
                _case(
                    "three-classes",
                    "Three classes",
                    "The same rule, once for each class. Click a class in the legend to follow its share.",
                    partial(bs.sample, "three-classes"),
                ),
            ),
        ),
    ),
)
