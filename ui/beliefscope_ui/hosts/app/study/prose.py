"""What the study asked, what the runs answer, and our choices, for the page and for the command's report."""

from html import escape

import pandas as pd

from beliefscope.core.explanation import percent
from beliefscope.methods.comparison import BASELINE
from beliefscope.study.panels import CHOICES, Panel
from beliefscope.study.verdicts import Verdict
from beliefscope_ui.hosts.app.study.figures import SIGNS

SOURCE = (
    "Prithviraj Sen and Lise Getoor, “Empirical Comparison of Approximate Inference Algorithms for "
    "Networked Data”, 2006"
)
ASKED = "Sen and Getoor asked when ICA, mean field and loopy BP work best."
EXPLAINED = (
    "Their slides score each method by 3-fold cross-validation, as these runs do. They explain the failures under "
    "homophily by closed loops: evidence goes round a loop of like nodes, comes back, and is counted again."
)
STYLE = """
.verdict h3 { font-size: 1.1rem; font-weight: 600; line-height: 1.3; margin: 0.4rem 0; padding: 0; }
.verdict .outcome { border: 2px solid; border-radius: 1rem; padding: 0.1rem 0.7rem; font-weight: 600; }
.verdict .outcome.of-2 { border-color: #009E73; background: #009E7326; }
.verdict .outcome.of-1 { border-color: #E69F00; background: #E69F0026; }
.verdict .outcome.of-0 { border-color: #D55E00; background: #D55E0026; }
.verdict p { margin: 0.5rem 0 0; line-height: 1.35; }
.verdict small { font-size: 0.9rem; opacity: 0.8; }
dl.choices { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: 0.4rem 1rem; padding: 0.4rem 0; }
.choices dt { font-weight: 600; }
.choices :is(dt, dd) { margin: 0; }
"""


def finding(panel: Panel, runs: pd.DataFrame) -> str:
    """Where in a panel the links add the most and the least, by the mean of all its runs there."""
    alone = runs["method"] == BASELINE
    linked, baseline = (part.groupby(panel.parameter)["accuracy"].mean() for part in (runs[~alone], runs[alone]))
    gain, sign = linked - baseline, SIGNS[panel.parameter]
    most, least = (
        f"{sign} = {gain.index[at]:g} (from {percent(baseline.iloc[at], 0)} to {percent(linked.iloc[at], 0)})"
        for at in (int(gain.argmax()), int(gain.argmin()))
    )
    return f"Averaged over the charts and the three methods, links add most at {most} and least at {least}."


def verdict(number: int, judged: Verdict) -> str:
    """One conclusion, its outcome, and each check with the numbers behind it."""
    checks = "".join(
        f"<p>{escape(check.rule)}<br><b>{check.answer}.</b> <small>{escape(check.numbers)}</small></p>"
        for check in judged.checks
    )
    held = sum(check.holds for check in judged.checks)
    return (
        f'<div class="verdict"><span class="outcome of-{held}">{judged.outcome.capitalize()}</span>'
        f"<h3>{number}. {escape(judged.claim)}</h3>{checks}</div>"
    )


def choices() -> str:
    """What we had to choose because the source is silent."""
    items = "".join(f"<dt>{escape(what)}</dt><dd>{escape(how)}</dd>" for what, how in CHOICES.items())
    return f'<dl class="choices">{items}</dl>'
