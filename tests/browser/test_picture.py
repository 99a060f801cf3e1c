"""What is printed on the picture can be read."""

import itertools

import pytest
from playwright.sync_api import expect

from driving import choose, in_player, new_run, press, save, upload, visit

# A text's box, less the empty space above and below its digits.
BOXES = """texts => texts.map((text) => {
    const {x, y, width, height} = text.getBBox();
    return [text.textContent, x, y + 0.25 * height, x + width, y + 0.75 * height];
})"""


@pytest.mark.parametrize(
    "path",
    [
        "homophily?case=karate&step=2",
        "homophily?case=weighted&step=3",
        "iterative?case=phi2&step=3",
        "messages?case=tree&step=2",
        "playground?sample=opposites&step=2",
        "playground?sample=weighted&method=loopy-bp&step=3",
        "playground?sample=weighted&method=iterative&step=3",
    ],
)
def test_no_text_covers_another_or_leaves_the_pane(page, server, path):
    picture = save(visit(page, f"{server}/{path}"), "(SVG)").decode()
    page.evaluate("picture => document.body.insertAdjacentHTML('beforeend', `<div id=saved>${picture}</div>`)", picture)
    width = float(page.locator("#saved svg").get_attribute("width"))
    boxes = page.locator("#saved text").evaluate_all(BOXES)
    assert len(boxes) > 20
    assert [text for text, left, top, right, _ in boxes if left < 0 or top < 0 or right > width] == []
    pairs = itertools.combinations(boxes, 2)
    assert [(a[0], b[0]) for a, b in pairs if a[1] < b[3] and b[1] < a[3] and a[2] < b[4] and b[2] < a[4]] == []


def test_long_class_names_are_told_apart_and_the_method_stays_in_sight(page, server):
    nodes = "id,team\na,Research team North\nb,\nc,Research team South\n"
    with new_run(visit(page, f"{server}/playground")):
        upload(page, {"edges.csv": b"source,target\na,b\nb,c\n", "nodes.csv": nodes.encode()})
    expect(page.get_by_role("combobox", name="Method")).to_be_in_viewport(ratio=1)
    expect(page.locator(".notes").last).to_contain_text("Took 2 classes")
    with new_run(page):
        choose(page, "Method", "Mean field")
    press(page, "Escape", "ArrowRight")
    expect(page.locator(".working thead .name")).to_have_text(["…North", "…South"])


@pytest.mark.parametrize("case", ["loopy-bp", "tree", "clique"])
def test_a_lesson_draws_every_message_of_the_node_explained(page, server, case):
    visit(page, f"{server}/messages?case={case}")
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
