"""The verdicts and our choices, as HTML for the page and for the command's report."""

from html import escape

from beliefscope.study.panels import CHOICES
from beliefscope.study.verdicts import Verdict

SOURCE = (
    "Prithviraj Sen and Lise Getoor, “Empirical Comparison of Approximate Inference Algorithms for "
    "Networked Data”, 2006"
)
STYLE = """
.verdict h3 { font-size: 1.1rem; font-weight: 600; line-height: 1.3; margin: 0.4rem 0; padding: 0; }
.verdict .outcome { border: 2px solid; border-radius: 1rem; padding: 0.1rem 0.7rem; font-weight: 600; }
.verdict .outcome.of-2 { border-color: #009E73; background: #009E7326; }
.verdict .outcome.of-1 { border-color: #E69F00; background: #E69F0026; }
.verdict .outcome.of-0 { border-color: #D55E00; background: #D55E0026; }
.verdict p { display: grid; grid-template-columns: 2.5rem 1fr; margin: 0.3rem 0 0; line-height: 1.35; }
.verdict small { display: block; font-size: 0.9rem; opacity: 0.8; }
.choices { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: 0.4rem 1rem; }
.choices dt { font-weight: 600; }
.choices :is(dt, dd) { margin: 0; }
"""


def verdict(number: int, judged: Verdict) -> str:
    """One conclusion, its outcome, and each check with the numbers behind it."""
    checks = "".join(
        f"<p><b>{check.answer}</b><span>{escape(check.rule)} <small>{escape(check.numbers)}</small></span></p>"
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
