"""A page of problems to print, with the answer key on a sheet of its own."""

from collections.abc import Sequence
from html import escape

from beliefscope.practice import KINDS, problem
from beliefscope_ui.practice.figure import figure

_STYLE = """
body { max-width: 46em; margin: 1em auto; padding: 0 1em; font: 11pt/1.4 sans-serif; }
h1 { font-size: 1.4em; } h2 { margin: 0; font-size: 1em; }
section { display: flex; gap: 1em; padding: 0.8em 0; border-top: 1px solid #999; break-inside: avoid; }
section svg { flex: none; width: 17em; }
.blank { display: inline-block; margin: 0.6em 1em 0 0; white-space: nowrap; }
.key { break-before: page; } .key li { margin-bottom: 0.8em; break-inside: avoid; }
pre { margin: 0.2em 0; font-size: 0.85em; white-space: pre-wrap; }
"""


def worksheet(wanted: Sequence[tuple[str, int]]) -> str:
    """HTML for these kinds and numbers of problem."""
    questions, answers = [], []
    for place, (kind, number) in enumerate(wanted, 1):
        each = problem(kind, number)
        blanks = "".join(f'<span class="blank">{escape(name)} = ________</span>' for name in each.fields)
        questions.append(
            f"<section>{figure(each.trace.graph)}<div><h2>{place}. {escape(KINDS[kind][0])} (no. {number})</h2>"
            f"<p>{escape(each.question)}</p>{blanks}</div></section>"
        )
        working = escape("\n".join(each.working()))
        answers.append(f"<li><b>{escape(each.solution)}</b><pre>{working}</pre></li>")
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Worksheet · Beliefscope</title>'
        f"<style>{_STYLE}</style><main><h1>Collective classification</h1>"
        f"<p>Two decimals are enough.</p>{''.join(questions)}"
        f'<div class="key"><h1>Answer key</h1><ol>{"".join(answers)}</ol></div></main></html>'
    )
