"""Lesson files: the frozen one opens whole, and each mistake names its line."""

import re
import shutil
from pathlib import Path

import pytest

import beliefscope as bs
from beliefscope_ui.course.contents import OURS, contents
from beliefscope_ui.course.lesson_file import read_lesson
from beliefscope_ui.course.model import END, Stop

FROZEN = Path(__file__).parent / "frozen"
"""Never change these files: every release must open them."""


@pytest.fixture
def read(tmp_path):
    shutil.copytree(FROZEN, tmp_path, dirs_exist_ok=True)

    def read_text(text, encoding="utf-8"):
        (tmp_path / "mine.md").write_bytes(text.encode(encoding))
        return read_lesson(tmp_path / "mine.md")

    return read_text


def test_version_1_opens_whole():
    lesson = read_lesson(FROZEN / "version-1.md")
    start, turned, saved, half, exercise = lesson.cases
    assert (lesson.name, lesson.title) == ("version-1", "Who is the fraudster?")
    assert [case.name for case in lesson.cases] == ["start", "bo-turns", "case-3", "half-known", "write-the-average"]
    assert (start.title, start.caption) == ("Spread the suspicion", r"Each message passes through $\psi$.")
    assert (start.methods, start.workspace.settings, start.controls) == (
        ("loopy-bp",),
        {"agreement": 0.7},
        ("agreement",),
    )
    assert (start.workspace.graph.classes, start.workspace.graph.edge_count) == (("fraud", "honest"), 7)
    assert start.view == {"layers": {"exact": False}}
    assert start.stops == (
        Stop(1, None, "Both of her known neighbours are honest.", "Which way will Cleo lean?"),
        Stop(0, 2, "Dev is torn.", view={"follow": "d", "recipient": "c", "exhibit": True}),
        Stop(END, view={"table": True}),
    )
    assert (turned.methods, turned.workspace.step) == (("relational", "ica"), END)
    assert turned.workspace.graph.truth.tolist() == [-1, 0, -1, -1, -1, -1, 0]
    assert turned.stops == (Stop(0), Stop(5), Stop(END))
    assert (saved.methods, saved.workspace.settings, saved.workspace.step) == (("mean-field",), {"agreement": 0.6}, 3)
    assert (half.workspace.graph.known == bs.sample("three-classes").with_known(0.5, 2).known).all()
    assert (half.view, half.printed) == ({"line": 1, "hidden": ["I"]}, {1: {"3": 0.25}})
    assert (start.code, exercise.code) == (None, "def rule(node):\n    return node.belief\n")


def test_prose_goes_with_the_case_that_it_leads_to():
    first, second, third, fourth, _ = read_lesson(FROZEN / "version-1.md").passages
    assert "A fee of $5 or $10 is not maths" in first.before
    assert '<span class="math inline">\\psi_{ab}</span>' in first.before
    assert '<div class="math block">' in first.before
    assert "author" not in first.before
    assert '<img src="data:image/svg+xml;base64,' in first.after
    assert second.before.startswith("<h2>Change it</h2>\n<table>")
    assert (third.before, third.after) == ("", "")
    assert 'data-page="" data-case="start"' in fourth.before
    assert 'data-page="glossary"' in fourth.before
    assert 'href="https://example.org/" target="_blank" rel="noopener noreferrer"' in fourth.before


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "a <img src=x onerror=alert(1)> b",
        "$<script>alert(1)</script>$",
        "$$\n</div><script>alert(1)</script>\n$$",
        "[a](javascript:alert(1))",
        '[a](b "\\"><script>")',
        '```"><script>\n<script>\n```',
        "| <script> |\n|---|\n| <img src=x> |",
    ],
)
def test_raw_html_stays_text(read, text):
    assert not re.search(r'<script|<img|href="javascript', read(text).passages[0].before)


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_a_file_as_editors_save_it(read, encoding, ending):
    text = (FROZEN / "version-1.md").read_text(encoding="utf-8")
    clean, saved = read(text), read(text.replace("\n", ending), encoding)
    assert saved.title == clean.title
    assert [(p.before, p.case.stops, p.case.code) for p in saved.passages] == [
        (p.before, p.case.stops, p.case.code) for p in clean.passages
    ]


LECTURE = 'sample = "lecture"\n'


@pytest.mark.parametrize(
    ("block", "line", "said"),
    [
        ('title = "A"\n', 3, "needs one of graph"),
        (LECTURE + 'graph = "edges.csv"\n', 4, "needs one of graph"),
        ('title = "A"\nsample = "lectures"\n', 5, "no sample 'lectures'"),
        ('graph = ["edges.csv", "gone.csv"]\n', 4, "no file .*gone.csv"),
        ('workspace = "edges.csv"\n', 4, "not a Beliefscope workspace"),
        (LECTURE + "method = loopy-bp\n", 5, 'key = "text"'),
        (LECTURE + "title = “A”\n", 5, "straight"),
        (LECTURE + 'caption = "$\\psi$"\n', 5, "single quotation marks"),
        (LECTURE + 'caption = "$\\rho$"\n', 5, "single quotation marks"),
        (LECTURE + 'caption = "$\\nu$"\n', 5, "single quotation marks"),
        (LECTURE + 'methods = "ica"\n', 5, "Did you mean method"),
        (LECTURE + 'method = "loopy"\n', 5, "loopy-bp"),
        (LECTURE + "method = 3\n", 5, "method must be a name"),
        (LECTURE + 'method = "ica"\n\n[settings]\nseed = 1\nagreement = 7\n', 9, "from 0 to 1"),
        (LECTURE + "settings = { agreement = 0.7 }\n", 5, "no option 'agreement'"),
        (LECTURE + "settings = { seed = 2020-01-01 }\n", 5, "finite numbers"),
        (LECTURE + 'controls = ["shedule"]\n', 5, "Did you mean schedule"),
        (LECTURE + "layers = { name = true }\n", 5, "Did you mean names"),
        (LECTURE + 'follow = "Zed"\n', 5, "Zed"),
        (LECTURE + "known = 20\n", 5, "between 0 and 1"),
        (LECTURE + "step = -1\n", 5, "whole number"),
        (LECTURE + "printed = { 1 = 3 }\n", 5, "table of iterations"),
        (LECTURE + 'edits = [\n{ op = "hide", node = 1 },\n{ op = "hide", node = 77 },\n]\n', 7, "77"),
        (LECTURE + "[[stops]]\nstep = 1\n[[stops]]\nstep = 1.5\n", 8, "whole number"),
        (LECTURE + '[[stops]]\nstep = 1\n[[stops]]\nsay = "Hm"\n', 7, "either a step or an iteration"),
        (LECTURE + '[[stops]]\nstep = 1\nmethod = "ica"\n', 7, "above its first"),
        (LECTURE + 'name = "a"\n```\n```case\n' + LECTURE + 'name = "a"\n', 9, "also named"),
        (LECTURE + "\nSome prose.\n\n```case\n" + LECTURE, 3, "never closed"),
    ],
)
def test_a_mistake_names_its_file_and_line(read, block, line, said):
    with pytest.raises(bs.InputError, match=rf"mine\.md, line {line}: .*{said}"):
        read(f"# Title\n\n```case\n{block}```\n")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("One\ntwo ![](gone.png)", "line 2: The picture .* cannot be opened"),
        ("![](https://example.org/a.png)", "line 1: .*offline"),
        ("![](edges.csv)", "line 1: A picture's name"),
        ("- a\n  ```case\n  ```", "line 2: .*inside a list"),
        ("\n```case\n" + LECTURE, "line 2: .*never closed"),
        ("a\n\ncafé", "line 3: .*UTF-8"),
        ("a" * 2_000_001, "2 MB"),
    ],
    ids=range(7),
)
def test_a_mistake_in_the_prose(read, text, said):
    with pytest.raises(bs.InputError, match=said):
        read(text, "cp1252")


def test_a_saved_change_to_a_graph_is_read(read, tmp_path):
    text = '```case\ngraph = ["edges.csv", "nodes.csv"]\nreading = { label = "verdict" }\n```'
    assert read(text).cases[0].workspace.graph.edge_count == 7
    with (tmp_path / "edges.csv").open("a") as edges:
        edges.write("a,g\n")
    assert read(text).cases[0].workspace.graph.edge_count == 8


def test_a_case_sets_and_unsets_a_samples_presets(read):
    def settings(given):
        return read(f'```case\nsample = "stuck"\nsettings = {{ {given} }}\n```').cases[0].workspace.settings

    assert settings("") == {"agreement": 0.9}
    assert settings('agreement = ""') == {}
    assert settings("potential = [[1, 2], [2, 1]]") == {"potential": [[1, 2], [2, 1]]}


def test_a_folder_is_a_course_in_the_order_of_its_names(tmp_path):
    for name in ("10-last.md", "02 Fraud rings.md", "README.md", ".#draft.md", "notes.txt"):
        (tmp_path / name).touch()
    found = contents(tmp_path)
    assert [(entry.name, entry.label) for entry in found] == [
        ("fraud-rings", "2 Fraud rings"),
        ("last", "10 Last"),
        ("glossary", "Glossary"),
    ]
    assert found[-1].path.parent == OURS
    (tmp_path / "glossary.md").touch()
    assert [entry.path.parent for entry in contents(tmp_path)] == [tmp_path] * 3
    with pytest.raises(bs.InputError, match="same address as one of Beliefscope's"):
        contents(tmp_path, taken=["last"])
    (tmp_path / "3-last.md").touch()
    with pytest.raises(bs.InputError, match=r"same address as .*3-last"):
        contents(tmp_path)
