import re
from urllib.parse import parse_qs, urlparse

import pandas as pd
import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

import beliefscope as bs
from beliefscope_ui.hosts.cli.program import app
from driving import ready

LONG = 180_000


def visit(page, server, query):
    page.set_default_timeout(LONG)
    page.goto(f"{server}/experiments?{query}")


def idle(page):
    page.locator('[data-test-script-state="notRunning"]').wait_for()


def sweep(page, values):
    page.get_by_role("textbox", name="Values").fill(values)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Run the sweep").click()


def finished(page):
    page.get_by_role("button", name="CSV of runs").wait_for()
    idle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV of runs").click()
    return pd.read_csv(download.value.path())


def shows(page, run):
    """The compare page has this run's result."""
    ready(page, LONG)
    row = page.get_by_role("group", name="Results").get_by_role("row").nth(1)
    expect(row.get_by_role("rowheader")).to_have_text(bs.methods.find(run["method"]).title)
    expect(row).to_contain_text(f"{run['accuracy']:.1%}")
    expect(row).to_contain_text(f"{run['status']}{run['iterations']}")


def test_a_click_on_a_mark_opens_that_very_run_and_a_drag_or_right_click_none(page, server):
    visit(page, server, "show=sweep")
    sweep(page, "0.02, 0.3")
    runs = finished(page)
    assert len(runs) == 2 * 9 * 4
    worst = runs.loc[runs["accuracy"].idxmin()]
    heights = page.locator(".point").evaluate_all("marks => marks.map(m => m.getBoundingClientRect().toJSON())")
    lowest = max(heights, key=lambda box: box["y"] + box["height"] / 2)
    page.locator(".point").first.click(force=True, button="right", delay=50)
    page.mouse.down()
    page.mouse.move(lowest["x"], lowest["y"] - 40, steps=5)
    page.mouse.up()
    page.wait_for_timeout(200)  # plotly limits how often it looks for the mark under the pointer
    page.mouse.click(lowest["x"] + lowest["width"] / 2, lowest["y"] + lowest["height"] / 2, delay=50)
    page.wait_for_url("**/compare?*")
    assert parse_qs(urlparse(page.url).query)["run"] == [worst["link"].removeprefix("run=")]
    shows(page, worst)
    page.get_by_role("link", name="Back to the experiments").click()
    page.get_by_text("All 72 runs are done.").wait_for()


def test_the_keyboard_opens_a_run_on_the_playgrounds_graph(page, server):
    visit(page, server, "show=sweep")
    page.get_by_role("combobox", name="Run on").click()
    page.get_by_role("option", name="The playground's graph").click()
    idle(page)
    sweep(page, "0.1, lots")
    expect(page.get_by_role("alert")).to_contain_text("not 'lots'", timeout=LONG)
    sweep(page, "0.1")
    runs = finished(page).query("method == 'relational'")
    run = runs.iloc[1]
    page.get_by_role("combobox", name="Runs, worst first").fill(f"Relational classifier: {run['accuracy']:.1%}")
    page.get_by_role("option", name=re.compile("^Relational.*seed 1")).click()
    idle(page)
    page.get_by_role("button", name="Open run").press("Enter")
    page.wait_for_url("**/compare?*")
    shows(page, run)
    page.get_by_role("link", name="Playground").click()
    page.wait_for_url("**/playground?sample=karate&method=relational&step=0")


def test_a_sweeps_link_keeps_its_controls(page, server):
    visit(page, server, "show=sweep&methods=ica&vary=damping")
    expect(page.get_by_role("alert")).to_contain_text("not 'damping'", timeout=LONG)
    visit(page, server, "show=sweep&methods=ica&vary=rho&hold.n=50&hold.repeats=1&hold.seed=4")
    page.get_by_role("textbox", name="Values").fill("0.25, 1")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("values=0.25"))
    page.reload()
    page.get_by_role("button", name="Run the sweep").click()
    points = finished(page)[["method", "n", "seed", "rho"]].drop_duplicates()
    assert points.to_numpy().tolist() == [["ica", 50, 4, 0.25], ["ica", 50, 4, 1]]


def test_panels_fill_in_and_one_visitors_cancel_spares_another(open_page, server):
    ann, bob = open_page(), open_page(viewport={"width": 390, "height": 844}, color_scheme="dark")
    visit(bob, server, "show=verdicts&repeats=1")
    visit(ann, server, "repeats=1")
    ann.get_by_role("button", name="Cancel").click()
    ann.get_by_text("Cancelled after").wait_for()
    expect(bob.locator(".verdict")).to_have_count(4, timeout=LONG)
    assert bob.evaluate("document.querySelector('.stMain').scrollWidth") <= 390
    ann.get_by_text("Noisy features").click()
    ann.wait_for_url("**/experiments?show=noise&repeats=1")
    ann.get_by_text("All 1,440 runs are done.").wait_for()
    expect(ann.locator(".js-line")).to_have_count(6 * 4, timeout=LONG)


def test_a_run_opens_while_the_sweep_goes_on(page, server):
    visit(page, server, "seed=7&repeats=2")
    page.locator(".js-plotly-plot").nth(1).locator(".point").first.wait_for()
    page.locator(".js-plotly-plot").first.locator(".point").last.click(force=True, delay=50)
    page.wait_for_url("**/compare?run=*")
    ready(page, LONG)


def test_a_mark_pressed_before_its_chart_changes_still_opens(page, server):
    visit(page, server, "show=sweep&methods=ica&vary=rho&hold.repeats=100")
    page.get_by_role("button", name="Run the sweep").click()
    page.locator(".point").first.wait_for()
    page.get_by_role("button", name="Cancel").click()
    done = int(re.search(r"\d+", page.get_by_text("Cancelled after").inner_text())[0])
    idle(page)
    page.locator(".point").first.hover(force=True)
    seed, fold = re.search(r"seed (\d+), fold (\d)", page.locator(".hovertext").text_content()).groups()
    page.mouse.down()
    page.get_by_role("button", name="Resume").dispatch_event("click")
    page.wait_for_function(
        "done => document.body.innerText.match(/Running: (\\d+)/)?.[1] > done + 20", arg=done, polling=100
    )
    page.mouse.up()
    page.wait_for_url(re.compile(f"/compare.*~{seed}~{fold}~ica"))
    ready(page, LONG)


def test_a_damaged_link_falls_back(page, server):
    visit(page, server, "repeats=<b>many</b>")
    expect(page.get_by_role("alert")).to_contain_text("not '<b>many</b>'", timeout=LONG)
    page.get_by_role("heading", name="Like links to like").wait_for()


@pytest.mark.parametrize(("panel", "charts"), [("graphs", 2), ("degrees", 3)])
def test_the_commands_figures_open_from_disk(page, tmp_path, panel, charts):
    assert CliRunner().invoke(app, ["study", panel, "--output", str(tmp_path)]).exit_code == 0
    page.goto((tmp_path / f"{panel}.html").as_uri())
    expect(page.locator(".js-plotly-plot:has(.point)")).to_have_count(charts, timeout=LONG)
