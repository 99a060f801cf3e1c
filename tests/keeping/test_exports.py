import csv
import io
import json
import math
import re
import zipfile
from decimal import Decimal, localcontext
from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import beliefscope as bs
from beliefscope import exports
from beliefscope.core.explanation import fixed, number
from beliefscope.exports import columns, latex
from keeping.awkward import NAMES, awkward_graph, contents


def rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.fixture(scope="module")
def lecture():
    return bs.run(bs.sample("lecture"))


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize(("export", "file"), [(exports.tables_zip, "g.zip"), (exports.graphml, "g.graphml")])
def test_export_then_import_gives_the_same_graph(tmp_path, export, file, seed):
    graph = awkward_graph(seed)
    (tmp_path / file).write_bytes(export(bs.run(graph) if seed % 2 else graph))
    assert contents(bs.read(tmp_path / file)) == contents(graph)


@pytest.mark.parametrize(
    "changes",
    [
        {"classes": ("a", "null")},
        {"classes": ("1", "NA")},
        {"classes": ("1.0", "2.0")},
        {"ids": (*"abcdefgh", "id")},
    ],
)
def test_names_that_look_like_gaps_numbers_or_headers_come_back(tmp_path, lecture, changes):
    graph = lecture.graph.replace(**changes)
    (tmp_path / "g.zip").write_bytes(exports.tables_zip(graph))
    assert contents(bs.read(tmp_path / "g.zip")) == contents(graph)


@pytest.mark.parametrize("seed", range(20))
def test_networkx_and_back_gives_the_same_graph(seed):
    graph = awkward_graph(seed)
    assert contents(bs.from_networkx(bs.to_networkx(bs.run(graph) if seed % 2 else graph))) == contents(graph)


@pytest.mark.parametrize("seed", range(8))
def test_networkx_reads_the_graphml_as_it_was_meant(seed):
    trace = bs.run(awkward_graph(seed))
    read, meant = nx.read_graphml(io.BytesIO(exports.graphml(trace))), bs.to_networkx(trace)
    assert read.is_directed() == trace.graph.directed
    assert list(read) == list(trace.graph.nodes)
    assert np.array_equal(nx.to_numpy_array(read), trace.graph.adjacency.toarray())
    for node, data in read.nodes(data=True):
        assert data.pop("label", None) == data.get("name")
        assert data == meant.nodes[node]


def test_graphml_refuses_what_xml_cannot_hold(lecture):
    with pytest.raises(bs.InputError, match="control character"):
        exports.graphml(lecture.graph.replace(classes=("a\x01", "b")))


def test_predictions_keep_every_digit(lecture):
    table = rows(exports.predictions_csv(lecture))
    assert table[0] == ["id", "class", "known", "prediction", "belief:green", "belief:red"]
    assert table[1] == ["1", "red", "true", "red", "0", "1"]
    assert table[4][:4] == ["4", "", "false", "green"]
    assert [[float(cell) for cell in row[4:]] for row in table[1:]] == lecture.beliefs().tolist()


def test_a_tie_has_an_empty_prediction():
    assert rows(exports.predictions_csv(bs.run(bs.sample("three-classes"))))[13][:4] == [
        "13",
        "",
        "false",
        "",
    ]


def test_the_history_has_every_iteration_even_those_not_kept(lecture):
    table = rows(exports.history_csv(bs.run(lecture.graph, memory=0)))
    assert table[0] == ["iteration", "id", "belief:green", "belief:red"]
    assert len(table) == 1 + 9 * (lecture.iterations + 1)
    assert table[13][:2] == ["1", "4"]
    assert float(table[13][2]) == pytest.approx(5 / 12, abs=1e-15)


@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_no_cell_or_header_is_a_formula(dtype):
    risky = ["=1+1", "+x", "-1", "@a", "\tx", "\rx", "'=x", "''"]
    safe = ["'tis", "'", "a=b", "a\n=b", "007"]
    table = pd.DataFrame({"=h": pd.Series([*risky, *safe, None], dtype=dtype), "n": -1.5})
    written = rows(exports.csv_bytes(table))
    assert [row[0] for row in written] == ["'=h", *(f"'{text}" for text in risky), *safe, ""]
    assert {row[1] for row in written[1:]} == {"-1.5"}


def test_any_table_can_be_written():
    table = pd.DataFrame([[1, "=x", None, -1], [None, 2.5, None, None]], columns=[0, "a", "a", "n"], dtype=object)
    assert rows(exports.csv_bytes(table)) == [
        ["0", "a", "a", "n"],
        ["1", "'=x", "", "-1"],
        ["", "2.5", "", ""],
    ]
    assert rows(exports.csv_bytes(table[:0])) == [["0", "a", "a", "n"]]


def test_only_accents_bring_a_byte_order_mark():
    assert exports.csv_bytes(pd.DataFrame({"a": ["e"]})) == b'"a"\n"e"\n'
    assert exports.csv_bytes(pd.DataFrame({"a": ["é"]})) == '"a"\n"é"\n'.encode("utf-8-sig")


def test_the_zip_holds_two_tables(lecture):
    with zipfile.ZipFile(io.BytesIO(exports.tables_zip(lecture.graph))) as archive:
        assert rows(archive.read("nodes.csv"))[:2] == [
            ["id", "class", "known", "x", "y"],
            ["1", "red", "true", "450", "193.8"],
        ]
        assert rows(archive.read("edges.csv"))[:2] == [["source", "target", "Type"], ["1", "2", "Undirected"]]


@pytest.mark.parametrize(
    ("module", "limit", "export"),
    [
        (bs.core.trace, "MOST_HISTORY_BELIEFS", exports.history_csv),
        (latex, "MOST_NUMBERS", exports.latex_table),
        (columns, "MOST_FEATURE_CELLS", exports.tables_zip),
    ],
)
def test_too_large_an_export_is_refused(monkeypatch, module, limit, export):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(bs.InputError, match="limit"):
        export(bs.run(bs.sample("template")))


def test_pyvis_writes_one_offline_page_with_names_as_data(tmp_path, monkeypatch):
    graph = bs.from_arrays(np.eye(len(NAMES), k=1), [0, 1] + [-1] * (len(NAMES) - 2), classes=["red", "green"])
    network = bs.to_pyvis(bs.run(graph.replace(ids=NAMES, title="<b>x</b>")))
    assert network.get_node("007") is not network.get_node("7")
    assert network.get_node("href")["color"]["background"] == "#009E73"
    folder = tmp_path / "page"
    folder.mkdir()
    monkeypatch.chdir(folder)
    network.save_graph("graph.html")
    page = (folder / "graph.html").read_text(encoding="utf-8")
    assert [path.name for path in folder.iterdir()] == ["graph.html"]
    assert not re.search(r"<(script|link)[^>]*(src|href)=\"http", page)
    assert "<b>x</b>" not in page
    assert page.count("</script>") == 2
    drawn = json.loads(re.search(r"var nodes = new vis.DataSet\((.*)\);", page)[1])
    assert [node["label"] for node in drawn] == list(NAMES)
    assert len(network.edges) == len(NAMES) - 1


def test_pyvis_draws_the_same_picture_at_any_scale(lecture):
    small = lecture.graph.replace(positions=lecture.graph.positions / 1000)
    one, other = ([[node["x"], node["y"]] for node in bs.to_pyvis(g).nodes] for g in (lecture.graph, small))
    assert np.allclose(one, other)
    assert np.ptp(one, axis=0).max() > 300


def test_printed_digits_are_those_of_exact_arithmetic():
    for bottom in (*range(1, 41), 80, 160, 200, 400, 2000, 20000):
        for top in range(-1, min(bottom, 250) + 1):
            share = sum([1 / bottom] * top) if top >= 0 else -1 / bottom  # with the error that sums gather
            for decimals in range(7):
                units = math.floor(abs(Fraction(top, bottom)) * 10**decimals + Fraction(1, 2))
                assert fixed(share, decimals) == f"{Decimal(units if top >= 0 else -units).scaleb(-decimals):f}"


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.03125, "0.0313"), (-0.03125, "-0.0313"), (3.0, "3"), (1.125e-5, "1.13e-05"), (math.inf, "inf")],
)
def test_numbers_in_explanations(value, text):
    with localcontext(prec=2):
        assert number(value) == text


def test_a_belief_has_the_same_digits_in_every_export():
    trace = bs.run(bs.from_arrays([[0, 15, 0], [15, 0, 1], [0, 1, 0]], [0, -1, 1]))
    assert trace.beliefs()[1, 1] == 0.0625
    assert "P(1) = 0.063" in bs.to_pyvis(trace).get_node("1")["title"]
    assert "0.500 & 0.063" in exports.latex_table(trace, 3)
