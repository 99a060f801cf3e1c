"""The four questions, in the playground, in their lesson, and in that lesson's one file."""

from playwright.sync_api import expect

from beliefscope_ui.course.lesson_file import read_lesson
from beliefscope_ui.hosts.file.standalone import lesson_page
from driving import in_player, new_run, node_place, press, ready, save, visit
from support import ROOT


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def answer(page):
    return page.get_by_role("status", name="Answer")


def test_the_playground_answers_why_what_if_and_why_it_settles(open_page, server):
    page = visit(open_page(reduced_motion="reduce"), f"{server}/playground?sample=lecture")
    assert not [address for address in page.traffic if "/insight/" in address]
    click(page, "Why?")
    expect(answer(page)).to_contain_text("Pick a node")
    page.mouse.click(*node_place(page, "4"))
    expect(answer(page).locator("tbody tr")).to_have_text(["640%", "139%", "711%", "210%"])
    assert b">40%<" in save(page, "(SVG)")
    click(page, "One walker")
    expect(answer(page)).to_contain_text("Walker 1 met")
    click(page, "A thousand")
    expect(answer(page)).to_contain_text("The belief is 0.51.")
    tally = [int(count) for count in answer(page).locator("tbody td:last-child").all_inner_texts()]
    assert sum(tally) == 1000
    assert abs(tally[0] - 402) < 50

    click(page, "What if?")
    click(page, "Pin as the baseline")
    ready(page)
    page.mouse.click(*node_place(page, "6"))
    with new_run(page):
        click(page, "Remove")
    expect(answer(page)).to_contain_text("Node 4 goes from 0.51 to 0.26 in P(green); one node flips.")
    with new_run(page):
        click(page, "Side by side")
    assert in_player(page, "player.stage.pictures.map(({graph}) => graph.sources.length)") == [10, 14]
    page.get_by_role("button", name="Baseline").click()
    page.mouse.click(*node_place(page, "8", pane=1))
    assert in_player(page, "player.stage.pictures.map(({graph, subject}) => graph.ids[subject])") == ["8", "8"]

    click(page, "Why does it settle?")
    expect(answer(page)).to_contain_text("rate 0.1932")
    click(page, "Energy")
    expect(answer(page)).to_contain_text("from 2.2500 to 0.8482")
    press(page, "w")
    expect(page.get_by_role("status", name="Explanation")).to_be_visible()


def test_the_lessons_game_and_matrix(page, server):
    visit(page, f"{server}/why?case=next")
    expect(answer(page)).to_contain_text("Label Kim next")
    click(page, "Play: you pick")
    ready(page)
    assert not in_player(page, "player.stage.pictures[0].layers.truth")
    page.mouse.click(*node_place(page, "Kim"))
    click(page, "Reveal Kim")
    expect(answer(page)).to_contain_text("Kim is fraud, which was not predicted. You have 2 picks left.")
    expect(answer(page).get_by_role("listitem")).to_contain_text(["You78%", "By gain78%", "By doubt56%"])

    visit(page, f"{server}/why?case=matrix")
    lit = answer(page).locator("tr.current")
    expect(lit.locator(".weight")).to_have_text(["14", "·", "14", "·", "14", "14", "·", "·", "·"])
    expect(answer(page).locator(".read")).to_have_text(["0", ".50", ".50", "1"])
    expect(lit.locator(".result")).to_have_text(".50")


def test_the_lessons_one_file_holds_its_answers(page, tmp_path):
    file = tmp_path / "why.html"
    file.write_text(lesson_page(read_lesson(ROOT / "lessons" / "6-why.md")).html, encoding="utf-8")
    page.goto(file.as_uri())
    expect(answer(page)).to_contain_text("Rex has the largest share, 38%.")
    click(page, "One walker")
    expect(answer(page)).to_contain_text("Walkers")
    page.goto(f"{file.as_uri()}?case=what-if")
    expect(answer(page)).to_contain_text("Max goes from 0.54 to 0.38")
    expect(answer(page).get_by_role("button")).to_have_count(0)
