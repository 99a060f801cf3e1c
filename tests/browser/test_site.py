"""A site built from a lesson that is not ours, served from a subfolder, where Python runs in the browser."""

import io
import shutil
import subprocess
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from playwright.sync_api import expect

import beliefscope as bs
from beliefscope import practice, workspace
from beliefscope.methods import own
from driving import LOCAL, in_player, node_place, press, upload, watched_page
from static_site import build, hosting, live, painted, run_rule
from support import ROOT

LESSON = ROOT / "tests" / "ui" / "course" / "frozen"
AVERAGE = """
import beliefscope as bs
def rule(node):
    print("at", node.name)
    return bs.total(u.weight * u.belief for u in node.neighbours) / bs.total(u.weight for u in node.neighbours)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    shutil.copytree(LESSON, root / "source")
    (root / "source" / "version-1.md").rename(root / "source" / "1-fraud.md")
    for name in ("edges", "nodes"):
        shutil.copy(LESSON / f"{name}.csv", root / f"ring-{name}.csv")
    build(root / "my course", root / "source", root / "ring-edges.csv", root / "ring-nodes.csv", "--title", "<Fraud>")
    return root / "my course"


@pytest.fixture(scope="module")
def site(folder):
    with hosting(folder.parent) as address:
        yield f"{address}/my%20course"


@pytest.fixture(scope="module")
def visitor(browser, site):
    """One visit, so that Python starts once."""
    page = watched_page(browser, service_workers="block")
    page.context.route(lambda url: not url.startswith(LOCAL), lambda route: route.abort())
    page.goto(f"{site}/")
    yield live(page)
    page.context.close()


@pytest.fixture
def visit(visitor):
    """Follows a link inside the site."""

    def follow(address):
        visitor.evaluate("document.querySelector('main').replaceChildren()")
        visitor.evaluate(
            "href => document.body.appendChild(Object.assign(document.createElement('a'), {href})).click()", address
        )
        return painted(visitor)

    yield follow
    assert not visitor.faults


def saved(page, name):
    return bytes(in_player(page, f"player.host.file('{name}', {{}}).then(f => f.bytes()).then(b => [...b])"))


def assert_shows(page, trace):
    """GraphML has every digit of the beliefs."""
    nodes = nx.read_graphml(io.BytesIO(saved(page, "beliefs.graphml"))).nodes
    beliefs = [[nodes[node][f"belief:{name}"] for name in trace.graph.classes] for node in trace.graph.nodes]
    np.testing.assert_allclose(beliefs, trace.beliefs(), rtol=0, atol=1e-9)
    assert in_player(page, "player.recording.scene.runs[0].steps") == trace.steps


def test_the_home_page_has_the_course_and_its_graph(visitor):
    expect(visitor.locator("h1")).to_have_text("<Fraud>")
    expect(visitor.get_by_role("link", name="Who is the fraudster?")).to_be_visible()
    visitor.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    assert visitor.evaluate("axe.run().then(result => result.violations.map(each => each.id))") == []
    visitor.get_by_role("link", name="ring 7 nodes").click()
    assert "Cleo" in in_player(painted(visitor), "player.recording.graph.names")


def test_a_lesson_plays_before_python_has_come(open_page, site):
    page = open_page(service_workers="block")
    page.context.route("**/pyodide.bin", lambda route: None)  # it never comes
    page.goto(f"{site}/fraud.html?step=2")
    expect(painted(page).locator(".player")).to_have_attribute("data-step", "2")
    press(page, "End")
    painted(page).get_by_role("button", name="Bo turns").click()
    expect(page.locator(".pane")).to_have_count(2)
    expect(painted(page).locator(".site-status")).to_have_text("Starting Python…")


def test_a_lessons_slider_gives_native_numbers_and_a_link(visit):
    page = visit("fraud.html?step=3")
    page.get_by_role("slider", name="Agreement").fill("0.9")
    page.wait_for_url("**/fraud.html?case=start&agreement=0.9&step=3")
    graph = bs.read(LESSON / "edges.csv", LESSON / "nodes.csv", label="verdict", directed=False)
    assert_shows(painted(page), bs.run(graph, "loopy-bp", agreement=0.9))
    page.get_by_role("button", name="Change it").first.click()
    page.wait_for_url("**/playground.html?*agreement=0.9*")


def test_an_edit_gives_native_numbers_and_its_workspace_opens_again(visit):
    page = visit("playground.html?sample=lecture&method=relational")
    page.mouse.click(*node_place(page, "6"))
    page.locator('.editor button[data-key="1"]').click()
    expected = bs.run(bs.sample("lecture").with_classes({"6": "red"}), "relational")
    assert_shows(painted(page), expected)
    file = saved(page, "workspace.json")
    upload(visit("playground.html?sample=karate"), {"mine.json": file})
    expect(page.locator(".notice")).to_contain_text("Opened the workspace")
    assert_shows(painted(page), expected)


@pytest.mark.parametrize("method", bs.methods.available())
def test_every_method_gives_native_numbers(visit, method):
    compared = 0
    for name in ("three-classes", "web-large"):
        if (method, name) == ("gibbs", "web-large"):
            continue  # its many sweeps are slow, and the first graph has shown that the draws agree
        try:
            expected = bs.run(bs.sample(name), method)
        except bs.InputError:
            continue
        assert_shows(visit(f"playground.html?sample={name}&method={method}"), expected)
        compared += 1
    assert compared


def test_every_file_on_offer_is_made(visit):
    page = visit("compare.html?sample=karate&methods=relational,loopy-bp")
    offered = in_player(page, "Object.keys(player.recording.scene.files)")
    assert "workspace.json" in offered
    assert all(saved(page, name) for name in offered)


def test_what_needs_the_app_says_so(visit):
    page = visit("playground.html?generate=3000~0.3~0.9~0.3~2~0&known=0.2&method=loopy-bp")
    assert in_player(page, "player.recording.graph.ids.length") == 3000
    for link in ("generate=3001~0.3~0.9~0.3~2~0", "generate=900000~0.3~0.9~0.3~2~0"):
        expect(visit(f"playground.html?{link}").locator(".player")).to_contain_text("The Beliefscope app takes larger")
    upload(page, {"edges.csv": b"a,b\n"})
    assert "Only a workspace" in in_player(painted(page), "player.recording.scene.problem")
    page = visit("playground.html?sample=web-large&method=iterative&classifier=tree")
    expect(page.locator(".player")).to_contain_text("needs the Beliefscope app")
    assert len(workspace.loads(saved(page, "workspace.json")).graph) == 120


def test_practice_marks_an_answer(visit):
    problem, page = practice.problem("next-belief", 3), visit("practice.html?kind=next-belief&number=3")
    page.get_by_label(problem.fields[0], exact=True).fill(problem.written(problem.answer)[0])
    press(page, "Enter")
    expect(page.locator(".verdict")).to_contain_text("Right")


def test_wrong_raising_and_endless_rules_leave_the_page_usable(visit):
    page = visit("write.html?exercise=fraud/write-the-average")
    verdict = page.locator(".verdict")
    expect(page.locator(".cm-content")).to_contain_text("return node.belief")
    expect(verdict).to_be_empty()
    page.get_by_role("button", name="Run", exact=True).click()
    wrong = own.from_source("def rule(node):\n    return node.belief\n")
    first, *_, last = str(bs.check(wrong, "relational")).splitlines()
    expect(verdict).to_contain_text(first)
    expect(page.locator(".worktop-side")).to_contain_text(last)
    run_rule(page, "def rule(node):\n    return node.beleif")
    expect(page.get_by_label("Details")).to_contain_text("rule.py, line 2")
    run_rule(page, "def rule(node):\n    while True: print(1)")
    page.get_by_role("button", name="Stop").click()
    expect(verdict).to_contain_text("Stopped")
    run_rule(page, AVERAGE)
    expect(page.locator(".verdict.right")).to_be_visible(timeout=60_000)
    expect(page.get_by_label("What it printed")).to_contain_text("at 3")
    press(page, "ArrowRight")
    expect(page.locator(".pane")).to_have_count(2)
    expect(page.locator(".answer")).to_have_text("0.17")


def test_one_visit_is_enough_offline_and_a_rebuilt_site_replaces_the_old(open_page, folder, tmp_path):
    shutil.copytree(folder, tmp_path / "site")
    page = open_page()
    with hosting(tmp_path) as address:
        page.goto(f"{address}/site/")
        page.wait_for_function("navigator.serviceWorker.controller", timeout=90_000)
        (lesson := tmp_path / "fraud.md").write_text('# Newer\n\n```case\nsample = "lecture"\n```\n')
        build(tmp_path / "site", lesson)
        assert len(list((tmp_path / "site").glob("site-*"))) == 1
        page.goto(f"{address}/site/fraud.html")
        expect(page.locator("h1")).to_have_text("Newer")
        page.evaluate("navigator.serviceWorker.ready.then(async (it) => { window.it = it; await it.update(); })")
        page.wait_for_function("it.waiting", timeout=90_000)
    page.goto(f"{address}/site/fraud.html")
    expect(page.locator("h1")).to_have_text("Newer")
    page.goto(f"{address}/site/write.html")
    run_rule(page, AVERAGE)
    expect(page.locator(".verdict.right")).to_be_visible(timeout=60_000)
    page.reload()
    expect(page.locator(".cm-content")).to_contain_text("bs.total")
    expect(page.locator(".verdict")).to_be_empty()


def test_the_app_runs_a_rule_in_the_browser_and_never_hears_of_it(page, server):
    sent = []
    page.on("request", lambda request: sent.append(f"{request.url} {request.post_data_buffer}"))
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(str(frame))))
    page.goto(f"{server}/write")
    run_rule(page, AVERAGE)
    expect(page.locator(".verdict.right")).to_be_visible(timeout=60_000)
    assert not [each for each in sent if "neighbours" in each]


def test_firefox(site):
    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed.")
    subprocess.run(["node", Path(__file__).with_name("site_firefox.js"), firefox, site], check=True, timeout=300)
