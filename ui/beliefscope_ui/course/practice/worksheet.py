"""Sheets of problems to print, and their keys."""

import re
from collections.abc import Sequence
from html import escape

from beliefscope.practice import KINDS, Problem, problem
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
article + article { break-before: page; margin-top: 2em; }
.key li { margin-bottom: 0.8em; break-inside: avoid; }
.key p { margin: 0.2em 0; white-space: pre-line; }
"""


def worksheet(wanted: Sequence[tuple[str, int]]) -> str:
    """HTML for these kinds and numbers of practice problem, with the key on a page of its own."""
    problems = [problem(kind, number) for kind, number in wanted]
    headings = [f"{KINDS[kind][0]} (no. {number})" for kind, number in wanted]
    questions = sheet("Collective classification", f"Name {'_' * 30}", headings, problems)
    return page("Worksheet · Beliefscope", [questions, key("Answer key", problems)])


def page(title: str, articles: Sequence[str], remark: str = "") -> str:
    """Each sheet or key starts a new page in print."""
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<style>{_STYLE}</style><main>{f'<p>{escape(remark)}</p>' * bool(remark)}{''.join(articles)}</main></html>"
    )


def sheet(title: str, who: str, headings: Sequence[str], problems: Sequence[Problem]) -> str:
    sections = []
    for place, (heading, each) in enumerate(zip(headings, problems, strict=True), 1):
        parts = zip(each.labels(place), each.fields, strict=True)
        blanks = "".join(f'<span class="blank"><b>{label}</b> {escape(name)} = _______</span>' for label, name in parts)
        question = re.sub(r"\^(?:(p)|\((.*?)\))", r"<sup>\1\2</sup>", escape(each.question))
        sections.append(
            f"<section>{figure(each.trace.graph)}<div><h2>{place}. {escape(heading)}</h2>"
            f"<p>{question}</p></div><div class='answer'>{blanks}</div></section>"
        )
    return (
        f"<article><header><h1>{escape(title)}</h1><span>{escape(who)}</span></header>"
        f"<p>Show your working. Two decimals are enough.</p>{''.join(sections)}</article>"
    )


def key(title: str, problems: Sequence[Problem]) -> str:
    answers = (f"<li><b>{escape(p.solution)}</b><p>{escape('\n'.join(p.working()))}</p></li>" for p in problems)
    return f'<article class="key"><h1>{escape(title)}</h1><ol>{"".join(answers)}</ol></article>'
