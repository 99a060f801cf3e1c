"""The table for slides: its numbers, its names, and that it fits."""

import json
import re
import subprocess

import numpy as np
import pytest

import beliefscope as bs
from beamer import compiled, needs_tex
from beliefscope import exports
from beliefscope.exports import tex
from support import ROOT

NAMES = ["Wałęsa", "α1", "李明", "Nguyễn Þór", 'O"Neil`s', "[R&D] $x_1$ 5% <b>\\--", "Ştefan Đặng", "Иван 🙂", "x" * 60]


@pytest.fixture(scope="module")
def lecture():
    return bs.run(bs.sample("lecture"))


def named(names):
    path = bs.from_arrays(np.eye(len(names) + 2, k=1), [0, *[-1] * len(names), 1])
    return bs.run(path.replace(names=("a", *names, "z")), max_iterations=9)


def test_it_has_the_lectures_numbers_for_the_class_chosen(lecture):
    table = exports.latex_table(lecture, 2)
    assert r"P(green) & Start & 1 & 2 & 3" in table
    assert r"4 & 0.50 & 0.42 & 0.47 & 0.50 & 0.51" in table
    assert len(re.findall(r"\d\.\d\d\b", table)) == 5 * (lecture.iterations + 1)
    red = exports.latex_table(lecture, of="red")
    assert "P(red) & Start" in red
    assert r"4 & 0.50 & 0.58 & 0.53" in red


def test_it_rounds_half_up_and_escapes():
    graph = bs.from_arrays([[0, 7, 0], [7, 0, 1], [0, 1, 0]], [0, -1, 1])
    table = exports.latex_table(bs.run(graph.replace(names=("a", "[R&D] $x_1$ 5% <b>\\--", "c"))), 2)
    name = r"{[}R\&D{]} \$x\_1\$ 5\% \textless{}b\textgreater{}\textbackslash{}-{}-"
    assert rf"{name} & 0.50 & 0.13 & 0.13 \\" in table.splitlines()


def test_only_what_pdflatex_cannot_set_asks_for_another_engine():
    assert exports.latex_table(named(NAMES[:2])).isascii()
    table = exports.latex_table(named(["李明"]))
    assert "LuaLaTeX" in table.splitlines()[0]
    assert "李" in table


def test_the_player_escapes_text_as_the_engine_does():
    texts = [*NAMES, "\u0301e\u0301 \u0301", *map(chr, [*range(0x250), *range(0x370, 0x400), *range(0x2000, 0x2300)])]
    module = (ROOT / "ui" / "beliefscope_ui" / "player" / "slides" / "tex.js").as_uri()
    script = f'import {{escaped}} from "{module}"; console.log(JSON.stringify({json.dumps(texts)}.map(escaped)))'
    done = subprocess.run(["node", "--input-type=module"], input=script.encode(), capture_output=True, check=True)
    assert json.loads(done.stdout) == list(map(tex.escaped, texts))


@needs_tex
def test_tables_fit_beamer_frames(tmp_path, lecture):
    assert r"\only" not in exports.latex_table(lecture)
    karate = exports.latex_table(bs.run(bs.sample("karate")))
    others = [exports.latex_table(lecture, decimals) for decimals in (0, 2, 6)]
    others += [exports.latex_table(trace) for trace in (named(NAMES), bs.run(bs.sample("three-classes")))]
    settable = [chr(code) for code in range(0x20, 0x2300) if "Umathcode" not in tex.escaped(chr(code))]
    alphabet = r"\tiny\raggedright " + " ".join(map(tex.escaped, settable))
    slides = sum(each.count(r"\begin{tabular}") for each in [karate, *others])
    assert compiled(tmp_path, [karate, *others, alphabet]) == slides + 1
    assert compiled(tmp_path, [karate, *others], "article") > 1
