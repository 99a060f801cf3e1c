"""The course's words, beside the notation of its two sources."""

import streamlit as st

from beliefscope_ui.hosts.app import widgets

_WORDS = """
Word | Meaning
collective classification | Classifying linked nodes together
homophily | Alike nodes tend to be linked. The study calls such links assortative.
influence | Linked nodes tend to become alike
class | What a node is
known node | A node that shows its class and never changes
unknown node | A node whose class is to be worked out
true class | An unknown node's real class, used only for scoring
prediction | A node's likeliest class at the end. There is none for a tie, or where no evidence reaches the node.
undecided | With no prediction. Accuracy counts such a node as wrong.
step | One node's update
iteration | One update of every unknown node
schedule | The order of the steps, and whether each sees the newest values
damping | The share of the old value that an update keeps. It can calm a run that swings.
tolerance | A run of beliefs or messages has converged when no number changes by this much
trace | A recorded run
seed | The number that fixes every random choice. The same seed gives the same result.
fold | One of the study's three turns with a seed: train on two graphs, and test on the third
"""

_NOTATION = """
Here | Meaning | Leskovec's lecture | Sen and Getoor
belief, P(v = c) or b(y) | A node's probability for each class | P(v = c) | b(y)
label | The one class that a node passes on, in the methods iterative and ica | label | label, y
weight, A[v,u] | How much an edge counts | A[v,u] |
features, f | What a node says about itself | features, f | attributes
summary, z (I and O) | The neighbours' labels as a vector (incoming and outgoing) | z, I, O |
classifiers, φ1 and φ2 | In lesson 3: φ1 reads f, and φ2 reads f and z | φ1, φ2 |
prior, φ | From lesson 4: a node's belief before it hears any neighbour. The letter is the same, but this φ is a \
number for each class, not a classifier. | | node potential, φ
potential, ψ = exp(w) | How well two classes suit the ends of an edge | | edge potential, ψ
agreement | ψ for two equal classes; the others share the rest | |
message, m | What one node tells one neighbour | | m
α, ρ, ω | A generated graph's link density, share of same-class links, and feature noise | | α, ρ, ω
"""

_METHODS = """
Here | In full | What a neighbour passes on
relational | The lecture's probabilistic relational classifier | Its belief, to be averaged
iterative | The lecture's iterative classification | Its label, to a second classifier
ica | The iterative classification algorithm (ICA), as Sen and Getoor use the name: Besag's method, not the \
lecture's | Its label, through ψ
mean-field | Sen and Getoor's mean field | Its belief, through ψ
loopy-bp | Their loopy belief propagation (BP) | A message that leaves the recipient out
features | A baseline: the features alone | Nothing
exact | A baseline: the true marginals, on graphs with few loops |
"""

_ENDINGS = """
Status | Why the run ended
converged | No label changed, or no number changed by as much as the tolerance
cycling | The same states keep coming round
capped | It reached the most iterations allowed
solved | Averaging had not yet arrived, so its limit was solved directly
"""

_KEYS = """
Key | In the player
→ ← or PageDown PageUp | One step; with Shift, one iteration
Space, Home, End | Play or pause, go to the start, go to the end
] [ | The next case, or the one before
F | Full screen. There, a clicker's PageDown goes through the whole course
A, T, I, M | Ask first, the table, by iteration, the next message
Esc | Stop following a node
"""


def show() -> None:
    with st.container(key="prose"):
        st.title("Glossary", anchor=False)
        st.markdown(
            "The course follows Jure Leskovec's *Relational and Iterative Classification* (Stanford CS224W, 2021, "
            "lecture 5.2), and Prithviraj Sen and Lise Getoor's *Empirical Comparison of Approximate Inference "
            "Algorithms for Networked Data* (2006)."
        )
        for heading, table in (
            ("Words", _WORDS),
            ("Notation", _NOTATION),
            ("Methods", _METHODS),
            ("Endings", _ENDINGS),
            ("Keys", _KEYS),
        ):
            head, *rows = [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]
            widgets.table(heading, head, rows, wrap=True)
