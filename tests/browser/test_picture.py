"""A picture to teach from: layers, sums that can be worked, Ask first, and notices."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import beliefscope as bs
from driving import in_player, node_place, press, show, visit


@pytest.fixture
def page(open_page):
    page = open_page(reduced_motion="reduce")
    page.add_init_script(path=Path(__file__).with_name("legibility.js"))
    return page


def printed(page):
    return in_player(page, "player.stage.panes[0].surface.firstChild.painted.texts.map(({text}) => text)")


def switch(page, layer):
    page.get_by_role("button", name="Layers").click()
    page.get_by_role("checkbox", name=layer).click()
    press(page, "Escape")


def test_layers_suit_the_graph_and_have_switches(page, tmp_path):
    show(page, tmp_path, bs.run(bs.sample("lecture"), "loopy-bp", agreement=0.8))
    assert {"4", "0.50", "exact 0.53"} <= set(printed(page))
    switch(page, "Exact values")
    switch(page, "Numbers")
    assert sorted(printed(page)) == list("123456789")
    show(page, tmp_path, bs.run(bs.sample("web-large")))
    assert printed(page) == []
    switch(page, "Names")
    assert len(printed(page)) > 80


def test_the_noisy_heart_is_a_picture_of_touching_pixels(page, tmp_path):
    show(page, tmp_path, bs.run(bs.sample("picture"), max_iterations=1))
    (left, top), (right, bottom) = node_place(page, "1"), node_place(page, "400")
    pixels = np.array(Image.open(io.BytesIO(page.screenshot())).convert("L").crop((left, top, right, bottom)))
    assert printed(page) == []
    assert pixels.max() < 230


def test_a_trained_classifier_shows_each_step_to_its_belief(page, tmp_path):
    graph = bs.sample("web-large")
    trace = bs.run(graph, classifier="logistic")
    show(page, tmp_path, trace, step=3)
    row = in_player(page, "player.stage.pictures[0].subject")
    score = float(page.locator(".working .total td").last.inner_text().replace("−", "-"))
    expect(page.locator(".equation math")).to_contain_text(f"{abs(score):.2f}")
    assert float(page.locator(".answer").inner_text()) == pytest.approx(1 / (1 + np.exp(score)), abs=0.01)
    assert page.locator(".answer").inner_text() == f"{trace.beliefs(1)[row, 0]:.2f}"
    show(page, tmp_path, bs.run(graph, classifier="tree"), step=3)
    assert all(set("≤>") & set(test) for test in page.locator(".working td").all_inner_texts() or [""])


def test_formulas_are_typeset_and_a_users_rule_shows_its_code(page, tmp_path):
    def echo(node):
        return bs.total(u.belief for u in node.neighbours)

    show(page, tmp_path, bs.run(bs.sample("lecture"), "loopy-bp"))
    expect(page.locator(".formula math").last).to_contain_text("i→j")
    assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"]
    show(page, tmp_path, bs.run(bs.sample("lecture"), echo), step=1)
    expect(page.get_by_label("The rule's code")).to_contain_text("bs.total(u.belief for u in node.neighbours)")


def test_long_class_names_are_told_apart(page, tmp_path):
    graph = bs.from_arrays(np.eye(3, k=1), [0, -1, 1], classes=["Research team North", "Research team South"])
    show(page, tmp_path, bs.run(graph, "mean-field"), step=1)
    expect(page.locator(".working thead .name")).to_have_text(["…North", "…South"])


def test_two_runs_of_one_method_are_named_by_what_differs(page, tmp_path):
    show(page, tmp_path, *(bs.run(bs.sample("lecture"), "ica", agreement=value) for value in (0.6, 0.9)))
    expect(page.locator(".pane-title b")).to_have_text(["ICA, agreement 0.6", "ICA, agreement 0.9"])


@pytest.mark.parametrize("sample", ["lecture", "tree", "clique"])
def test_every_message_of_the_node_explained_is_drawn(page, tmp_path, sample):
    page.set_viewport_size({"width": 900, "height": 640})
    show(page, tmp_path, bs.run(bs.sample(sample), "loopy-bp"))
    for _ in range(6):
        press(page, "ArrowRight")
        drawn, held = in_player(
            page,
            """player.stage.pictures.flatMap(({messages, subject, moment: {after}}) => [
                messages.filter(({sender, recipient}) => [sender, recipient].includes(subject)).length,
                [...after.senders, ...after.recipients].filter((row) => row === subject).length,
            ])""",
        )
        assert drawn == held > 0


def test_ask_first_hides_true_classes_exact_values_and_the_caption_until_the_end(page, tmp_path):
    graph = bs.sample("lecture").with_known(0.5)
    show(page, tmp_path, bs.run(graph, "loopy-bp"), caption="Node 4 ends green.")
    press(page, "a", "ArrowRight", "ArrowRight")
    for shown in (False, True):
        assert any(text.startswith("exact") for text in printed(page)) == shown
        expect(page.get_by_text("true class", exact=True)).to_be_visible(visible=shown)
        expect(page.get_by_text("Node 4 ends green.")).to_be_visible(visible=shown)
        assert shown or "exact" not in page.locator(".explanation").inner_text()
        press(page, "End")


def test_ask_first_names_one_class_for_every_node_and_marks_a_guess(page, tmp_path):
    trace = bs.run(bs.sample("three-classes"))
    show(page, tmp_path, trace)
    press(page, "a", "t")
    for row in trace.schedule.order(1)[:6]:
        press(page, "ArrowRight")
        expect(page.locator(".guess label")).to_have_text("P(blue)")
        assert "P(" not in page.locator(".history tbody").inner_text()
        page.keyboard.type(guess := f"{trace.beliefs(1)[row, 0]:.2f}")
        press(page, "Enter")
        expect(page.locator(".verdict")).to_have_text(f"Right: you said {guess}.")
    press(page, "ArrowRight", "1", "Enter")
    expect(page.locator(".verdict")).to_contain_text("too high")


def test_a_case_that_opens_on_a_step_asks_it_with_the_cells_that_it_reads(page, server):
    visit(page, f"{server}/iterative?case=phi2")
    press(page, "a")
    expect(page.locator(".result td").last).to_have_text("?")
    press(page, "]")
    expect(page.locator(".heading")).to_have_text("Iteration 2 · node A")
    expect(page.locator(".result td").last).to_have_text("?")
    shown = printed(page)
    assert shown[shown.index("f") :][:9] == list("f00I01O01")


def test_a_notice_goes_by_itself(page, tmp_path):
    page.clock.install()
    show(page, tmp_path, bs.run(bs.sample("lecture")))
    in_player(page, "player.tell('This is the end of the course.')")
    expect(page.get_by_role("alert")).to_be_visible()
    page.clock.fast_forward(6000)
    expect(page.get_by_role("alert")).to_be_hidden()
