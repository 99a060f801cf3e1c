"""Own graphs: uploading, editing, comparing, and taking the results away."""

import csv
import io
import json
import re
import xml.etree.ElementTree as ET
from urllib.parse import parse_qs, urlparse

import pytest
from PIL import Image
from playwright.sync_api import expect

import beliefscope as bs
from driving import choose, in_player, new_run, node_place, press, ready, save, upload, visit
from support import GRAPH_FILES, needs_graph_files

AWKWARD = ["<b>x</b>", "R&D", "$x$", "*x*", "=1+1", "<img src=x onerror=alert(1)>"]


def ids(page):
    return in_player(page, "player.recording.graph.ids")


def test_two_tables_upload_and_a_broken_file_leaves_the_graph(page, server):
    visit(page, f"{server}/playground")
    edges = "Réseau\n\nSource;Target;Weight\nRenée;Zoé;1,5\nZoé;Noël;0,5\n;;\n".encode("cp1252")
    upload(page, {"edges.csv": edges, "nodes.csv": "id,party,hat\nRenée,left,a\nNoël,right,a\nZoé,,b\n".encode()})
    expect(page.get_by_role("combobox", name="Class column").locator(":checked")).to_have_text("party")
    ready(page)
    press(page, "ArrowRight")
    expect(page.locator(".equation")).to_have_text("(0.5 × 0 + 1.5 × 1) / 2 = 0.75")
    with new_run(page):
        choose(page, "Class column", "hat")
    assert in_player(page, "player.recording.scene.classes") == ["a", "b"]
    press(page, "End")
    expect(page.locator(".ending")).to_be_visible()
    upload(page, {"more.csv": b"source,target,weight\na,b,1\nb,c,heavy\n"})
    expect(page.locator(".problem")).to_contain_text("more.csv")
    assert ids(page) == ["Noël", "Renée", "Zoé"]


@needs_graph_files
def test_every_expected_row_uploads(page, server):
    with (GRAPH_FILES / "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    visit(page, f"{server}/playground")
    for row in rows:
        paths = [GRAPH_FILES / name for name in row["files"].split("|")]
        with new_run(page):
            upload(page, {path.name: path.read_bytes() for path in paths})
        expect(page.locator(".notes").first).to_contain_text(
            re.compile(rf"\b{int(row['nodes']):,} nodes"), timeout=60_000
        )
        ready(page)
        assert len(ids(page)) == int(row["nodes"]), row["files"]


def test_names_stay_text_on_screen_and_in_every_file(page, server):
    visit(page, f"{server}/playground")
    edges = "source,target\n" + "".join(f"hub,{name}\n" for name in AWKWARD)
    nodes = "id,class\nhub,\n" + "".join(f"{name},{AWKWARD[n % 2 * 4]}\n" for n, name in enumerate(AWKWARD))
    upload(page, {"edges.csv": edges.encode(), "nodes.csv": nodes.encode()})
    expect(page.locator(".legend")).to_contain_text("<b>x</b>")
    ready(page)
    press(page, "ArrowRight")
    assert sorted(page.locator(".term .tag").evaluate_all("all => all.map(t => t.dataset.name)")) == sorted(AWKWARD)
    page.get_by_role("searchbox").fill("*x*")
    press(page, "Enter")
    expect(page.locator(".sentence")).to_have_text("Node *x* is known to be =1+1, so it never changes.")
    page.get_by_text("The tables as read").click()
    for name in AWKWARD:
        expect(page.get_by_role("group", name="Nodes", exact=True)).to_contain_text(name)
    page.get_by_text("Results and charts").click()
    expect(page.locator(".bars span").filter(has_text="<b>x</b>")).to_be_visible()
    cells = [cell for line in csv.reader(io.StringIO(save(page, "Predictions").decode())) for cell in line]
    assert "'=1+1" in cells
    assert not any(cell.startswith("=") for cell in cells)
    texts = {element.text for element in ET.fromstring(save(page, "(SVG)")).iter()}
    assert {"<b>x</b>", "R&D", "$x$"} <= texts
    assert b"<img src=x" not in save(page, "One-file lesson")


def test_editing_from_blank_with_undo_and_a_link(open_page, server):
    page = visit(open_page(), f"{server}/playground")
    with new_run(page):
        page.get_by_role("button", name="Start from blank").click()
    (x1, y1), (x2, _) = places = [node_place(page, node) for node in "12"]
    with new_run(page):
        page.get_by_role("button", name="Add a node").click()
        page.mouse.click((x1 + x2) / 2, y1 + 120)
    assert node_place(page, "3") == pytest.approx(((x1 + x2) / 2, y1 + 120), abs=2)
    page.mouse.click(*node_place(page, "3"))
    for other in "12":
        with new_run(page):
            page.get_by_role("button", name="Link to…").click()
            page.mouse.click(*node_place(page, other))
    press(page, "Escape", "ArrowRight")
    expect(page.locator(".answer")).to_have_text("0.50")
    x3, y3 = node_place(page, "3")
    page.mouse.click((x1 + x3) / 2, (y1 + y3) / 2)
    with new_run(page):
        page.get_by_label("Weight").fill("3")
        press(page, "Enter")
    expect(page.locator(".answer")).to_have_text("0.75")
    assert [node_place(page, node) for node in "12"] == places
    for keys, answer in (("Control+z", "0.50"), ("Control+Shift+z", "0.75")):
        with new_run(page):
            press(page, keys)
        expect(page.locator(".answer")).to_have_text(answer)
    graph = in_player(page, "player.recording.scene.link.graph")
    page.wait_for_url(lambda url: parse_qs(urlparse(url).query).get("graph") == [graph])
    expect(visit(open_page(), page.url).locator(".equation")).to_have_text("(3 × 1 + 1 × 0) / 4 = 0.75")
    page.mouse.click(*node_place(page, "1"))
    tools = page.get_by_role("group", name="Edit the graph")
    with new_run(page):
        tools.get_by_role("button", name="unknown").click()
    assert in_player(page, "[...player.recording.graph.known]") == [0, 1, 0]
    with new_run(page):
        tools.get_by_role("button", name="Remove").click()
    assert ids(page) == ["2", "3"]


def test_a_workspace_reopens_exactly(open_page, server):
    query = "sample=karate&known=0.3&split=4&method=mean-field&agreement=0.7&schedule=random&seed=5&step=31"
    page = visit(open_page(), f"{server}/playground?{query}")
    shown, place = page.locator(".explanation").inner_text(), node_place(page, "17")
    assert "Iteration 2" in shown
    saved = save(page, "Workspace")
    assert json.loads(saved)["step"] == 31
    other = visit(open_page(), f"{server}/playground")
    with new_run(other):
        upload(other, {"workspace.json": saved})
    assert other.locator(".explanation").inner_text() == shown
    assert node_place(other, "17") == place
    assert Image.open(io.BytesIO(save(page, "(PNG)"))).width > 1000
    assert b"\\begin{tabular}" in save(page, "The table (LaTeX)")


def test_a_comparison_reopens_with_all_its_methods(open_page, server):
    page = visit(open_page(), f"{server}/compare?sample=lecture&methods=ica,relational,mean-field&damping=0.3&step=22")
    page.get_by_role("button", name="Save", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Workspace").click()
    assert re.fullmatch(r"[a-z-]*lecture[a-z-]*-workspace\.json", download.value.suggested_filename)
    other = visit(open_page(), f"{server}/compare")
    with new_run(other):
        upload(other, {"saved.json": download.value.path().read_bytes()})
    shown = "[player.state.step, player.recording.scene.runs]"
    assert in_player(other, shown) == in_player(page, shown)


def test_a_node_made_unknown_is_scored_with_the_hidden_ones(page, server):
    visit(page, f"{server}/playground?sample=karate&known=0.2&step=9999")
    row = in_player(page, "player.recording.graph.known.indexOf(1)")
    scored = int(re.search(r"of (\d+) right", page.locator(".ending").inner_text())[1])
    page.mouse.click(*node_place(page, ids(page)[row]))
    with new_run(page):
        page.get_by_role("group", name="Edit the graph").get_by_role("button", name="unknown").click()
    expect(page.locator(".ending")).to_contain_text(f"of {scored + 1} right")


def test_hand_set_weights_are_typed(page, server):
    visit(page, f"{server}/playground?sample=web-pages")
    page.get_by_text("More settings").click()
    field = page.get_by_label("Weights set by hand", exact=True)
    expect(field).to_have_value(re.compile("phi2"))
    field.fill("{oops")
    press(page, "Control+Enter")
    expect(page.locator(".problem")).to_contain_text("written as JSON")
    expect(field).to_have_value("{oops")
    with new_run(page):
        field.fill('{"phi1": {"1": {"bias": 1}}, "phi2": {"1": {"bias": 1}}}')
        press(page, "Control+Enter")
    assert set(in_player(page, "[...player.stage.pictures[0].moment.labels]")) == {1}


def test_a_long_sum_is_folded_and_unfolds(page, server):
    visit(page, f"{server}/playground")
    with new_run(page):
        upload(page, {"star.csv": "".join(f"hub,n{n}\n" for n in range(70)).encode()})
    page.get_by_role("searchbox").fill("hub")
    press(page, "Enter", "End")
    expect(page.locator(".term")).to_have_count(10)
    expect(page.locator(".equation")).to_contain_text("+ 60 more) / 70")
    page.get_by_role("button", name="Show 60 terms").click()
    expect(page.locator(".term")).to_have_count(60)
    expect(page.locator(".equation")).to_contain_text("+ 10 more) / 70")


def test_a_graph_without_classes_invites_marking(page, server):
    visit(page, f"{server}/playground")
    page.get_by_role("radio", name="Your files").click()
    page.get_by_text("Or paste a table").click()
    page.get_by_role("textbox", name="Edges").fill("Ann, Bo\nBo, Cy")
    with new_run(page):
        page.get_by_role("button", name="Read it").click()
    expect(page.locator(".remark")).to_contain_text("No node has a class yet")
    page.mouse.click(*node_place(page, "Ann"))
    with new_run(page):
        page.get_by_role("group", name="Edit the graph").get_by_role("button", name="red", exact=True).click()
    press(page, "End")
    expect(page.locator(".ending")).to_contain_text("red: Bo, Cy")


def test_offline_a_download_gives_a_plain_message(page, server):
    visit(page, f"{server}/playground?sample=cora")
    expect(page.locator(".problem")).to_contain_text("download")
    assert len(ids(page)) == 34


@pytest.mark.parametrize(
    "query",
    [
        "graph=abc",
        "graph=current",
        "sample=x",
        "generate=9999999999~0.3~1~0~2~0",
        "sample=lecture&max_iterations=1e9",
    ],
)
def test_a_damaged_link_falls_back(page, server, query):
    visit(page, f"{server}/playground?{query}")
    expect(page.locator(".problem")).to_be_visible()
    assert len(ids(page)) == 34


def test_a_big_graph_steps_picks_and_explains(page, server):
    visit(page, f"{server}/playground?generate=20000~0.5~0.9~0.3~3~0&known=0.1")
    assert in_player(page, "player.recording.scene.drawing") == "canvas"
    pixels = "player.stage.grid.querySelector('canvas').toDataURL()"
    start = in_player(page, pixels)
    press(page, "ArrowRight", "ArrowRight")
    expect(page.locator(".player")).to_have_attribute("data-step", re.compile(r"^3[56]\d\d\d$"))
    assert in_player(page, pixels) != start
    press(page, "Home")
    expect(page.locator(".player")).to_have_attribute("data-step", "0")
    assert in_player(page, pixels) == start
    node = in_player(page, "player.recording.graph.ids[player.recording.graph.known.indexOf(0, 5000)]")
    page.mouse.move(*node_place(page, node))
    for _ in range(20):
        page.mouse.wheel(0, -100)
    page.wait_for_timeout(300)
    page.mouse.click(*node_place(page, node))
    press(page, "End")
    expect(page.locator(".heading")).to_contain_text(f"node {node}")
    expect(page.locator(".equation")).to_be_visible()


def test_compare_shares_positions_and_marks_disagreements(page, server):
    visit(page, f"{server}/compare?sample=web-large&methods=relational,iterative,loopy-bp")
    press(page, "End")
    expect(page.locator(".pane")).to_have_count(3)
    expect(page.locator(".legend")).to_contain_text("methods disagree")
    results = page.get_by_role("group", name="Results").locator("tbody tr")
    expect(results.locator("th")).to_have_text(
        ["Relational classifier", "Iterative classification", "Loopy belief propagation", "Features alone"]
    )
    differing = int(results.nth(1).locator("td").nth(3).inner_text())
    own, second, third = (
        bs.run(bs.sample("web-large"), m).predicted() for m in ("relational", "iterative", "loopy-bp")
    )
    assert differing == (own != second).sum() > 0
    assert in_player(page, "[...player.stage.pictures[0].disputed]") == ((own != second) & (own != third)).tolist()
    expect(page.get_by_role("group", name=re.compile("Features.* right"))).to_contain_text("True \\ predicted")


def test_every_method_runs_from_its_controls(page, server):
    visit(page, f"{server}/playground?sample=lecture")
    for title in ("Iterative classification", "ICA", "Mean field", "Loopy belief propagation"):
        with new_run(page):
            choose(page, "Method", title)
        expect(page.locator(".title")).to_contain_text(title)
    with new_run(page):
        page.get_by_role("slider", name="Agreement").fill("0.7")
    with new_run(page):
        page.get_by_role("checkbox", name="Edge potential").check()
    with new_run(page):
        page.get_by_label("green – red").fill("0.8")
        press(page, "Enter")
    expect(page.get_by_label("red – green")).to_have_value("0.8")
    page.get_by_text("More settings").click()
    with new_run(page):
        choose(page, "Priors", "9")
    with new_run(page):
        choose(page, "own potential", "7 – 9")
    page.wait_for_url(re.compile("edge_potentials"))
    assert "agreement" not in page.url
    expect(page.locator(".problem")).to_have_count(0)


def test_visitors_do_not_see_each_others_graphs(open_page, server):
    one = visit(open_page(), f"{server}/playground")
    with new_run(one):
        upload(one, {"secret.csv": b"alice,bob\nbob,carol\ncarol,alice\n"})
    other = visit(open_page(), f"{server}/playground")
    assert len(ids(other)) == 34
    assert other.request.get(f"{server}/beliefscope/desk/guess/chunk/guess/graph").status == 404


def test_the_split_survives_a_reload_and_keys_work_after_a_control(page, server):
    visit(page, f"{server}/playground")
    with new_run(page):
        page.get_by_label("Split seed").fill("3")
        press(page, "Enter")
    with new_run(page):
        choose(page, "Schedule", "simultaneous")
    press(page, "ArrowRight")
    page.wait_for_url(re.compile("step=1"))
    known = in_player(page, "[...player.recording.graph.known]")
    visit(page, page.url)
    expect(page.locator(".problem")).to_have_count(0)
    assert in_player(page, "[...player.recording.graph.known]") == known


def test_a_change_made_while_the_last_is_on_its_way_is_shown(page, server):
    visit(page, f"{server}/playground")
    held = []
    page.route("**/message", lambda route: held.append(route), times=1)
    with page.expect_request("**/message"):
        choose(page, "Method", "Loopy belief propagation")
    choose(page, "Schedule", "random")
    held[0].continue_()
    page.wait_for_url(re.compile("method=loopy-bp&schedule=random"))


def test_a_method_that_cannot_run_shows_its_reason_and_no_result(page, server):
    visit(page, f"{server}/playground?sample=lecture&method=loopy-bp&agreement=1")
    expect(page.locator(".panel")).to_contain_text("cannot run")
    expect(page.locator(".ending, .formula, .code li")).to_have_count(0)
