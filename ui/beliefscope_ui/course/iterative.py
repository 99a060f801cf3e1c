"""Lesson 3: iterative classification, on the lecture's web pages."""

from functools import partial

import beliefscope as bs
from beliefscope_ui.course.lesson import Case, Lesson, Section

_case = partial(Case, graph=partial(bs.sample, "web-pages"), methods=("iterative",))

LESSON = Lesson(
    "iterative",
    "Features and links",
    (
        Section(
            "",
            "Averaging ignores what a node says about itself. **Iterative classification** uses two classifiers. "
            "φ1 reads a page's **features** f, here two words. φ2 also reads **z**, a summary of its neighbours' "
            "labels: **I** = [a page of class 0 links here, a page of class 1 does], and **O** the same for the "
            "pages that it links to. Both learn from pages whose classes are known.",
            (
                _case(
                    "training",
                    "1 Train",
                    "Five pages of known class. Check each one's I and O against its arrows, then go on to phase 2.",
                    graph=partial(bs.sample, "web-training"),
                    line=0,
                ),
            ),
        ),
        Section(
            "Four new pages",
            "φ1 gives every page a first label, and those labels give every page its z. φ2 then relabels them. "
            "A new label changes the neighbours' z, so this repeats until no label changes. Nothing is retrained."
            "\n\nThe weights here are **set by hand** to give the lecture's labels. Each classifier says "
            "class 1 where its score is above 0, and the panel adds that score up term by term.",
            (
                _case(
                    "phi1",
                    "2 Label by φ1",
                    "From features alone, with weights set by hand, φ1 gets C wrong: see the cross.",
                    stops=(0,),
                    follow="C",
                    hidden=("I", "O"),
                ),
                _case(
                    "z",
                    "3 Find z",
                    "Those labels give each page its I and O. C hears from class 1.",
                    stops=(0,),
                    line=3,
                ),
                _case(
                    "phi2",
                    "4 Relabel by φ2",
                    "φ2, also set by hand, scores each page with its z. Step on: only C changes class.",
                    step=1,
                    stops=(1, 2, 3, 4),
                ),
                _case(
                    "z-changes",
                    "5 z changes",
                    "C's new label changes O of A, and I of B and D. Step on, and each change lights up.",
                    step=5,
                    stops=(5, 6, 7, 8),
                ),
                _case(
                    "settled",
                    "6 No change",
                    "φ2 reads the new z and changes no label, so the run ends.",
                    step=8,
                    stops=(8,),
                ),
            ),
        ),
        Section(
            "With real training",
            "The slides' labels are an illustration. Five pages are too few to learn from, and a classifier "
            "that is really trained on them makes mistakes. Given a few dozen known pages, the method works: "
            "φ2 mends most of what φ1 got wrong.",
            (
                _case(
                    "trained",
                    "Train on the five",
                    "Really trained on the five pages, each kind of classifier leaves a mistake.",
                    settings={"classifier": "logistic"},
                    controls=("classifier", "summary"),
                ),
                _case(
                    "large",
                    "120 pages",
                    "The start is φ1's labels, with a cross on each mistake. Watch the two clusters clear.",
                    graph=partial(bs.sample, "web-large"),
                    controls=("classifier", "summary"),
                ),
            ),
        ),
    ),
)
