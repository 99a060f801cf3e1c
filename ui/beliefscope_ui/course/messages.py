"""Lesson 4: one Markov network, and three ways to infer on it."""

from functools import partial

import beliefscope as bs
from beliefscope_ui.course.graphs import widened
from beliefscope_ui.course.lesson import Case, Lesson, Section

_on_lecture = partial(
    Case, graph=partial(bs.sample, "lecture"), settings={"agreement": 0.8}, controls=("agreement", "schedule")
)


def _sample(name: str, title: str, caption: str, methods: tuple[str, ...], *controls: str) -> Case:
    return Case(name, title, caption, partial(bs.sample, name), methods, controls=controls)


LESSON = Lesson(
    "messages",
    "Labels, beliefs, messages",
    (
        Section(
            "",
            "Now give the whole graph one model. Each node has a **prior** φ, what it would believe alone, as "
            "lesson 3's φ1 gave it. Each edge has a **potential** ψ, "
            "which scores the pair of classes at its ends. With **agreement** 0.8, equal classes score 0.8 and "
            "others 0.2. The **exact** probability of a node's class needs a sum over every way to label the "
            "graph, so three methods approximate it. They differ in what a neighbour passes on.",
        ),
        Section(
            "Hard labels",
            "In **ICA**, the iterative classification algorithm, a neighbour passes on only its best class, as if "
            "it were sure. A node that is tied keeps the label that it had. Unlike lesson 3's method, ICA has no "
            "second classifier: ψ does that work.",
            (
                _on_lecture(
                    "ica",
                    "Hard labels",
                    "ICA multiplies one row of ψ for each neighbour's label. Beside each node is the exact answer.",
                    methods=("ica",),
                ),
            ),
        ),
        Section(
            "Soft beliefs",
            "In **mean field** a neighbour passes on its whole belief, so a doubtful one counts for less: one that "
            "is 0.9 green gives green the factor 0.8^0.9&nbsp;×&nbsp;0.2^0.1. But "
            "that belief already holds what this node told it, and the echo makes both too sure.",
            (
                _on_lecture(
                    "mean-field",
                    "Soft beliefs",
                    "Each entry of ψ is raised to the neighbour's belief. Most nodes end surer than the exact answer.",
                    methods=("mean-field",),
                ),
            ),
        ),
        Section(
            "Messages",
            "In **belief propagation** each neighbour gets its own **message**, which leaves out what that "
            "neighbour said. With no echo, it is exact on a tree, and on the lecture's graph too, where known "
            "nodes cut every loop.",
            (
                _on_lecture(
                    "loopy-bp",
                    "Messages",
                    "Each arrow is a message. Click one, or press M, to see its product and the neighbour left out.",
                    methods=("loopy-bp",),
                ),
                _on_lecture(
                    "one-message",
                    "One message",
                    "What node 4 tells node 5 comes from its prior and its other neighbours, never from 5 itself.",
                    methods=("loopy-bp",),
                    step=7,
                    stops=(7,),
                    follow="4",
                    recipient="5",
                ),
                _sample(
                    "tree",
                    "A tree",
                    "No loops, so every belief ends on its exact value.",
                    ("loopy-bp",),
                    "agreement",
                ),
            ),
        ),
        Section(
            "Three surprises",
            "Round a loop the echo comes back, so a run can **converge and be wrong**. Nodes that update at the "
            "same moment can **swap labels for ever**. And mean field can get **stuck** on the first story that "
            "holds together.",
            (
                _sample(
                    "clique",
                    "Converged, wrong",
                    "One faint prior goes round and round, and is counted each time. The exact values barely move.",
                    ("loopy-bp",),
                    "agreement",
                    "damping",
                ),
                _sample(
                    "flip",
                    "Flipping for ever",
                    "Each node takes the label that the other has just left. If they took turns, it would stop.",
                    ("ica",),
                    "schedule",
                ),
                _sample(
                    "stuck",
                    "Mean field stuck",
                    "No one node gains by changing its mind, though together they all would.",
                    ("mean-field",),
                    "agreement",
                    "schedule",
                ),
            ),
        ),
        Section(
            "Opposites attract",
            "ψ can be learned from the known nodes, and it need not favour agreement. Where links join "
            "different classes, averaging fails and a learned ψ succeeds.",
            (
                Case(
                    "opposites",
                    "Opposites",
                    "Belief propagation has learned that neighbours differ; averaging expects them to agree.",
                    partial(widened, "opposites"),
                    ("loopy-bp", "relational"),
                    controls=("agreement", "potential"),
                ),
            ),
        ),
    ),
)
