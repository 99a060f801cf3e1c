"""Ways in which work was once lost, tried in a browser. The rest are tried on the desk, in tests/ui/desk."""

import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from driving import in_player, new_run, node_place, press, ready, save, upload, visit
from support import ROOT


def test_typing_down_a_column_keeps_every_value(page, server):
    visit(page, f"{server}/playground?sample=lecture")
    page.get_by_text("Edit the features").click()
    page.get_by_label("Add a feature").fill("size")
    press(page, "Enter")
    page.get_by_label("1 – size").click()
    page.keyboard.type("3\n1\n4\n1.5\n9\n")
    ready(page)
    features = json.loads(save(page, "Workspace"))["graph"]["features"]
    assert (features["node"], features["value"]) == ([0, 1, 2, 3, 4], [3, 1, 4, 1.5, 9])


def test_find_naming_linking_again_and_a_visit_to_another_page(page, server):
    visit(page, f"{server}/playground")
    with new_run(page):
        upload(page, {"people.csv": "source,target,weight\nJoanna,Ann,3\nAnn,Zoé,1\n".encode()})
    page.get_by_role("searchbox").fill("ann")
    expect(page.get_by_role("listbox", name="Matches").get_by_role("option")).to_have_text(["Ann", "Joanna"])
    press(page, "Enter")
    with new_run(page):
        page.get_by_label("Name", exact=True).fill("Annie")
        press(page, "Enter")
    with new_run(page):
        page.get_by_role("group", name="Edit the graph").get_by_role("button", name="red", exact=True).click()
    page.get_by_role("button", name="Link to…").click()
    page.mouse.click(*node_place(page, "Joanna"))
    expect(page.get_by_label("Weight", exact=True)).to_have_value("3")
    press(page, "Escape", "ArrowRight", "ArrowRight")
    page.get_by_role("link", name="Glossary").click()
    expect(page.locator(".aside")).to_have_count(0)
    page.get_by_role("link", name="Playground").click()
    expect(page.locator(".player")).to_have_attribute("data-step", "2")
    assert in_player(page, "player.recording.graph.names") == ["Annie", "Joanna", "Zoé"]


def test_a_graph_too_big_for_a_link_survives_a_reload(page, server):
    visit(page, f"{server}/playground")
    with new_run(page):
        upload(page, {"ring.csv": "".join(f"n{n},n{n * 7 % 1500}\nn{n},n{n + 1}\n" for n in range(1, 1500)).encode()})
    page.wait_for_url("**graph=current**")
    while not in_player(page, "player.keeper.safe"):
        page.wait_for_timeout(50)
    page.reload()
    ready(page)
    expect(page.locator(".problem")).to_have_count(0)
    assert in_player(page, "player.recording.graph.ids.length") == 1500


def test_the_picture_follows_a_drag_which_is_one_step_of_undo(page, server):
    visit(page, f"{server}/playground?sample=karate&method=loopy-bp&agreement=0.6&step=5")
    slider = page.get_by_role("slider", name="Agreement")
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    for share in (0.7, 0.8, 0.9):
        with new_run(page):
            page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()
    assert in_player(page, "player.recording.scene.link.agreement") == slider.input_value()
    with new_run(page):
        press(page, "Control+z")
    expect(slider).to_have_value("0.6")
    expect(page.locator(".player")).to_have_attribute("data-step", "5")


def test_stepping_and_editing_in_firefox(server):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if firefox is None:
        pytest.skip("Firefox is not installed")
    script = ROOT / "tests" / "browser" / "firefox.js"
    done = subprocess.run(["node", script, firefox, server], capture_output=True, text=True, timeout=240)
    assert not done.returncode, done.stderr
