"""The study's accuracy panels, and the choices that we made where its text is silent."""

from dataclasses import dataclass

from beliefscope.study.settings import FIRST_SEED, REPEATS, TRAINING
from beliefscope.study.sweep import Sweep
from beliefscope.study.training import STEPS

ALPHAS = (0.1, 0.3, 0.5)


@dataclass(frozen=True)
class Panel:
    """A grid of sweeps: a column for each alpha, and a row for each value of one more setting."""

    title: str
    question: str
    parameter: str
    values: tuple[float, ...]
    held: str
    rows: tuple[float, ...]

    def sweeps(
        self, training: str = TRAINING.default, seed: int = FIRST_SEED.default, repeats: int = REPEATS.default
    ) -> list[Sweep]:
        """Row after row."""
        points = [{"alpha": a, self.held: row, "training": training} for row in self.rows for a in ALPHAS]
        return [Sweep(self.parameter, self.values, fixed=p, seed=seed, repeats=repeats) for p in points]


PANELS = {
    "alike": Panel(
        "Like links to like", "How much do links help, as more of them stay inside a class?",
        "rho", (0.5, 0.6, 0.7, 0.8, 0.9, 1.0), "omega", (0.3, 0.8),
    ),
    "unlike": Panel(
        "Opposites attract", "Do links help as much when they join different classes?",
        "rho", (0.0, 0.1, 0.2, 0.3, 0.4, 0.5), "omega", (0.3, 0.8),
    ),
    "noise": Panel(
        "Noisy features", "Can perfectly regular links make up for features that fade to noise?",
        "omega", tuple(tenths / 10 for tenths in range(11)), "rho", (1.0, 0.0),
    ),
}  # fmt: skip

CHOICES = {
    "Features": "10 words and 4 draws a node. A draw is uniform with probability ω, and otherwise "
    "Binomial(9, (1 + class) / (1 + classes)).",
    "Size": "300 nodes a graph.",
    "First edges": "A node with no edge counts as having degree 1. A draw that would make a self-loop or "
    "repeat an edge is drawn again.",
    "What a fold is": "The source specifies 3-fold cross-validation, but not what is split. Each seed makes three "
    "graphs. A fold trains on two and tests on the third, with no test node known.",
    "Settings held fixed": "The ρ panels run at ω = 0.3 and 0.8, and the ω panels at ρ = 1 and 0.",
    "Shared training": "The greatest pseudo-likelihood, with a standard normal prior on every weight.",
    "Own training": f"{STEPS} Rprop steps up the likelihood, from the features-only weights, with the "
    "same prior. The method's own beliefs give the expected counts.",
    "Inference": "Each method's defaults: in order, no damping, at most 500 iterations.",
    "Scoring": "A node with no prediction counts as wrong. The baseline is logistic regression.",
}


def default_sweeps(
    training: str = TRAINING.default, seed: int = FIRST_SEED.default, repeats: int = REPEATS.default
) -> list[Sweep]:
    """The sweeps of every panel."""
    return [sweep for panel in PANELS.values() for sweep in panel.sweeps(training, seed, repeats)]
