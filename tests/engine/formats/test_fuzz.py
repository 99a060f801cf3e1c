"""Damaged files give a sound graph or an InputError, and nothing else."""

import gzip
import io
import random
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest

from beliefscope import InputError
from beliefscope.formats import SHAPES
from reading_support import matlab, npz, reading, workbook, zipped

ROUNDS = 40
EDGES = 'source,target,weight\na,b,1.5\n"b, c",Zoé,2\nb,7,1\n'
NODES = 'id,name,class,known,x,y,age,v\na,Al,p,true,0,1,5,"0,1,0"\nb,Bo,q,false,1,1,NA,"1,1,0"\n7,C,p,1,2,0,7,\n'
SEEDS = {
    "tables": {"e.csv": EDGES, "n.csv": NODES},
    "bare": {"e.txt": "# FromNodeId\tToNodeId\n0\t1\n0\t2\n2\t3\n", "n.txt": "0 1\n1 1\n2 0\n3 0\n"},
    "semicolons": {"e.csv": "sep=;\nTitle\n\nVon;Nach;Type;Gewicht\na;b;Directed;1,5\nb;c;Undirected;2\n"},
    "matrix": {"m.csv": ",a,b,c\na,0,2,0\nb,2,0,1\nc,0,1,0\n", "n.csv": "id,class\na,x\nb,y\n"},
    "bare matrix": {"m.txt": "0 1 0\n1 0 1\n0 1 0\n", "n.csv": "id,class\n1,x\n2,y\n3,y\n"},
    "survey": {"s.csv": "id,team,friend1,friend2\na,x,b,c\nb,x,c,\nc,y,,\n"},
    "lists": {"l.txt": "1 2 3 4\n2 3\n3 4\n", "y.txt": "0\n0\n1\n1\n"},
    "pairs": {"p.csv": "ego,alter,tie\n" + "".join(f"{a},{b},{a * b % 2}\n" for a in range(4) for b in range(4))},
    "mixed": {"m.csv": "_id,party,_start,_end\n0,L,,\n1,R,,\n,,0,1\n"},
    "dot": {"g.dot": 'digraph { node [class=x]; a -> {b c} [weight=2]; subgraph cluster { d [pos="1,2"] } }'},
    "xls": {"g.xls": Path(__file__).with_name("club.xls").read_bytes()},
    "ods": {"g.ods": Path(__file__).with_name("club.ods").read_bytes()},
    "arrows": {"p": "a -> b: 2\nb -- c -- d\n"},
    "tuples": {"p": "[(1, 2), ('a', 'b', {'weight': 2})]"},
    "dictionaries": {"p": "a b {'weight': 2}\nb c {}\n"},
    "sif": {"g.sif": "a pp b c\nd\n"},
    "market": {"g.mtx": "%%MatrixMarket matrix coordinate real general\n3 3 2\n2 1 0.5\n3 2 1\n"},
    "linqs": {"g.cites": "a b\nb c\n", "g.content": "a 0 1 x\nb 1 0 y\nc 1 1 y\n"},
    "gml": {
        "g.gml": 'graph [ directed 1\nnode [ id 1 label "a&amp;" value 2 pos 1 pos 2 graphics [ x 1 y 2 ] ]\n'
        "node [ id 2 value 2 ]\nedge [ source 1 target 2 weight 3 ]\n]"
    },
    "pajek": {
        "g.paj": '*Network n\n*Vertices 3\n1 "a" 0.1 0.2 box k v\n2 b\n*Arcs\n1 2 2\n*Edgeslist\n1 2 3\n*Matrix\n'
        "0 1 0\n0 0 1\n0 0 0\n*Partition p\n*Vertices 3\n1\n2\n2\n*Vector v\n*Vertices 3\n0.5\n1\n2\n"
    },
    "graphml": {
        "g.graphml": '<?xml version="1.0" encoding="UTF-8"?>\n<graphml>\n<key id="k" for="node" attr.name="class">'
        '<default>x</default></key>\n<graph edgedefault="directed">\n<node id="a"><data key="k">y</data></node>\n'
        '<node id="b"/>\n<edge source="a" target="b" directed="false"/>\n</graph></graphml>'
    },
    "gexf": {
        "g.gexf": '<gexf><graph>\n<attributes class="node"><attribute id="0" title="group"/></attributes>\n'
        '<node id="a" label="A"><attvalue for="0" value="1"/><position x="1" y="2"/></node>\n'
        '<edge source="a" target="b" weight="2"/>\n</graph></gexf>'
    },
    "json": {
        "g.json": '{"directed": true, "nodes": [\n{"id": "a", "group": 1, "v": [1, 2]},\n{"id": "b", "pos": [0, 1]}'
        '],\n"links": [{"source": 0, "target": 1, "value": 2}, [1, 0]]}'
    },
    "npz": {
        "g.npz": npz(
            adj_data=[1.0, 2],
            adj_indices=[1, 0],
            adj_indptr=[0, 1, 2],
            adj_shape=[2, 2],
            labels=[0, 1],
            x=np.eye(2),
        )
    },
    "zip": {"g.zip": zipped({"e.csv": EDGES, "n.csv": NODES})},
    "gzip": {"g.gz": gzip.compress(EDGES.encode(), mtime=0)},
    "xlsx": {"g.xlsx": workbook(E=[["source", "target"], [1, "b"]], N=[["id", "class"], [1, "x"]])},
}
PIECES = [
    *(bytes([byte]) for byte in b"\"',;\t\n\r #%*[]{}<>&:-.\\0\0\xff"),
    *b'-1 1e999 nan NA 99999999999999999999 null true [] {} "" id source class "\\ud800" ?'.split(),
    *(text.encode() for text in ("²", "٣", "\u2028", "\u00a0", "İ")),
]


def damaged(data, rng):
    """Cut the data, or change some of its tokens or lines. An archive is also damaged from within."""
    if data.startswith(b"PK") and rng.random() < 0.7:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        name = rng.choice(list(members))
        return zipped(members | {name: damaged(members[name], rng)})
    parts = re.findall(rng.choice([rb"\w+|\W", rb'"[^"]*"|\w+|\W', rb".*\n?"]), data)
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(parts) + 1)
        other = rng.choice(parts or PIECES)
        change = rng.choice([[], [other], [other, other], [rng.choice(PIECES)]])
        parts[place : place + rng.choice([0, 1, 1, 1, 1, 2, 1000])] = change
    return b"".join(parts)


def check(kind, seed):
    rng = random.Random(seed)
    files = {name: data.encode() if isinstance(data, str) else data for name, data in SEEDS[kind].items()}
    name = rng.choice(list(files))
    files[name] = damaged(files[name], rng)
    return outcome(files)


def outcome(files, **choices):
    """The message, or None for a sound graph."""
    try:
        graph = reading(files, **choices).graph
    except InputError as error:
        return str(error)
    weights = graph.adjacency.data
    assert len(set(graph.nodes)) == len(graph) == len(graph.truth) > 0
    assert np.isfinite(weights).all()
    assert (weights > 0).all()
    assert not graph.adjacency.diagonal().any()
    assert graph.directed or (graph.adjacency != graph.adjacency.T).nnz == 0
    assert (graph.truth[graph.known] >= 0).all()
    if graph.features is not None:
        assert graph.features.shape == (len(graph), len(graph.feature_names))
        assert np.isfinite(graph.features.data).all()
    return None


@pytest.mark.parametrize("kind", SEEDS)
def test_damage(kind):
    assert reading(SEEDS[kind]).graph.edge_count > 0
    messages = [check(kind, seed) for seed in range(ROUNDS)]
    assert any(messages)


@pytest.mark.parametrize(
    "kind", ["tables", "bare", "bare matrix", "linqs", "pajek", "json", "survey", "lists", "pairs", "mixed"]
)
def test_any_choice_of_columns(kind):
    rng = random.Random(kind)
    first = reading(SEEDS[kind])
    options = {
        **dict.fromkeys(("id", "name", "label"), (*first.node_columns, "", "absent")),
        **dict.fromkeys(("source", "target", "weight"), (*first.edge_columns, "")),
        **dict.fromkeys(("directed", "na_is_class", "edge_header", "node_header"), (True, False)),
        "features": ((), first.node_columns),
        "shape": tuple(SHAPES),
        "decimal": (".", ","),
        "edge_table": tuple(SEEDS[kind]),
    }
    messages = [
        outcome(SEEDS[kind], **{name: rng.choice(options[name]) for name in rng.sample(list(options), 3)})
        for _ in range(ROUNDS)
    ]
    assert None in messages


def test_a_matlab_file_that_crashes_scipy_is_refused():
    data = matlab(network=np.eye(2)).replace(b"\x09\0\0\0\x20", b"\x63\0\0\0\x20")  # the numbers' type
    assert "damaged" in outcome({"g.mat": data})
