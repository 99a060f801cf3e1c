"""The reader's questions, as buttons over the table."""

from playwright.sync_api import expect

from driving import in_player, new_run, upload, visit

TIES = "ego,alter,chat,work\na,b,1,0\na,c,0,0\na,d,0,0\nb,c,1,1\nb,d,0,0\nc,d,0,1\n"


def test_the_graph_stays_until_each_question_is_answered(page, server):
    visit(page, f"{server}/playground")
    before = in_player(page, "player.recording.graph.ids")
    upload(page, {"ties.csv": TIES.encode(), "nodes.csv": b"id,label\na,0\nb,-1\nc,-1\nd,1\n"})
    expect(page.get_by_role("table", name="The first rows")).to_contain_text("alter")
    page.get_by_role("button", name="Ties in any of them").click()
    expect(page.get_by_text("could mark the nodes without a class")).to_be_visible()
    assert in_player(page, "player.recording.graph.ids") == before
    with new_run(page):
        page.get_by_role("button", name="No class", exact=True).click()
    expect(page.get_by_text("Read 4 nodes and 3 edges")).to_be_visible()
    assert in_player(page, "player.recording.scene.classes") == ["0", "1"]
