"""The home page, as a lecturer uses it."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from beliefscope_ui.course.contents import contents
from beliefscope_ui.course.model import END
from driving import in_player, new_run, node_place, press, ready, visit

LAST_LESSON = contents()[-2]
GREEN, RED = (0, 158, 115), (213, 94, 0)
PIXELS = "player.stage.grid.querySelector('canvas').toDataURL()"


def explanation(page):
    return page.get_by_role("status", name="Explanation")


def test_three_presses_show_the_sums_and_back_undoes_each(open_page, server):
    page = visit(open_page(reduced_motion="reduce"), server)
    page.evaluate("document.fonts.ready")
    page.wait_for_load_state("networkidle")
    places, sent = [node_place(page, node) for node in "123456789"], len(page.traffic)
    seen = []
    for equation in (
        "(0 + 0 + 0.50) / 3 = 0.17",
        "(0 + 0.17 + 0.50 + 1) / 4 = 0.42",
        "(0.42 + 1 + 1 + 0.50) / 4 = 0.73",
    ):
        seen.append((explanation(page).inner_text(), in_player(page, PIXELS)))
        press(page, "ArrowRight")
        expect(page.locator(".equation")).to_have_text(equation)
        assert [node_place(page, node) for node in "123456789"] == places
    assert len({pixels for _, pixels in seen}) == 3
    for before in reversed(seen):
        press(page, "ArrowLeft")
        assert (explanation(page).inner_text(), in_player(page, PIXELS)) == before
    press(page, "End")
    expect(explanation(page)).to_contain_text("green: 4, 5, 8, 9; red: node 3")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    radius = in_player(page, "player.stage.camera.radius(player.recording.graph)")
    for node, colour in {"3": RED, "4": GREEN, "5": GREEN, "8": GREEN, "9": GREEN}.items():
        x, y = node_place(page, node)
        red, green, _ = picture.getpixel((x - 0.75 * radius, y))
        assert (red > green + 20) if colour == RED else (green > red + 20)
    page.wait_for_url(re.compile("step=50"))
    assert page.traffic[sent:] == []


def test_no_frame_is_blank_while_playing_or_changing_case(page, server):
    visit(page, server)
    in_player(
        page,
        """{
            window.inks = [];
            const look = () => {
                const canvas = player.root.isConnected && player.stage.grid.querySelector("canvas");
                const data = canvas ? canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data : [];
                let ink = 0;
                for (let i = 3; i < data.length; i += 400) ink += data[i] > 0;
                inks.push(ink);
                requestAnimationFrame(look);
            };
            look();
        }""",
    )
    page.get_by_label("Speed").select_option("30")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(explanation(page)).to_contain_text("Converged")
    with new_run(page):
        press(page, "]")
    inks = page.evaluate("inks")
    assert len(inks) > 10
    assert min(inks) > 0.7 * inks[0] > 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_graph_sum_and_controls_fit_a_projector(open_page, server, scheme):
    page = visit(open_page(color_scheme=scheme), server)
    press(page, "ArrowRight", "ArrowRight")
    for part in (".surface", ".equation", ".code", ".curves", ".transport", ".legend"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert in_player(page, "player.root.classList.contains('dark')") == (scheme == "dark")


def test_buttons_scrubber_and_iteration_keys(page, server):
    visit(page, server)
    player = page.locator(".player")
    for name, step in (
        ("Next", 1),
        ("End", 50),
        ("Back", 49),
        ("Start", 0),
        ("By iteration", 0),
        ("Next", 5),
    ):
        page.get_by_role("button", name=name, exact=True).click()
        expect(player).to_have_attribute("data-step", str(step))
    press(page, "i", "PageDown", "Shift+ArrowRight")
    expect(player).to_have_attribute("data-step", "10")
    page.get_by_role("slider", name="Step").fill("12")
    expect(explanation(page)).to_contain_text("Iteration 3 · node 4")
    page.get_by_label("Decimals").select_option("5")
    expect(page.locator(".answer")).to_have_text("0.49996")
    press(page, "t")
    expect(page.locator(".history td.lit")).to_have_text("0.49996 (0.50)")


def test_a_term_and_its_neighbour_light_each_other(page, server):
    visit(page, f"{server}/?step=2")
    page.mouse.move(*node_place(page, "5"))
    expect(page.locator(".term.lit")).to_have_text("0.50")
    page.locator(".term").nth(1).hover()
    assert in_player(page, "player.recording.graph.ids[player.stage.pictures[0].pointed]") == "3"


def test_what_ifs_keep_zoom_drag_and_selection(page, server):
    visit(page, server)
    x, y = node_place(page, "9")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20, y + 90, steps=6)
    page.mouse.up()
    page.mouse.wheel(0, 200)
    page.wait_for_timeout(300)
    assert node_place(page, "9")[1] > y + 40
    page.mouse.click(*node_place(page, "4"))
    expect(explanation(page)).to_contain_text("node 4")
    places = [node_place(page, node) for node in "149"]
    cases = page.get_by_role("article")
    for name, first in (
        ("Reverse the order", "0.58"),
        ("Update simultaneously", "0.50"),
        ("Make node 6 red", "0.17"),
    ):
        with new_run(page):
            cases.get_by_role("button", name=name).click()
        press(page, "Shift+ArrowRight")
        expect(explanation(page)).to_contain_text("Iteration 1 · node 4")
        expect(page.locator(".answer")).to_have_text(first)
        # A case may bring a bar, and a pane's height is rounded to whole pixels.
        assert [node_place(page, node) for node in "149"] == [pytest.approx(place, abs=0.5) for place in places]


def turn(page, key):
    """Press a key that opens another case. It may show the same run."""
    chapter = page.locator(".chapter").text_content()
    press(page, key)
    expect(page.locator(".chapter")).not_to_have_text(chapter)
    ready(page)


def test_the_whole_course_by_keyboard_in_full_screen(page, server):
    visit(page, server)
    press(page, "f", "a", "PageDown", "PageDown", "PageDown")
    expect(page.locator(".answer")).to_have_text("?")
    assert "0.42" not in page.locator(".player").inner_text()
    press(page, "PageDown")
    expect(page.locator(".answer")).to_have_text("0.42")
    captions, presses = [], 0
    while "An echo" not in (caption := page.locator(".chapter").inner_text()):
        assert page.evaluate("document.fullscreenElement !== null")
        assert page.locator(".player").bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
        expect(page.get_by_test_id("stHeader")).to_be_hidden()
        captions.append(caption)
        while in_player(page, "player.state.asking || player.state.step < player.recording.scene.stops.at(-1).step"):
            press(page, "PageDown")
            presses += 1
        turn(page, "PageDown")
        assert in_player(page, "player.state.askFirst")
        if len(captions) == 6:  # one press too many, into the next lesson, can be taken back
            turn(page, "PageUp")
            assert page.locator(".chapter").inner_text() == caption
            expect(page.locator(".ending")).to_contain_text("Converged")
            turn(page, "PageDown")
    assert len(set(captions)) == len(captions) > 30
    assert presses < 15 * len(captions)
    press(page, "f")
    expect(page.get_by_test_id("stHeader")).to_be_visible()


def test_a_link_restores_case_settings_and_step(open_page, server):
    page = visit(open_page(), f"{server}/messages?case=loopy-bp&agreement=0.7")
    press(page, *["ArrowRight"] * 7)
    page.wait_for_url(re.compile("step=7"))
    shown = explanation(page).inner_text()
    assert "0.70" in shown
    assert explanation(visit(open_page(), page.url)).inner_text() == shown
    page.reload()
    ready(page)
    assert explanation(page).inner_text() == shown


@pytest.mark.parametrize("query", ["case=nothing", "case=ica&agreement=7", "step=-1", "case=ica&schedule=3,4"])
def test_a_damaged_link_falls_back_with_a_message(page, server, query):
    visit(page, f"{server}/messages?{query}")
    expect(page.locator(".problem")).to_be_visible()
    expect(page.locator(".title")).to_have_text("ICA")


def test_a_near_tie_is_told_from_a_tie(page, server):
    visit(page, f"{server}/?step=12")
    expect(page.locator(".explanation")).to_contain_text("Not quite a tie: P(red) is 0.50004.")
    visit(page, f"{server}/messages?case=ica&step=7")
    expect(page.locator(".explanation")).to_contain_text("It is tied")
    expect(page.locator(".explanation")).not_to_contain_text("Not quite")
    press(page, "ArrowRight")
    expect(page.locator(".working")).to_contain_text("node 4 tied, keeps red")


def test_ask_first_gives_nothing_away_in_the_curves_or_the_table(page, server):
    visit(page, server)
    press(page, "a", "t", *["ArrowRight"] * 5)
    expect(page.locator(".answer")).to_have_text("?")
    lengths = page.locator(".curves polyline").evaluate_all("all => all.map(line => line.points.length)")
    assert sorted(lengths) == [1, 1, 1, 2, 2]
    expect(page.locator(".history tr:has(.secret.lit) th")).to_have_text("5")


def test_a_clicker_reaches_a_messages_arithmetic_and_the_end_of_the_course(page, server):
    visit(page, f"{server}/messages?case=loopy-bp&step=999")
    press(page, "f", "PageDown")
    expect(page.locator(".chapter")).to_have_text("Labels, beliefs, messages · One message")
    expect(page.locator(".left-out")).to_contain_text("node 5 is left out")
    expect(page.locator(".working")).to_contain_text("+0.76 × ψ from red")
    visit(page, f"{server}/{LAST_LESSON.name}?case=$&step={END}")
    press(page, "f", "PageDown")
    expect(page.locator(".notice")).to_contain_text("end of the course")


def test_a_message_opens_with_its_recipient_left_out(page, server):
    visit(page, f"{server}/messages?case=loopy-bp&step=3")
    place = page.locator(".player").evaluate(
        """({player: {stage}}) => {
            const box = stage.panes[0].surface.getBoundingClientRect();
            const [x, y] = stage.pictures[0].messages.find(({sender, recipient}) => sender === 4 && recipient === 7).at;
            return [box.x + x, box.y + y];
        }"""
    )
    page.mouse.click(*place)
    expect(page.locator(".left-out")).to_contain_text("node 8 is left out")
    expect(page.locator(".result")).to_contain_text("message to 8")
    page.get_by_role("button", name="Belief", exact=True).click()
    expect(explanation(page)).to_contain_text("The exact P(green) is 0.96")


def test_the_web_pages_score_term_by_term(page, server):
    visit(page, f"{server}/iterative?case=phi1")
    expect(page.locator(".result")).to_contain_text("−0.50")
    for _ in range(2):
        turn(page, "]")
    press(page, "ArrowRight", "ArrowRight")
    expect(explanation(page)).to_contain_text("Iteration 1 · node C")
    expect(page.locator(".result td").last).to_have_text("1.50")
