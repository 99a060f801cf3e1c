"""No text is cut off or covered: on any stop of the course, on a projector's sizes, and on crowded graphs."""

from pathlib import Path

import networkx as nx
import pytest

import beliefscope as bs
from beliefscope_ui.course.contents import contents
from driving import show, visit

SIZES = [(1024, 768), (1280, 720), (800, 800)]
"""The last is a frame in another site's page."""

SETTLED = """const settled = async () => {
    do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    while (player.root.ariaBusy === "true" || player.outbox.busy || player.panel.live.textContent.endsWith("…"));
};"""
EVERY_STOP = f"""async ({{player}}, number) => {{
    {SETTLED}
    await settled();
    player.turn(number - player.recording.scene.case);
    await settled();
    if (player.recording.scene.case !== number) return [`case ${{number}} did not open`];
    const [faults, {{ scene }}] = [[], player.recording];
    player.jump(scene.step);
    do {{
        await settled();
        const place = `${{scene.link.case}}, step ${{player.state.step}}`;
        faults.push(...illegible(player).map((fault) => `${{place}}: ${{fault}}`));
    }} while (player.stops.press(1));
    return faults;
}}"""
EVERY_STEP = f"""async ({{player}}, last) => {{
    {SETTLED}
    const faults = [];
    for (let step = 0; step <= last; step++) {{
        player.jump(step);
        if (!step || player.panel.live.textContent.endsWith("…")) await settled();
        faults.push(...illegible(player).map((fault) => `step ${{step}}: ${{fault}}`));
    }}
    return faults;
}}"""


@pytest.fixture
def page(open_page):
    page = open_page(reduced_motion="reduce")
    page.add_init_script(path=Path(__file__).with_name("legibility.js"))
    return page


@pytest.mark.parametrize("lesson", [entry.name for entry in contents() if entry.name != "glossary"])
def test_every_stop_of_the_course(page, server, lesson):
    player, faults = visit(page, f"{server}/{lesson}").locator(".player"), []
    cases = page.locator(".cue")
    assert cases.count()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for number in range(cases.count()):
            faults += [f"{width}: {fault}" for fault in player.evaluate(EVERY_STOP, number)]
    assert not faults, "\n".join(faults)


def novel():
    network = nx.les_miserables_graph()
    classes = {"Valjean": "The convict's friends", "Javert": "Officers of the law", "Gavroche": "The barricade"}
    nx.set_node_attributes(network, classes, "side")
    return bs.from_networkx(network, label="side")


@pytest.mark.parametrize(
    ("graph", "methods", "steps"),
    [
        ("karate", ["loopy-bp"], 64),
        ("karate", ["relational", "ica", "mean-field", "loopy-bp"], 5),
        ("weighted", ["loopy-bp"], 6),
        ("three-classes", ["iterative"], 6),
        ("lecture", ["spreading"], 12),
        ("novel", ["mean-field"], 6),
    ],
)
def test_every_step_on_a_crowded_graph(page, tmp_path, graph, methods, steps):
    graph = novel() if graph == "novel" else bs.sample(graph)
    page.set_viewport_size({"width": 1024, "height": 768})
    show(page, tmp_path, *(bs.run(graph, method, max_iterations=2) for method in methods))
    assert page.locator(".player").evaluate(EVERY_STEP, steps) == []


def test_on_a_phone_the_sum_is_on_the_first_screen(page, server):
    page.set_viewport_size({"width": 390, "height": 664})
    visit(page, f"{server}/averaging?step=2")
    box = page.locator(".equation").bounding_box()
    assert box["y"] + box["height"] <= 664


def test_the_check_sees_cut_and_covered_text(page, tmp_path):
    show(page, tmp_path, bs.run(bs.sample("lecture"), "ica"), step=1)
    page.add_style_tag(content=".sentence { height: 0 } .title { max-width: 1em; overflow: hidden; text-wrap: nowrap }")
    faults = page.locator(".player").evaluate(
        """({player}) => {
            player.stage.panes[0].drawing.context.fillText("over all nine nodes".repeat(20), 300, 250);
            return illegible(player).join();
        }"""
    )
    assert all(fault in faults for fault in ("is cut off", 'covers "', "leaves its pane"))
