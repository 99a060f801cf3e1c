"""The course's words, beside the notation of its two sources."""

import streamlit as st

from beliefscope_ui import widgets

_NOTATION = """
Here | Meaning | Leskovec's lecture | Sen and Getoor
collective classification | Classifying linked nodes together | collective classification | collective classification
homophily | Alike nodes tend to be linked | homophily | assortative links
influence | Linked nodes tend to become alike | influence |
class | What a node is | label, Y(v) | label, y
known node | A node that shows its class and never changes | labelled node | observed variable
unknown node | A node whose class is to be worked out | unlabelled node | target variable
true class | An unknown node's real class, used only for scoring | ground truth | correct label
belief, P(v = c) or b(y) | A node's probability for each class | P(Y(v) = c) | marginal, b(y)
label | The class that a node passes on in a hard-label method | predicted Y(v) | current assignment
prediction | The best class at the end; none for a tie | predicted label | predicted label
weight, A[v,u] | How much an edge counts | A(v,u) |
features, f | What a node says about itself | f(v) | attributes, x
summary, z (I and O) | The neighbours' labels as a vector (incoming and outgoing) | z(v), I, O |
φ1, φ2 | Classifiers on f, and on f and z | φ1, φ2 |
prior, φ | A node's belief before it hears any neighbour | | node potential
potential, ψ = exp(w) | How well two classes suit the ends of an edge | | edge potential, weights w
agreement | ψ for two equal classes; the others share the rest | |
message, m | What one node tells one neighbour | | message
step | One node's update | |
iteration | One update of every unknown node | iteration | iteration
schedule | The order of the steps | order | ordering
trace | A recorded run | |
α, ρ, ω | A generated graph's link density, share of same-class links, and feature noise | | α, ρ, ω
"""

_METHODS = """
Here | What a neighbour passes on | In the sources
relational | Its belief, to be averaged | The lecture's probabilistic relational classifier
iterative | Its label, to a second classifier | The lecture's iterative classification
ica | Its label, through ψ | Sen and Getoor's ICA, which is Besag's method
mean-field | Its belief, through ψ | Their mean field, or relaxation labelling
loopy-bp | A message that leaves the recipient out | Their loopy belief propagation
features | Nothing | The content-only baseline
exact | | The true marginals, on graphs with few loops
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
            ("Words", _NOTATION),
            ("Methods", _METHODS),
            ("Endings", _ENDINGS),
            ("Keys", _KEYS),
        ):
            head, *rows = [line.split("|") for line in table.strip().splitlines()]
            widgets.table(heading, head, rows, wrap=True)
