"""The command line, called as `main` is."""

import csv
import io
import json
import re
import sys

import pytest

import beliefscope as bs
from beliefscope import workspace
from beliefscope.core.explanation import fixed, percent
from beliefscope_ui.hosts import cli
from beliefscope_ui.hosts.app import server
from support import GRAPH_FILES, needs_graph_files


@pytest.fixture
def call(capsysbinary, monkeypatch):
    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["beliefscope", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        out, err = capsysbinary.readouterr()
        return ending.value.code, out.decode("utf-8-sig"), err.decode()

    return call


@pytest.fixture
def ring(tmp_path):
    """Twenty nodes, each with a class."""
    (tmp_path / "edges.csv").write_text("source,target\n" + "".join(f"{n},{(n + 1) % 20}\n" for n in range(20)))
    (tmp_path / "nodes.csv").write_text("id,side\n" + "".join(f"{n},{'ab'[n // 10]}\n" for n in range(20)))
    return tmp_path / "nodes.csv", tmp_path / "edges.csv"


def test_run_prints_the_lecture_as_json(call):
    status, out, err = call("run", "lecture", "--format", "json", "--history")
    result = json.loads(out)
    assert (status, result["status"], result["accuracy"]) == (0, "converged", None)
    assert list(result) == [
        "method",
        "status",
        "iterations",
        "classes",
        "beliefs",
        "predictions",
        "accuracy",
        "history",
    ]
    assert len(result["history"]) == result["iterations"] + 1
    assert result["history"][1]["4"] == pytest.approx([5 / 12, 7 / 12])
    assert result["beliefs"]["4"][0] == pytest.approx(57 / 112, abs=1e-6)
    assert "converged" in err


def test_table_and_csv_agree(call):
    table = call("run", "lecture")[1].splitlines()
    assert table[4].split() == ["4", "green", "0.5089", "0.4911"]
    rows = list(csv.DictReader(io.StringIO(call("run", "lecture", "--format", "csv")[1])))
    assert (rows[3]["prediction"], round(float(rows[3]["belief:green"]), 4)) == ("green", 0.5089)
    assert call("run", "lecture", "--history")[1].splitlines()[13].split() == [
        "1",
        "4",
        "red",
        "0.4167",
        "0.5833",
    ]


def test_a_sample_brings_its_method_and_flags_beat_it(call):
    assert json.loads(call("run", "web-pages", "--format", "json")[1])["accuracy"] == 1
    result = json.loads(call("run", "lecture", "--method", "loopy-bp", "--agreement", "0.8", "--format", "json")[1])
    assert result["beliefs"]["4"][0] == pytest.approx(0.5345, abs=5e-5)


def test_a_fully_classed_file_keeps_a_fifth_known_and_says_so(call, ring):
    _, out, err = call("run", *ring)
    assert out.count("(known)") == 4
    assert "20%" in err
    assert call("run", *ring, "--known", "0.5", "--seed", "3")[1].count("(known)") == 10
    assert call("run", *ring, "--seed", "3")[1] != out


def test_training_takes_files(call, ring):
    err = call("run", *ring, "--method", "iterative", "--training", ",".join(map(str, ring)))[2]
    assert "Trained on the 20 known nodes of a separate graph" in err


def test_a_workspace_is_a_source(call, tmp_path):
    file = tmp_path / "saved.json"
    file.write_bytes(workspace.dumps(workspace.Workspace(bs.sample("lecture"), "mean-field", {"agreement": 0.8})))
    assert json.loads(call("run", file, "--format", "json")[1])["beliefs"]["3"][0] == pytest.approx(0.0643, abs=5e-5)


def test_inspect(call, ring):
    report = json.loads(call("inspect", *ring, "--format", "json")[1])
    notes = report.pop("notes")
    assert report == {
        "nodes": 20,
        "edges": 20,
        "directed": False,
        "label": "side",
        "classes": {"a": 10, "b": 10},
        "features": 0,
    }
    assert all(note in call("inspect", *ring)[1] for note in notes)
    assert json.loads(call("inspect", *ring, "--directed", "--format", "json")[1])["directed"]


@needs_graph_files
def test_inspect_takes_a_label(call):
    report = json.loads(
        call("inspect", GRAPH_FILES / "small/default.graphml", "--label", "team", "--format", "json")[1]
    )
    assert report["classes"] == {"foxes": 1, "owls": 1}


def test_compare_adds_the_features_baseline(call):
    arguments = ("compare", "web-large", "--method", "relational", "--method", "loopy-bp", "--damping", "0.1")
    rows = json.loads(call(*arguments, "--format", "json")[1])
    assert [row["method"] for row in rows] == ["relational", "loopy-bp", "features"]
    assert rows[0]["accuracy"] == bs.run(bs.sample("web-large"), "relational").accuracy
    assert rows[1]["gain"] == rows[1]["accuracy"] - rows[2]["accuracy"]
    assert f"{rows[1]['accuracy']:.1%}" in call(*arguments)[1]


def test_names_reach_the_terminal_as_text(call, tmp_path):
    file = tmp_path / "graph.json"
    nodes = [{"id": "[bold]x[/]", "class": "a"}, {"id": "\x1b[2Jy"}]
    file.write_text(json.dumps({"nodes": nodes, "links": [{"source": "[bold]x[/]", "target": "\x1b[2Jy"}]}))
    out = call("run", file)[1]
    assert "[bold]x[/]" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run nowhere.csv", "no file"),
        ("run lectrue", "lecture"),
        ("run lecture karate", "takes no other source"),
        ("run lecture --method magic", "relational"),
        ("run lecture --agreement 0.8", "no option agreement"),
        ("run lecture --schedule sideways", "in-order"),
        ("run lecture --schedule 3,4", "missing"),
        ("run lecture --known 2", "from 0 to 1"),
        ("run lecture --seed -1", "seed"),
        ("run lecture --max-iterations many", "whole number"),
        ("run lecture --label colour", "no column"),
        ("run lecture --method loopy-bp --potential [[1,0],[0,1]]", "impossible"),
        ("compare lecture --method relational --damping 0.5", "no option damping"),
        ("export lecture --output no/such/folder/x.html", "cannot be written"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(call, arguments, cause):
    status, out, err = call(*arguments.split())
    assert (status, out) == (2, "")
    assert err.splitlines()[-1].startswith("Error: ")
    assert cause in err.splitlines()[-1]


def long_path(folder, size, known):
    """A path's files, with the classes `known`, and one more node on its own."""
    (folder / "edges.csv").write_text("source,target\n" + "".join(f"{n},{n + 1}\n" for n in range(size - 1)))
    (folder / "nodes.csv").write_text("id,class\n" + "".join(f"{n},{known.get(n, '')}\n" for n in range(size + 1)))
    return folder / "nodes.csv", folder / "edges.csv"


def test_a_history_has_every_node_in_every_iteration(call, tmp_path):
    files = long_path(tmp_path, 60, {0: "a", 2: "a", 59: "b"})
    trace = bs.run(bs.read(*files))
    frames = [trace.beliefs(number).tolist() for number in range(trace.iterations + 1)]
    history = json.loads(call("run", *files, "--history", "--format", "json")[1])["history"]
    assert history == [dict(zip(trace.graph.nodes, frame, strict=True)) for frame in frames]
    lines = call("run", *files, "--history")[1].splitlines()
    assert len(set(map(len, lines))) == 1
    assert [line.replace("(known)", "").split() for line in lines[1:]] == [
        [str(number), node, "ab–"[label], *(fixed(p, 4) for p in belief)]
        for number, frame in enumerate(frames)
        for node, label, belief in zip(trace.graph.nodes, trace.predicted(number), frame, strict=True)
    ]


def test_a_run_says_why_regions_have_no_prediction(call, tmp_path):
    err = call("run", *long_path(tmp_path, 200, {0: "a", 199: "b"}), "--method", "loopy-bp", "--agreement", 0.8)[2]
    assert "No prediction for 1 node with no path to a known node" in err
    assert re.search(r"for 1\d\d nodes with no decided neighbour\. The evidence there", err)
    assert "decided neighbour" not in call("run", "lecture", "--method", "ica", "--agreement", 0.8)[2]


def test_compare_explains_the_solved_frame_in_its_count(call, tmp_path):
    files = long_path(tmp_path, 100, {0: "a", 99: "b"})
    _, out, err = call("compare", *files, "--method", "relational", "--format", "json")
    assert json.loads(out)[0]["iterations"] == 501
    assert "after 500 iterations" in err
    assert "counts as one more iteration, making 501" in err


@pytest.mark.parametrize(
    ("share", "decimals", "text"),
    [(79857 / 79884, 1, "99.97%"), (0.996, 0, "99.6%"), (1 / 2e6, 1, "0.0001%"), (1, 1, "100.0%"), (0, 0, "0%")],
)
def test_only_all_or_none_prints_as_all_or_none(share, decimals, text):
    assert percent(share, decimals) == text


def test_every_half_rounds_up_and_every_near_half_to_the_nearer_side():
    for units in range(0, 10_000, 7):
        rounded = [fixed((units + part) / 1e4, 4) for part in (0.4998, 0.49999, 0.5, 0.5002)]
        assert [round(float(text) * 1e4) - units for text in rounded] == [0, 0, 1, 1]


def test_the_lecture_is_exported_whole_in_under_a_megabyte(call, tmp_path):
    assert call("export", "lecture", "--output", tmp_path / "x.html")[2].endswith(" MB).\n")
    assert (tmp_path / "x.html").stat().st_size < 1e6


def test_export_never_overwrites_its_source(call, ring):
    before = ring[0].read_bytes()
    assert call("export", *ring, "--output", ring[0])[0] == 2
    assert ring[0].read_bytes() == before


def test_only_host_opens_the_server_to_others():
    alone, shared = server.configuration(None, None, True), server.configuration(9000, "0.0.0.0", False)
    assert (alone["server.address"], alone["server.allowedHosts"]) == (
        "127.0.0.1",
        ["localhost", "127.0.0.1"],
    )
    assert (shared["server.address"], shared["server.port"]) == ("0.0.0.0", 9000)
    assert alone["browser.gatherUsageStats"] is shared["browser.gatherUsageStats"] is False


def test_the_table_rounds_half_up(call, tmp_path):
    (tmp_path / "g.csv").write_text("source,target,weight\na,b,1\nb,c,31\n\nid,class\na,x\nc,y\n")
    assert call("run", tmp_path / "g.csv")[1].splitlines()[2].split() == ["b", "y", "0.0313", "0.9688"]


def test_wide_letters_keep_the_columns_straight(call, tmp_path):
    (tmp_path / "g.csv").write_text("source,target\n北京,b\n\nid,class\n北京,东\n", encoding="utf-8")
    assert call("run", tmp_path / "g.csv")[1].splitlines() == [
        "node  prediction   P(东)",
        "b     东          1.0000",
        "北京  东 (known)  1.0000",
    ]


def test_inspect_names_the_guessed_columns(call, tmp_path):
    (tmp_path / "g").write_text("to,from,calls\na,b,3\n\nnode,team\na,x\nb,x\n")
    rows = [line.split() for line in call("inspect", tmp_path / "g")[1].splitlines()]
    guesses = {row[0]: row[2] for row in rows if row[1:2] == ["column"]}
    assert guesses == {"source": "from", "target": "to", "weight": "calls", "id": "node", "class": "team"}


def test_the_training_graph_has_the_chosen_label_too(call, tmp_path):
    file = tmp_path / "g"
    file.write_text("source,target\na,b\nb,c\nc,d\n\nid,class,sick\na,0,1\nb,0,0\nc,1,0\nd,1,1\n")
    err = call("run", file, "--label", "sick", "--method", "iterative", "--training", file)[2]
    assert "training: Took 2 classes from the column 'sick'." in err


def test_a_workspace_says_that_it_takes_no_reading_flags(call, tmp_path):
    file = tmp_path / "saved.json"
    file.write_bytes(workspace.dumps(workspace.Workspace(bs.sample("lecture"), "relational", {})))
    assert "Not used: --directed." in call("inspect", file, "--directed")[2]


def test_a_question_names_the_flags_that_answer_it(call, tmp_path):
    (tmp_path / "t.csv").write_text("a,b,c\nb,c,d\n")
    status, _, err = call("inspect", tmp_path / "t.csv")
    assert (status, "(--shape neighbours)" in err, "(--shape edges)" in err) == (2, True, True)
    assert re.search(r"edges +4\nshape +neighbours", call("inspect", tmp_path / "t.csv", "--shape", "neighbours")[1])


RULE = """import beliefscope as bs

def rule(node):
    print("thinking")
    return bs.total(u.weight * u.belief for u in node.neighbours)
"""


def test_a_rule_in_a_file_runs_is_compared_and_is_exported(call, tmp_path):
    rule, page = tmp_path / "mine.py", tmp_path / "mine.html"
    rule.write_text(RULE, encoding="utf-8-sig", newline="\r\n")
    status, out, _ = call("run", "lecture", "--method", rule, "--format", "json", "--schedule", "random")
    assert (status, json.loads(out)["beliefs"]["4"][0]) == (0, pytest.approx(57 / 112, abs=1e-5))
    _, out, _ = call("compare", "lecture", "--method", "relational", "--method", rule, "--format", "json")
    assert [(row["method"], row["differs"]) for row in json.loads(out)] == [("relational", 0), ("mine.py", 0)]
    assert call("export", "lecture", "--method", rule, "--method", "loopy-bp", "--output", page)[0] == 0
    assert page.stat().st_size > 10_000


@pytest.mark.parametrize(
    ("text", "words"), [(None, "cannot be read"), (RULE.replace("u.belief", "u.beleif"), "line 5: return bs.total")]
)
def test_a_rule_that_cannot_run_gets_one_message(call, tmp_path, text, words):
    if text:
        (tmp_path / "rule.py").write_text(text, encoding="utf-8")
    status, out, err = call("run", "lecture", "--method", tmp_path / "rule.py")
    assert (status, out) == (2, "")
    assert words in " ".join(err.split())
    assert "Traceback" not in err
