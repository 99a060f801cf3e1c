"""The site's home page: what the course is about, its lessons, its tools and its gallery."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from urllib.parse import quote

import beliefscope as bs
from beliefscope_ui.course.model import Lesson
from beliefscope_ui.course.part import lesson_desk
from beliefscope_ui.hosts.site.code import Exhibit
from beliefscope_ui.hosts.site.portrait import portrait
from beliefscope_ui.hosts.site.visit import MOST_NODES

_TOOLS = {
    "playground": ("Playground", "Draw a graph, change what is known, and move the sliders."),
    "compare": ("Compare", "Run up to four methods on one graph, step for step."),
    "practice": ("Practice", "Work a problem by hand, and hear which mistake you made."),
    "write": ("Write it", "Write a method's rule in Python, and run it beside ours."),
}
_LEAD = (
    "A few nodes of a graph have known classes, and the rest work out theirs from their neighbours. "
    "Step through every update, read its arithmetic, and change anything you like."
)


def home(title: str, lessons: Sequence[Lesson], gallery: Mapping[str, Exhibit], licences: str) -> str:
    runs = {name: _run(exhibit.graph) for name, exhibit in gallery.items()}
    start = f'<a class="button main" href="{quote(lessons[0].name)}.html">Start the first lesson</a>' if lessons else ""
    tools = (_card(f"{name}.html", "", *words) for name, words in _TOOLS.items())
    graphs = (
        _card(f"playground.html?sample={quote(name)}", portrait(runs[name]), each.graph.title, each.teaches)
        for name, each in gallery.items()
    )
    return (
        f'<section class="hero"><div><h1>{escape(title)}</h1><p>{_LEAD}</p>'
        f'<p>{start}<a class="button" href="playground.html">Open the playground</a></p></div>'
        f"{portrait(runs['karate'], moving=True)}</section>"
        + _section("Lessons", "".join(_lesson(lesson, number) for number, lesson in enumerate(lessons, 1)))
        + _section("Try it yourself", "".join(tools))
        + _section("Gallery", "".join(graphs))
        + "<footer><p>Everything here is computed in your browser, and after one visit it works offline. "
        f"Reading graph files, graphs of over {MOST_NODES:,} nodes, and sweeps need the Beliefscope app.</p>"
        f'<p>Made with Beliefscope, Pyodide, numpy and CodeMirror. <a href="{licences}">Their licences</a></p></footer>'
    )


def _run(graph: bs.Graph) -> bs.Trace:
    try:
        return bs.run(graph)
    except bs.InputError:
        return bs.run(graph.replace(settings={}), max_iterations=0)


def _lesson(lesson: Lesson, number: int) -> str:
    picture = portrait(lesson_desk(lesson).outcome.scene.traces[0]) if lesson.cases else ""
    about = " · ".join(re.sub(r"[$\\]", "", case.title) for case in lesson.cases)
    return _card(f"{quote(lesson.name)}.html", f"{picture}<small>Lesson {number}</small>", lesson.title, about)


def _section(heading: str, cards: str) -> str:
    return f'<section><h2>{heading}</h2><div class="cards">{cards}</div></section>' if cards else ""


def _card(address: str, above: str, title: str, about: str) -> str:
    return f'<a class="card" href="{address}">{above}<h3>{escape(title)}</h3><p>{escape(about)}</p></a>'
