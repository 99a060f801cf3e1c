"""A saved slide shows what the screen shows."""

import io
import re
import zipfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

import beliefscope as bs
from beamer import compiled, needs_tex
from beliefscope.study import generate
from driving import in_player, press, save, show, visit

# What the screen says, but for what only tells how to use it.
ON_SCREEN = """({player}) => {
    const parts = ".title, .panes:not([data-panes='1']) .pane-title, .legend, .explanation";
    const copies = [...player.root.querySelectorAll(parts)].map((part) => part.cloneNode(true));
    for (const copy of copies) for (const hint of copy.querySelectorAll(".hint, .unseen, .fold")) hint.remove();
    for (const copy of copies) for (const tag of copy.querySelectorAll(".tag")) tag.append(tag.dataset.name);
    return {
        page: copies.map((copy) => copy.textContent),
        panes: player.stage.panes.map(({surface}) => surface.firstChild.painted.texts.map(({text}) => text)),
    };
}"""
NAMES = ("Wałęsa", "α1", "李明", "R&D 50%", "$x_1$", "#6", "<b>", "Ørsted", "9")


@pytest.fixture
def page(open_page):
    page = open_page(reduced_motion="reduce")
    page.add_init_script(path=Path(__file__).with_name("legibility.js"))
    return page


def runs(sample, *methods, **settings):
    graph = bs.sample("lecture").replace(names=NAMES) if sample == "named" else bs.sample(sample)
    return [bs.run(graph, method, **settings) for method in methods]


def texts(element):
    return [each.text for each in element.findall("{*}text")]


def letters(texts):
    return Counter(re.sub(r"[\s\u2061-\u2064]", "", "".join(texts)))


def copied_sum(page):
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="This sum (LaTeX)").click()
    tex = page.get_by_role("textbox", name="LaTeX").input_value()
    page.get_by_role("button", name="Dismiss").click()
    return tex


@pytest.mark.parametrize(
    ("sample", "methods", "step", "shown"),
    [
        ("named", ["relational"], 2, "0.42"),
        ("three-classes", ["relational"], 3, "numbers: belief in the class shown"),
        ("web-large", ["iterative"], 3, "score"),
        ("lecture", ["loopy-bp"], 0, "→"),
        ("karate", ["relational", "ica", "mean-field", "loopy-bp"], 40, "methods disagree"),
    ],
)
def test_an_svg_has_the_screens_text(page, tmp_path, sample, methods, step, shown):
    traces = runs(sample, *methods, max_iterations=2)
    show(page, tmp_path, *traces, step=step)
    file = save(page, "(SVG)")
    page.mouse.move(0, 0)
    svg, screen = ElementTree.fromstring(file), page.locator(".player").evaluate(ON_SCREEN)
    assert [texts(pane) for pane in svg.findall("{*}g")] == screen["panes"]
    whose_sum = [traces[0].method.title] * (len(traces) > 1)
    assert letters(texts(svg)) == letters(screen["page"] + whose_sum)
    assert shown in texts(svg)
    assert b"paint-order" not in file

    page.set_content(file.decode())
    sheet = page.locator("svg").bounding_box()
    boxes = page.locator("text").evaluate_all("texts => texts.map((text) => text.getBoundingClientRect())")
    assert all(
        box["right"] < sheet["x"] + sheet["width"] and box["bottom"] < sheet["y"] + sheet["height"] for box in boxes
    )


def test_the_limit_is_called_so_and_each_step_has_its_own_file_name(page, tmp_path):
    path = bs.from_arrays(np.eye(60, k=1), [0, *[-1] * 58, 1])
    trace = bs.run(path)
    show(page, tmp_path, trace, step=trace.steps)
    page.get_by_role("button", name="Save", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="(SVG)").click()
    assert "The limit" in texts(ElementTree.parse(download.value.path()).getroot())
    assert download.value.suggested_filename == f"relational-classifier-step-{trace.steps}.svg"


def test_a_big_comparison_marks_the_nodes_on_which_methods_disagree(page, tmp_path):
    graph = generate(1000, 0.3, 0.8, 0.5, 2, 0).with_known(0.1)
    one, other = (bs.run(graph, method, max_iterations=1) for method in ("relational", "ica"))
    show(page, tmp_path, one, other, step=one.steps)
    wash, panes = in_player(page, "player.theme.wash"), ElementTree.fromstring(save(page, "(SVG)")).findall("{*}g")
    disputed = np.count_nonzero(one.predicted() != other.predicted())
    assert [len(pane.findall(f"*[@fill='{wash}']")) for pane in panes] == [disputed] * 2
    assert disputed > 20
    pixels = np.array(Image.open(io.BytesIO(save(page, "(PNG)"))).convert("RGB"))
    assert (pixels == [int(part) for part in re.findall(r"\d+", wash)]).all(axis=2).sum() > 20 * disputed


def test_a_range_of_steps_is_a_gif_or_numbered_frames(page, tmp_path):
    show(page, tmp_path, *runs("lecture", "relational"), step=1)

    def several(last, kind):
        page.get_by_role("button", name="Save", exact=True).click()
        page.get_by_role("button", name="Several steps").click()
        page.get_by_role("spinbutton", name="to", exact=True).fill(last)
        with page.expect_download() as download:
            page.get_by_role("button", name=kind, exact=True).click()
        return download.value.path()

    with zipfile.ZipFile(several("3", "Numbered frames")) as archive:
        assert archive.namelist() == ["frame-1.png", "frame-2.png", "frame-3.png"]
        second = Image.open(io.BytesIO(archive.read("frame-2.png"))).convert("RGB")
    with Image.open(several("4", "GIF")) as gif:
        assert gif.n_frames == 4
        frames = [gif.seek(n) or np.array(gif.convert("RGB").resize(second.size), float) for n in range(4)]
    assert np.argmin([np.abs(frame - np.array(second)).mean() for frame in frames]) == 1
    assert in_player(page, "player.state.step") == 1
    press(page, "ArrowRight")
    assert ImageChops.difference(Image.open(io.BytesIO(save(page, "(PNG)"))).convert("RGB"), second).getbbox() is None


def test_the_table_is_saved_for_the_class_chosen(page, server):
    visit(page, f"{server}/playground?sample=lecture&method=relational")
    page.get_by_role("group", name="Legend").get_by_role("button", name="red").click()
    expect(page.get_by_text("numbers: P(red)")).to_be_visible()
    assert rb"4 & 0.50 & 0.58 & 0.53" in save(page, "The table (LaTeX)")


@needs_tex
def test_tikz_and_sums_compile_in_beamer_frames(page, tmp_path):
    frames = []
    for traces, step, keys in [
        (runs("named", "relational"), 2, ""),
        (runs("named", "loopy-bp", damping=0.3, max_iterations=2), 7, "m"),
        (runs("karate", "mean-field", "loopy-bp", max_iterations=1), 31, ""),
        (runs("three-classes", "iterative"), 3, ""),
    ]:
        show(page, tmp_path, *traces, step=step)
        press(page, *keys)
        frames += [save(page, "(TikZ)").decode(), copied_sum(page)]
    assert r"\frac{0 + 0.17 + 0.50 + 1}{4} = \mathbf{0.42}" in frames[1]
    assert "LuaLaTeX" in frames[0]
    assert compiled(tmp_path, frames) == len(frames)
