"""Formats made for graphs, checked against networkx's and scipy's writers and against small typed files."""

# ruff: noqa: E501 (one file a line)

import bz2
import copy
import gzip
import io
import json
import tarfile
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse

import beliefscope as bs
from reading_support import classes, edges, matlab, npz, reading, workbook, zipped

NAMES = ["<b>x</b>", "R&D", "$x$", "*x*", "=1+1", "Zoë", "李", "007", "7", "Lee, Ann"]
CSV = {"edges.csv": "source,target\na,b\nb,c\n", "nodes.csv": "id,class\na,x\nb,x\nc,y\n"}


def random_networkx(seed, directed):
    rng = np.random.default_rng(seed)
    graph = nx.relabel_nodes(nx.gnm_random_graph(10, 14, seed, directed), dict(enumerate(NAMES)))
    for place, node in enumerate(graph):
        graph.nodes[node].update(club=f"c{place % 3}")
    for edge in graph.edges:
        graph.edges[edge]["weight"] = float(rng.uniform(0.1, 9))
    return graph


def written(write):
    def to_bytes(graph):
        data = io.BytesIO()
        write(graph, data)
        return data.getvalue()

    return to_bytes


WRITERS = {
    "graphml": written(nx.write_graphml_xml),
    "gexf": written(nx.write_gexf),
    "gml": written(nx.write_gml),
    "pajek": written(nx.write_pajek),
    "node-link": lambda graph: json.dumps(nx.node_link_data(graph, edges="links")),
    "adjacency": lambda graph: json.dumps(nx.adjacency_data(graph)),
    "cytoscape": lambda graph: json.dumps(nx.cytoscape_data(graph)),
}


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("kind", [*WRITERS, "memory"])
def test_what_networkx_writes(kind, directed):
    original = random_networkx(len(kind), directed)
    graph = bs.from_networkx(original) if kind == "memory" else reading(WRITERS[kind](original)).graph
    names = [graph.name(row) for row in range(len(graph))]
    assert sorted(names) == sorted(NAMES)
    assert graph.directed == directed
    assert np.array_equal(graph.adjacency.toarray(), nx.to_numpy_array(original, names))
    assert [graph.classes[column] for column in graph.truth] == [original.nodes[n]["club"] for n in names]
    assert graph.features is None


def test_from_networkx_leaves_its_graph_alone():
    original = nx.MultiGraph([(1, 10), (1, 10), (2, 2)])
    original.add_node(1, pos=(0.5, 2), label="p", vector=np.array([1.0, 0.0]))
    original.add_node(2, pos=(1, 3), label=float("nan"))
    original.add_node(10, pos=(2, 4), label="q")
    before = copy.deepcopy(original)
    graph = bs.from_networkx(original)
    assert (classes(graph), edges(graph)) == ("1=p 2 10=q", "1-10")
    assert graph.positions.tolist() == [[0.5, 2], [1, 3], [2, 4]]
    assert graph.features.toarray().tolist() == [[1, 0], [0, 0], [0, 0]]
    assert repr(original.nodes(data=True)) == repr(before.nodes(data=True))
    with pytest.raises(bs.InputError, match="1 and '1' would be one"):
        bs.from_networkx(nx.Graph([(1, "1")]))


GRAPHML = '<graphml><graph edgedefault="{}"><node id="a"/><node id="b"/>{}</graph></graphml>'


@pytest.mark.parametrize(
    ("files", "nodes", "links"),
    [
        (GRAPHML.format("undirected", '<edge source="a" target="b"/><edge source="b" target="c" directed="true"/>'), "a b c", "a>b b>a b>c"),
        ('\n<?xml version="1.0"?><!DOCTYPE graphml SYSTEM "graphml.dtd">' + GRAPHML.format("directed", ""), "a b", ""),
        ('<?xml version="1.0" encoding="ISO-8859-2"?><gexf><node id="Łuk"/></gexf>'.encode("iso-8859-2"), "Łuk", ""),
        ('<graphml><graph><node id="g"><graph><node id="a"/></graph></node><edge source="a" target="g"/></graph></graphml>', "a g", "a-g"),
        ('Creator "me"\n# a remark\ngraph [ directed 1 node [ id 1 value 1 ] node [ id 2 value 1 ]\n node [ id 3 value 2 ] edge [ source 2 target 1 value 2.5E0 ] ]', "1=1 2=1 3=2", "2>1:2.5"),
        ('{"nodes": [{"id": 1}, {"id": 2}, {"id": 3}], "links": [{"source": 1, "target": 2}]}', "1 2 3", "1-2"),
        ('{"nodes": [{"id": 5}, {"id": 9}], "links": [{"source": 0, "target": 1}]}', "5 9", "5-9"),
        ('{"Nodes": ["a", "b"], "Edges": [["a", "b", 2]]}', "a b", "a-b:2"),
        ('{"nodes": [{"id": "a"}], "edges": [{"from": "a", "to": "b"}]}', "a b", "a-b"),
        ('{"links": [{"source": {"id": "a"}, "target": {"id": "b"}}]}', "a b", "a-b"),
        ('{"graph": {"directed": true, "nodes": {"a": {"metadata": {"class": "x"}}}, "edges": [{"source": "a", "target": "b"}]}}', "a=x b", "a>b"),
        ('{"options": {"type": "directed"}, "nodes": [{"key": "a", "attributes": {"class": 1}}], "edges": [{"source": "a", "target": "b"}]}', "a=1 b", "a>b"),
        ('[{"group": "nodes", "data": {"id": "a"}}, {"group": "edges", "data": {"source": "a", "target": "b"}}]', "a b", "a-b"),
        ('{"a": ["b", "c"], "b": ["a"], "c": ["a"], "d": []}', "a b c d", "a-b a-c"),
        ('{"nodes": [{"id": "a"}, {"id": "b"}]}', "a b", ""),
        ({"n.json": '[{"id": "a", "class": "x"}]', "e.json": '[{"source": "a", "target": "b"}]'}, "a=x b", "a-b"),
        ("*vertices 4\n*arcslist\n1 2 3\n*EDGESLIST\n3 4\n", "1 2 3 4", "1>2 1>3 3>4 4>3"),
        ("*Vertices 3\n*Matrix\n0 2 0\n2 0 1\n0 1 0\n", "1 2 3", "1-2:2 2-3"),
        ("*Vertices 3 1\n*Matrix\n1 1\n", "1 2 3", "1-2 1-3"),
        ('*Vertices 2\n1 "a b" 0.1 0.2 0.5 ic Red\n2 c\n*Edges\n1 2 3 c Blue\n*Network second\n*Vertices 3\n*Edges\n1 3\n', "1 2", "1-2:3"),
        ({"g.net": "*Vertices 2\n*Arcs\n2 1\n", "g.clu": "*Vertices 2\n4\n9999998\n"}, "1=4 2", "2>1"),
        ("*Vertices 3\n*Arcs\n1: 1 2 4\n2: 2 3 1\n", "1 2 3", "1>2:4 2>3"),
        ({"g.net": "*Vertices 2\n*Edges\n1 2\n", "g.clu": "% teams\n4\n5\n"}, "1=4 2=5", "1-2"),
        ('<gexf><node id="a"><viz:color r="1"/></node></gexf>', "a", ""),
        ('// a remark\ndigraph { edge [weight=2]; a:n -> {b "c:d"}; b -> e [dir=back, weight=3]; f }', "a b c:d e f", "a>b:2 a>c:d:2 e>b:3"),
        ('graph { a -- c; subgraph cluster_0 { label="L"; a -- b } subgraph cluster_1 { label=R; c; d } }', "a=L b=L c=R d=R", "a-b a-c"),
        ("graph { node [color=red, shape=box]; a; b; node [color=blue]; c -- d; a -- d }", "a=red b=red c=blue d=blue", "a-d c-d"),
        ({"g.net": "1 2\n2 3\n"}, "1 2 3", "1-2 2-3"),
        ({"g.cites": "a b\n", "g.content": "a 0 1 x\nb\t1\t0\ty\n"}, "a=x b=y", "b>a"),
        ({"g.adjlist": "a b c\nb c\nd\n"}, "a b c d", "a-b a-c b-c"),
        ({"g.sif": "a pp b c\nd\n"}, "a b c d", "a-b a-c"),
        ({"g.gml": 'graph [ node [ id 0 label "Al" ] node [ id 1 label "Bo" ] ]', "c.csv": "name,class\nBo,x\n"}, "0 1=x", ""),
        ({"g.txt.gz": gzip.compress(b"a b\n")}, "a b", "a-b"),
        ({"g.csv.bz2": bz2.compress(b"a,b\n")}, "a b", "a-b"),
        ({"g.csv.bz2": bz2.compress(b"a,b\n", 1)}, "a b", "a-b"),
        ({"g.adjlist": "a,b,c d\nb,c d\ne\n"}, "a b c d e", "a-b a-c d b-c d"),
        ('{"edges": [{"source": "a", "target": "b", "directed": true}, {"source": "b", "target": "c", "directed": false}]}', "a b c", "a>b b>c c>b"),
        ({"g.npz": npz(edges=[[0, 1], [1, 2], [2, 0]], node_labels=[1, -1, 0, 0])}, "0=1 1 2=0 3=0", "0-1 0-2 1-2"),
        ({"g.npz": npz(adj=[[0, 1], [0, 0]], labels=[[0, 1], [0, 0]], class_names=["p", "q"])}, "0=q 1", "0>1"),
        ({"g.xlsx": workbook(S=[["Club"], [], ["From", "To", "Weight"], [1, 2.0, 0.5], ["007", 1, None]])}, "1 2 007", "1-2:0.5 1-007"),
        ({"g.xlsx": workbook(Notes=[["Made in May"]], A=[["id", "class"], [1, "x"]], B=[[1, 2], [2, 3]], C=[])}, "1=x 2 3", "1-2 2-3"),
        ({"g.xlsx": workbook(M=[[None, "a", "b"], ["a", None, 2], ["b", 2, None]])}, "a b", "a-b:2"),
    ],
)  # fmt: skip
def test_reads(files, nodes, links):
    graph = reading(files).graph
    assert (classes(graph), edges(graph)) == (nodes, links)


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ('<gexf xmlns:viz="v"><node id="a" label="Al"><viz:position x="1" y="2"/></node></gexf>', [1, -2]),
        ('graph [ node [ id 1 label "&#65;l" graphics [ x 1 y 2 w 9 ] ] ]', [1, 2]),
        ('*Vertices 1\n1 "Al" ic Red 0.25 0.5 box\n', [0.25, 0.5]),
        ('graph { a [label="Al", pos="1,2!"] }', [1, -2]),
        ('*Vertices 1\n1 "Al" 0.25 0.5\n', [0.25, 0.5]),
        (
            '{"elements": {"nodes": [{"data": {"id": "a", "name": "Al"}, "position": {"x": 1, "y": 2}}]}}',
            [1, 2],
        ),
        (
            '<graphml xmlns:y="y"><node id="a"><data key="d"><y:ShapeNode><y:Geometry x="0" y="1" width="2" '
            'height="2"/><y:NodeLabel>Al</y:NodeLabel></y:ShapeNode></data></node></graphml>',
            [1, 2],
        ),
    ],
)
def test_names_and_positions(text, position):
    graph = reading(text).graph
    assert (graph.names, graph.positions.tolist(), graph.features) == (("Al",), [position], None)


def test_another_column_can_supply_the_ids():
    text = 'graph [ node [ id 0 label "b" ] node [ id 1 label "a" ] directed 1 edge [ source 0 target 1 ] ]'
    assert edges(reading(text, id="label").graph) == "b>a"


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "bsr", "dia"])
def test_what_scipy_saves(form):
    matrix = scipy.sparse.random_array((12, 12), density=0.2, rng=0).toarray() * (1 - np.eye(12))
    data = io.BytesIO()
    scipy.sparse.save_npz(data, scipy.sparse.coo_array(matrix).asformat(form))
    assert np.array_equal(reading(data.getvalue()).graph.adjacency.toarray(), matrix)


def test_pickled_arrays_are_never_loaded(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "ran").mkdir, ()

    result = reading({"g.npz": npz(adj=[[0, 1], [1, 0]], labels=np.array([Trap(), Trap()]))})
    assert not (tmp_path / "ran").exists()
    assert "Left out the pickled 'labels' of g.npz: unpickling could run code." in result.notes


def test_archives_pass_over_what_only_accompanies_the_data():
    extras = {
        "__MACOSX/._edges.csv": b"\0\5\26\7",
        ".DS_Store": b"\0\0",
        "README.txt": "a b\n",
        "about.txt": "The file holds the network of games between the teams in that year.\n",
        "picture.png": b"\x89PNG",
        "meta.json": '{"year": 2020}',
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in CSV.items():
            entry = tarfile.TarInfo(f"./data/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    for data in zipped(CSV | extras), zipped({"inner.zip": zipped(CSV)}), packed.getvalue():
        graph = reading({"g.zip": data}).graph
        assert (classes(graph), edges(graph)) == ("a=x b=x c=y", "a-b b-c")


def test_one_of_several_graphs_in_an_archive_can_be_chosen():
    data = zipped({"p.cites": "a b\n", "p.content": "a x\nb y\n", "q.cites": "c d\n", "q.content": "c x\nd y\n"})
    with pytest.raises(bs.InputError, match="more than one set of edges"):
        reading(data)
    assert classes(reading(data, edge_table="q.cites").graph) == "c=x d=y"


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("g.graphml", "<graphml>\n<graph>\n<node id='a'>", "g.graphml, line 3: .* ends too soon"),
        ("g.graphml", "<graphml>\n<edge source='a'/></graphml>", "line 2: the edge has no target"),
        ("g.graphml", "<graphml><hyperedge/></graphml>", "hyperedges"),
        ("g.gexf", '<!DOCTYPE g [<!ENTITY a "x">]><gexf><node id="&a;"/></gexf>', "entities"),
        ("g.gexf", '<!DOCTYPE g SYSTEM "g.dtd"><gexf><node id="x&a;"/></gexf>', "Entity 'a' not defined"),
        ("g.xml", "<?xml version='1.0'?><svg/>", "neither GraphML nor GEXF"),
        ("g.gml", "graph [\nnode [ id 1 ]\nnode [ id 2", r"line 3: 'node \[' is never closed"),
        ("g.gml", "graph [\nedge [ source 1 ] ]", "line 2: the edge needs exactly one target"),
        ("g.gml", "graph [\nnode [ id ] ]", "line 2: 'id' has no value"),
        ("g.gml", "graph [ node [ id 1 ]\nedge [ source 1 target 2 weight -1 ] ]", "line 2: the weight '-1'"),
        ("g.json", '{"nodes": [\n{"id": 1},', "line 2: the JSON is broken"),
        ("g.json", '{"year": 1}', "no 'nodes'"),
        ("g.json", '{"nodes": [{"id": "a"}], "links": [{"source": 0, "target": 4}]}', "edge 1: .* 0 and 4"),
        ("g.json", '{"links": [{"source": 0, "target": 1, "weight": NaN}]}', "edge 1: the weight 'nan'"),
        ("g.net", "*Vertices 2\n*Edges\n1 3\n", "line 3: '3' is not one of the 2 vertices"),
        ("g.net", "*Vertices 2\n*Matrix\n0 1 1\n", "line 2: the matrix has 3 numbers"),
        ("g.net", '*Vertices 9\n1 "a"\n', "cut off"),
        ("g.content", "a 0 1 x\nb 0 y\n", "line 2: there is 1 feature here, but 2"),
        ("g.npz", npz(adj=np.ones((2, 3))), "must be square"),
        ("g.npz", npz(adj=np.ones((2, 2)), labels=[1]), "1 labels for 2 nodes"),
        ("g.npz", npz(data=[1], indices=[7], indptr=[0, 1, 1], shape=[2, 2]), "damaged"),
        ("g.zip", zipped(CSV)[:-30], "damaged or cut short"),
        ("g.zip", zipped({"README": "x", "a.png": b"\x89PNG"}), "holds no graph"),
        ("g.zip", zipped(CSV | {"nodes.csv": "id,class\na,x\na,y\n"}), "nodes.csv, row 3"),
        ("g.xlsx", workbook(S=[["source", "target"], ["a", "b"], ["c"]]), "g.xlsx/S, row 3: the edge has no target"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)  # fmt: skip
def test_refuses(name, data, message):
    with pytest.raises(bs.InputError, match=message):
        reading({name: data})


def test_read_takes_paths(tmp_path):
    for name, text in CSV.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert classes(bs.read(tmp_path / "nodes.csv", str(tmp_path / "edges.csv"))) == "a=x b=x c=y"
    with pytest.raises(bs.InputError, match="is a folder"):
        bs.read(tmp_path)
    with pytest.raises(bs.InputError, match="There is no file"):
        bs.read(tmp_path / "absent.csv")


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("symmetry", ["general", "symmetric", "skew-symmetric"])
def test_matrix_market_as_scipy_writes_it(sparse, symmetry):
    arcs = np.array([[0, 2.5, 0], [0, 0, 1], [3, 0, 0]])
    matrix = arcs + {"general": 0, "symmetric": 1, "skew-symmetric": -1}[symmetry] * arcs.T
    data = io.BytesIO()
    scipy.io.mmwrite(data, scipy.sparse.coo_array(matrix) if sparse else matrix, symmetry=symmetry)
    assert np.array_equal(reading(data.getvalue()).graph.adjacency.toarray(), np.maximum(matrix, 0))


def test_matlab_variables():
    path = scipy.sparse.csc_array(nx.to_numpy_array(nx.path_graph(3)))
    graph = reading(matlab(Problem={"A": path, "title": "a path"}, Label=[[2], [1], [1]], X=np.eye(3))).graph
    assert (classes(graph), edges(graph), graph.features.shape) == ("0=2 1=1 2=1", "0-1 1-2", (3, 3))
    with pytest.raises(bs.InputError, match="Groups that overlap"):
        reading(matlab(network=path, group=np.ones((3, 2))))


def test_cytoscape_data_with_tuples_for_ids():
    graph = reading(json.dumps(nx.cytoscape_data(nx.grid_2d_graph(2, 3)))).graph
    assert (len(graph), graph.edge_count, graph.features) == (6, 7, None)


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_other_workbooks(suffix):
    graph = bs.read(Path(__file__).with_name(f"club.{suffix}"))
    assert (classes(graph), edges(graph)) == ("7=x Bo Zoë=y", "7-Bo:1.5 Bo-Zoë:2")
