"""`beliefscope why`."""

import json

import pytest
from typer.testing import CliRunner

import beliefscope as bs
from beliefscope_ui.hosts.cli.program import app


def ask(*arguments):
    return CliRunner().invoke(app, ["why", *map(str, arguments)], catch_exceptions=False).stdout


def test_a_nodes_shares_are_printed_as_a_table_or_whole():
    lines = ask("lecture", "--node", 4, "--top", 3).splitlines()
    assert lines[0].startswith("Node 4 is classed as green")
    assert [line.split() for line in lines[2:4]] == [["node", "class", "share"], ["6", "green", "0.4018"]]
    assert lines[6] == "and 1 more"
    answer = json.loads(ask("lecture", "--node", 4, "--top", 3, "--format", "json"))
    assert {row["node"]: 112 * row["share"] for row in answer["rows"]} == pytest.approx(
        {"6": 45, "1": 44, "7": 12, "2": 11}
    )


def test_the_other_questions():
    assert "4     0.4911         0.3482" in ask("lecture", "--next")
    settled = ask("lecture", "--settle", "--schedule", "simultaneous")
    assert "by 0.44 simultaneously and by 0.19 in order" in settled
    assert "from 2.2500 to 0.8482" in settled
    assert "influence" in ask("lecture", "--node", 4, "--method", "loopy-bp", "--agreement", 0.8)
    assert "nothing to settle" in ask("lecture", "--settle", "--method", "exact")


def test_two_graphs_are_compared(tmp_path):
    (tmp_path / "nodes.csv").write_text("id,class\nAnn,fraud\nMax,\nBo,honest\nCy,honest\n")
    (tmp_path / "before.csv").write_text("source,target,weight\nAnn,Max,3\nMax,Bo,1\nMax,Cy,1\n")
    (tmp_path / "after.csv").write_text("source,target,weight\nAnn,Max,1\nMax,Bo,1\nMax,Cy,1\n")
    nodes = tmp_path / "nodes.csv"
    printed = ask(nodes, tmp_path / "before.csv", "--what-if", nodes, "--what-if", tmp_path / "after.csv")
    assert printed.splitlines()[0] == "Max goes from 0.60 to 0.33 in P(fraud); one node flips."
    assert printed.splitlines()[-1] == "Since the baseline: one edge reweighted."


@pytest.mark.parametrize(
    ("flags", "message"),
    [([], "Ask one question"), (["--next", "--settle"], "Ask one question"), (["--node", "Zed"], "no node 'Zed'")],
)
def test_a_bad_question_is_refused(flags, message):
    with pytest.raises(bs.InputError, match=message):
        ask("lecture", *flags)
