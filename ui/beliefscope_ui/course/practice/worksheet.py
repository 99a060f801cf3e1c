"""A page of problems to print, with the answer key on a sheet of its own."""

from collections.abc import Sequence
from html import escape

from beliefscope.practice import KINDS, problem
from beliefscope_ui.course.practice.figure import figure

_STYLE = """
body { max-width: 46em; margin: 1em auto; padding: 0 1em; font: 11pt/1.4 sans-serif; }
h1 { font-size: 1.4em; } h2 { margin: 0; font-size: 1em; }
header { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; }
section { display: grid; grid-template: auto 6em auto / 16em 1fr; gap: 0 1em; padding: 0.8em 0; }
section { border-top: 1px solid #999; break-inside: avoid; }
section p { margin: 0.3em 0; }
.answer { grid-area: 3 / 1 / 4 / 3; text-align: right; }
.blank { display: inline-block; margin-left: 1em; white-space: nowrap; }
.key { break-before: page; } .key li { margin-bottom: 0.8em; break-inside: avoid; }
.key p { margin: 0.2em 0; white-space: pre-line; }
"""


def worksheet(wanted: Sequence[tuple[str, int]]) -> str:
    """HTML for these kinds and numbers of problem."""
    questions, answers = [], []
    for place, (kind, number) in enumerate(wanted, 1):
        each = problem(kind, number)
        blanks = "".join(f'<span class="blank">{escape(name)} = ________</span>' for name in each.fields)
        questions.append(
            f"<section>{figure(each.trace.graph)}<div><h2>{place}. {escape(KINDS[kind][0])} (no. {number})</h2>"
            f"<p>{escape(each.question)}</p></div><div class='answer'>{blanks}</div></section>"
        )
        working = escape("\n".join(each.working()))
        answers.append(f"<li><b>{escape(each.solution)}</b><p>{working}</p></li>")
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Worksheet · Beliefscope</title>'
        f"<style>{_STYLE}</style><main><header><h1>Collective classification</h1>"
        f"<span>Name {'_' * 30}</span></header>"
        f"<p>Show your working. Two decimals are enough.</p>{''.join(questions)}"
        f'<div class="key"><h1>Answer key</h1><ol>{"".join(answers)}</ol></div></main></html>'
    )
