"""One-file lessons, practice, and access for everyone."""

import io
import itertools
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import beliefscope as bs
import beliefscope_ui
from beliefscope import practice
from beliefscope_ui.course.contents import contents
from beliefscope_ui.hosts.app.navigation import TITLES
from driving import in_player, node_place, press, ready, visit
from support import ROOT, random_graph

PATHS = [
    "",
    *[entry.name for entry in contents()[1:]],
    *TITLES,
    "practice?kind=message&solution=1",
    "messages?case=loopy-bp&step=3",
    "playground?sample=web-pages&step=3",
]
DEUTERANOPIA = np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]])


def settled(page, url):
    page.goto(url)
    page.locator("h1").first.wait_for()
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    if "experiments" in url:
        page.locator(".js-plotly-plot").first.wait_for(timeout=90_000)
    elif "glossary" in url or url.endswith("practice"):
        page.locator(".tabled, .still").first.wait_for()
    else:
        ready(page)


def serious_faults(page):
    page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    found = page.evaluate("axe.run().then(result => result.violations)")
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [
        (fault["id"], node["html"][:200], node["failureSummary"][:250]) for fault in serious for node in fault["nodes"]
    ]


def test_the_exported_lecture_steps_both_ways_from_disk(page, tmp_path):
    file = tmp_path / "lesson.html"
    subprocess.run([sys.executable, "-m", "beliefscope_ui", "export", "lecture", "--output", file], check=True)
    assert file.stat().st_size < 1_000_000
    page.goto(file.as_uri())
    page.locator(".player[aria-busy=false]").wait_for()
    for key, answer in zip(
        ["ArrowRight"] * 3 + ["ArrowLeft"] * 2, ["0.17", "0.42", "0.73", "0.42", "0.17"], strict=True
    ):
        press(page, key)
        expect(page.locator(".answer")).to_have_text(answer)
    press(page, "End")
    expect(page.locator(".ending")).to_contain_text("green: 4, 5, 8, 9; red: node 3")
    assert [url for url in page.traffic if not url.startswith("data:")] == [file.as_uri()]
    assert serious_faults(page) == []


def test_a_thousand_nodes_embed_in_a_notebook_with_their_sums(page, tmp_path):
    trace = bs.run(random_graph(0, size=1000, classes=2, degree=4))
    file = tmp_path / "course.html"
    file.write_text(f"<meta charset=utf-8><h1>Course</h1>{beliefscope_ui.show(trace)._repr_html_()}", encoding="utf-8")
    page.goto(file.as_uri())
    frame = page.frame_locator("iframe")
    node = next(trace.graph.nodes[row] for row in range(999, 0, -1) if 0.55 < trace.beliefs(2)[row, 0] < 0.95)
    frame.get_by_role("searchbox").fill(node)
    press(page, "Enter", "ArrowRight", "ArrowRight")
    expect(frame.locator(".answer")).to_have_text(f"{trace.beliefs(2)[int(node), 1] + 1e-12:.2f}")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(open_page, server, scheme):
    page, faults = open_page(color_scheme=scheme), {}
    for path in PATHS:
        settled(page, f"{server}/{path}")
        if "?" in path:
            press(page, "t")
        page.wait_for_timeout(400)
        faults[path] = serious_faults(page)
    assert {path: found for path, found in faults.items() if found} == {}


@pytest.mark.parametrize("vision", [np.tile([0.2126, 0.7152, 0.0722], (3, 1)), DEUTERANOPIA], ids=["grey", "deutan"])
@pytest.mark.parametrize("sample", ["lecture", "three-classes"])
def test_classes_differ_without_colour(page, server, vision, sample):
    """Known nodes of different classes differ clearly at their rims, where no number is printed."""
    visit(page, f"{server}/playground?sample={sample}")
    light = (np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("RGB")) / 255) ** 2.2
    seen = (light @ vision.T).clip(0, 1) ** (1 / 2.2)
    radius = in_player(page, "player.stage.camera.radius(player.recording.graph)")
    down, across = np.mgrid[-45:46, -45:46]
    rim = np.abs(np.hypot(down, across) / radius - 1) < 0.25
    graph, rims = bs.sample(sample), {}
    for row in np.flatnonzero(graph.known):
        x, y = map(round, node_place(page, graph.nodes[row]))
        rims[graph.truth[row]] = seen[y + down[rim], x + across[rim]]
    assert len(rims) == len(graph.classes)
    for one, other in itertools.combinations(rims.values(), 2):
        assert (np.abs(one - other).max(axis=1) > 0.3).mean() > 0.25


def test_a_phone_by_touch(open_page, server):
    page = open_page(viewport={"width": 375, "height": 700}, has_touch=True, is_mobile=True)
    for path in reversed(PATHS):
        settled(page, f"{server}/{path}")
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth"), path
    for _ in range(2):
        page.get_by_role("button", name="Next", exact=True).tap()
    expect(page.locator(".answer")).to_have_text("0.42")
    page.locator(".surface").scroll_into_view_if_needed()
    page.touchscreen.tap(*node_place(page, "3"))
    expect(page.locator(".answer")).to_have_text("0.17")


@pytest.mark.parametrize("kind", practice.KINDS)
def test_each_mistake_gets_its_diagnosis_and_the_solution_opens(page, server, kind):
    problem = practice.problem(kind, 3)
    page.goto(f"{server}/practice?kind={kind}&number=3")
    for verdict, values in {**problem.mistakes, "right": problem.answer}.items():
        for name, text in zip(problem.fields, problem.written(values), strict=True):
            if problem.classes:
                page.get_by_role("radiogroup", name=name).get_by_text(text).click()
            else:
                page.get_by_label(name, exact=True).fill(text)
        page.get_by_role("button", name="Check").click()
        expect(page.locator(".verdict")).to_contain_text(practice.ADVICE.get(verdict, "Right"))
    page.get_by_role("button", name="Worked solution").click()
    expect(page.locator(".player")).to_have_attribute("data-step", str(problem.step))
    if len(problem.answer) == 1:
        shown = page.locator(".equation .answer, .result td").first.inner_text()
        assert float(shown) == pytest.approx(problem.answer[0], abs=0.00501)


def test_a_worksheet_prints_with_its_key(page, server, tmp_path):
    page.goto(f"{server}/practice")
    page.get_by_text("Print a worksheet").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="One of each kind").click()
    download.value.save_as(tmp_path / "sheet.html")
    page.goto((tmp_path / "sheet.html").as_uri())
    expect(page.locator("section svg")).to_have_count(len(practice.KINDS))
    expect(page.locator(".key li").first).to_contain_text(practice.problem("next-belief", 1).solution)
    assert page.pdf().startswith(b"%PDF")
