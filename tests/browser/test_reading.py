"""The reading page with a lesson that is not ours: in the app, and as one file."""

import io
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from driving import in_player, node_place, press, ready, save, serving, visit
from support import ROOT

FROZEN = ROOT / "tests" / "ui" / "course" / "frozen"
COMMAND = [sys.executable, "-m", "beliefscope_ui"]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A folder of lessons, and the address that serves it."""
    folder = tmp_path_factory.mktemp("course")
    shutil.copytree(FROZEN, folder, dirs_exist_ok=True)
    with serving([*COMMAND, "--course", str(folder), "--no-browser", "--port"], folder) as address:
        yield folder, address


def opened(page):
    return page.locator(".cue [aria-pressed=true]")


def from_disk(page, file, query=""):
    page.goto(file.as_uri() + query)
    page.locator(".player[aria-busy=false]").wait_for()


def test_the_figure_follows_the_paragraph_and_keeps_the_readers_changes(page, course):
    visit(page, course[1])
    expect(page.locator(".passage").first).to_contain_text("<b>Raw HTML</b> stays text")
    expect(page.locator(".passage math")).to_have_count(2)
    expect(page.get_by_role("button", name="Spread the suspicion")).to_have_count(1)
    sent = len(page.traffic)
    page.get_by_role("slider", name="Agreement").fill("0.9")
    page.wait_for_url(re.compile("agreement=0.9"))
    page.get_by_role("slider", name="Step").fill("3")
    page.mouse.move(200, 400)
    page.mouse.wheel(0, page.get_by_role("heading", name="Change it").bounding_box()["y"] - 200)
    expect(opened(page)).to_have_text("Bo turns")
    expect(page.locator(".pane")).to_have_count(2)
    expect(page.locator(".transport")).to_be_in_viewport(ratio=1)
    page.mouse.wheel(0, -2000)
    page.wait_for_url(re.compile(r"case=start&agreement=0.9&step=3"))
    press(page, "]", "]", "]", "]")
    expect(opened(page)).to_have_text("Write the average")
    expect(page.locator(".exercise")).to_be_in_viewport()
    assert not [url for url in page.traffic[sent:] if url.startswith("ws:")], "Streamlit was asked to rerun"


def test_a_clicker_asks_then_answers_and_shows_the_formula(page, course):
    visit(page, course[1])
    words = page.locator(".stop .words > :not([aria-hidden])")
    press(page, "f", "PageDown")
    expect(words).to_have_text("Which way will Cleo lean?")
    assert in_player(page, "player.state.asking && player.stage.pictures[0].secret")
    assert "known neighbours are honest" not in page.locator(".player").inner_text()
    press(page, "PageDown")
    expect(words).to_contain_text("Both of her known neighbours are honest.")
    expect(page.locator(".exhibits")).to_be_hidden()
    press(page, "PageDown")
    expect(page.locator(".explanation")).to_contain_text("Dev")
    expect(page.locator(".exhibits math")).to_be_in_viewport()
    press(page, "PageDown")
    expect(page.locator(".history")).to_be_visible()
    expect(page.locator(".exhibits")).to_be_hidden()
    press(page, "PageDown")
    expect(page.locator(".chapter")).to_contain_text("Bo turns")
    expect(page.locator(".history")).to_be_hidden()
    press(page, "e")
    expect(page.locator(".exhibits table")).to_be_in_viewport()


def test_a_saved_change_shows_on_reload_and_a_mistake_names_its_line(page, course):
    folder, address = course
    file = folder / "zürich notes.md"
    file.write_text('# One\n\n```case\nsample = "lecture"\n```\n')
    visit(page, f"{address}/zürich-notes")
    file.write_text('# Two\n\n```case\nsample = "lecture"\nmethod = "<b>"\n```\n')
    page.reload()
    expect(page.locator(".problem")).to_contain_text(re.compile(r"notes\.md, line 5: .*<b>"))
    file.write_text('# Two\n\n```case\nsample = "karate"\n```\n')
    page.reload()
    expect(page.get_by_role("heading", name="Two")).to_be_visible()
    page.get_by_role("button", name="Change it").click()
    page.wait_for_url(re.compile("playground"))
    expect(page.locator(".title")).to_contain_text("Karate")


def test_a_course_with_a_mistake_is_not_served(tmp_path):
    (tmp_path / "a.md").write_text("```case\nsampel = 1\n```")
    done = subprocess.run([*COMMAND, "--course", tmp_path, "--no-browser"], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "a.md, line 2" in done.stderr


def test_save_gives_the_whole_lesson_with_its_dragged_nodes(page, course, tmp_path):
    visit(page, course[1])
    x, y = node_place(page, "e")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 60, steps=4)
    page.mouse.up()
    places = in_player(page, "[...player.recording.graph.xy]")
    press(page, "]")
    expect(opened(page)).to_have_text("Bo turns")
    file = tmp_path / "lesson.html"
    file.write_bytes(save(page, "One-file lesson"))
    from_disk(page, file)
    assert in_player(page, "[...player.recording.graph.xy]") == places
    assert places[9] < -10
    expect(page.get_by_role("heading", name="Who is the fraudster?")).to_be_visible()
    page.get_by_role("button", name="Case 3").click()
    expect(page.locator(".player")).to_have_attribute("data-step", "3")
    from_disk(page, file, "?case=write-the-average&step=2")
    expect(page.locator(".answer")).to_have_text("0.42")
    expect(opened(page)).to_be_in_viewport()
    assert page.locator(".article img").evaluate("image => image.naturalWidth") == 120


def test_stops_added_in_the_playground_survive_a_reload_and_are_saved(page, server, tmp_path):
    visit(page, f"{server}/playground?sample=lecture&step=2")
    page.get_by_role("button", name="Add a stop here").click()
    page.get_by_role("textbox", name="Ask", exact=True).fill("Where will <4> go?")
    press(page, "Enter")
    page.wait_for_function("localStorage.getItem('beliefscope stops')?.includes('Where')")
    page.reload()
    ready(page)
    expect(page.locator(".stop")).to_contain_text("Where will <4> go?")
    files = zipfile.ZipFile(io.BytesIO(save(page, "Lesson, to edit")))
    assert 'ask = "Where will <4> go?"' in files.read("lesson.md").decode()
    file = tmp_path / "lesson.html"
    file.write_bytes(save(page, "One-file lesson"))
    from_disk(page, file)
    page.get_by_role("button", name="Next stop").click()
    assert "0.42" not in page.locator(".player").inner_text()
    page.get_by_role("button", name="Answer", exact=True).click()
    expect(page.locator(".answer")).to_have_text("0.42")


def test_a_saved_run_opens_where_it_stood(page, server, tmp_path):
    visit(page, f"{server}/playground?sample=lecture&step=2")
    (tmp_path / "run.html").write_bytes(save(page, "One-file lesson"))
    from_disk(page, tmp_path / "run.html")
    expect(page.locator(".answer")).to_have_text("0.42")
    from_disk(page, tmp_path / "run.html", "?step=3")
    expect(page.locator(".answer")).to_have_text("0.73")
