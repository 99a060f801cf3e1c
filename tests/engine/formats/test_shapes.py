"""Tables that are not one edge a row, node tables without ids, and the questions that the reader asks."""

# ruff: noqa: E501 (one file a line)

import itertools
import pickle
import random

import networkx as nx
import pytest

import beliefscope as bs
from beliefscope.formats import Question
from reading_support import classes, edges, reading, zipped

PATH = "0,1\n1,2\n2,3\n"


def pairs(header, cells, order=itertools.permutations):
    """A row for every pair of a, b, c and d. `cells` has the tied pairs, and under None the rest."""
    rows = (f"{a},{b},{cells.get(a + b, cells.get(b + a, cells[None]))}\n" for a, b in order("abcd", 2))
    return f"{header}\n{''.join(rows)}"


@pytest.mark.parametrize(
    ("files", "shape", "nodes", "links"),
    [
        ("Name,Friend 1,Friend 2,Club\na,b,c,x\nb,a,,y\nc,,,y\nd,,,x\n", "neighbours", "a=x b=y c=y d=x", "a-b a-c"),
        ("Timestamp,Your name,Best,Next\n9:01,a,b,c\n9:02,b,c,nobody\n9:03,c,a,\n", "neighbours", "a b c", "a-b a-c b-c"),
        ('name,team,friends\na,x,"b, c"\nb,x,c\nc,y,\nd,y,a; b\n', "neighbours", "a=x b=x c=y d=y", "a-b a-c a-d b-c b-d"),
        ("name,team,best friend\na,x,b\nb,x,c\nc,y,\n", "neighbours", "a=x b=x c=y", "a-b b-c"),
        ("name,friend\na,b\nb,c\nc,\nd,\n", "neighbours", "a b c d", "a-b b-c"),
        ("id,year,pick1,pick2\n1,1,2,3.0\n2,1,3,\n3,2,9,NA\n", "neighbours", "1 2 3 9", "1-2 1-3 2-3 3-9"),
        ("pick 2,pick 1,name\nc,b,a\n,c,b\n,,c\n", "neighbours", "a b c", "a-b a-c b-c"),
        ("edge,node1,node2\n1,1,2\n2,2,3\n3,3,1\n", "edges", "1 2 3", "1-2 1-3 2-3"),
        ("id,class,from,to\na,x,NA,NA\nNA,NA,a,b\n", "mixed", "a=x b", "a-b"),
        ("node,neighbours\na,b,c,d\nb,c\nc\n", "neighbours", "a b c d", "a-b a-c a-d b-c"),
        ("1 2 3 4\n2 3\n3 4\n5\n", "neighbours", "1 2 3 4 5", "1-2 1-3 1-4 2-3 3-4"),
        ({"s.csv": "id,f1,f2,f3\na,b,c,\nb,c,,\nc,,,\n", "n.txt": "a x\nc y\n"}, "neighbours", "a=x b c=y", "a-b a-c b-c"),
        ({"e.csv": "a,b\nb,c\nb,d\n", "n.csv": "id,class,boss\na,x,b\nb,y,c\nc,x,\n"}, "edges", "a=x b=y c=x d", "a-b b-c b-d"),
        (pairs("ego,alter,knows", {"ab": "yes", "bc": "yes", None: "no"}), "pairs", "a b c d", "a-b b-c"),
        (pairs("from,to,talks", {"ab": 2, "bc": 1, None: ""}), "pairs", "a b c d", "a-b:2 b-c"),
        (pairs("p1,p2,met,year", {"ab": "1,2020", None: "0,2020"}, itertools.combinations), "pairs", "a b c d", "a-b"),
        ("person,item,went\na,x,yes\na,y,no\nb,x,yes\nb,y,yes\n", "pairs", "a b x y", "a-x b-x b-y"),
        ("source,target,by night,by day\na,b,0,0\nb,c,1,0\nc,d,0,1\n", "edges", "a b c d", "a-b b-c c-d"),
        ("id,class,source,target,weight\na,x,,,\n,,a,b,2\nb,y,,,\nc,y,,,\n", "mixed", "a=x b=y c=y", "a-b:2"),
        ("from,to,from_party,to_party\na,b,x,y\nb,c,y,\n", "mixed", "a=x b=y c", "a-b b-c"),
        ("from,to,from_team,to_team\na,b,x,y\nb,c,z,y\n", "edges", "a b c", "a-b b-c"),
        ({"r.csv": ":START_ID,:END_ID,:TYPE\nb,a,KNOWS\n", "n.csv": "p:ID,party\na,x\nb,x\nc,y\n"}, "edges", "a=x b=x c=y", "b>a"),
        (",a,b,c\na,NA,1,0\nb,NA,NA,NA\nc,0,1,NA\n", "matrix", "a b c", "a>b c>b"),
        ({"m.csv": ",X7,X9\nX7,0,1\nX9,1,0\n", "n.csv": "id,class\n9,y\n7,x\n"}, "matrix", "X7=x X9=y", "X7-X9"),
        ({"m.txt": "0 0 0\n0 0 1\n0 1 0\n", "y.txt": "1\n0\n0\n"}, "matrix", "0=1 1=0 2=0", "1-2"),
        ({"e.csv": PATH, "y.csv": "1\n1\n0\n0\n"}, "edges", "0=1 1=1 2=0 3=0", "0-1 1-2 2-3"),
        ({"e.csv": PATH, "y.csv": "party\nx\ny\ny\nx\n"}, "edges", "0=x 1=y 2=y 3=x", "0-1 1-2 2-3"),
        ({"e.csv": PATH, "y.csv": "x\ny\ny\ny\n"}, "edges", "0=x 1=y 2=y 3=y", "0-1 1-2 2-3"),
        (zipped({"T_A.txt": "1, 2\n2, 1\n2, 3\n", "T_node_labels.txt": "5\n5\n7\n", "T_graph_labels.txt": "1\n"}), "edges", "1=5 2=5 3=7", "1-2 2-3"),
        ({"g.txt": PATH + "3,4\n4,5\n", "k.txt": "0,1\n4,2\n"}, "edges", "0=1 1 2 3 4=2 5", "0-1 1-2 2-3 3-4 4-5"),
        ("source;target\n1,0;2\n2,0;3\n", "edges", "1 2 3", "1-2 2-3"),
        ("source,target\n1.0,2.5\n2.5,1\n", "edges", "1 1.0 2.5", "1-2.5 1.0-2.5"),
    ],
)  # fmt: skip
def test_reads(files, shape, nodes, links):
    first = reading(files)
    for result in first, reading(files, **vars(first.chosen)):
        assert (result.chosen.shape, classes(result.graph), edges(result.graph)) == (shape, nodes, links)


@pytest.mark.parametrize(
    ("files", "results"),
    [
        (
            pairs("ego,alter,chat,work", {"ab": "1,0", "cd": "0,3", None: "0,0"}, itertools.combinations),
            ["a-b c-d", "a-b", "c-d:3", "a-b a-c a-d b-c b-d c-d"],
        ),
        ("game id,player1,player2\n1,2,3\n2,3,4\n3,4,2\n", ["1-2 1-3 2-3 2-4 3-4", "2-3 2-4 3-4"]),
        ("a,b,c\nb,c,d\n", ["a-b a-c b-c b-d", "a-b b-c"]),
        ("1 2 3\n2 3\n3 1\n", ["1-2 1-3 2-3", "1-2:3 1-3 2-3"]),
        ("x,y\na,b\nb,c\n", ["a-b b-c", "a-b b-c x-y"]),
        ('source,target,weight\na,b,"1,234"\n', ["a-b:1234", "a-b:1.234"]),
        ({"p.csv": "source,target\na,b\n", "q.csv": "source,target\nc,d\n"}, ["a-b", "c-d"]),
        ("Student,Mark\nAl,7\nBo,7\nCy,9\n", ["7-Al 7-Bo 9-Cy"]),
    ],
)
def test_each_answer_settles_a_question_about_the_edges(files, results):
    with pytest.raises(Question) as asked:
        reading(files)
    question = pickle.loads(pickle.dumps(asked.value))
    assert [edges(reading(files, **answer.choices).graph) for answer in question.answers] == results
    assert question.rows
    assert all(f"{name}={value!r}" in str(question) for _, made in question.answers for name, value in made.items())


@pytest.mark.parametrize(
    ("files", "results"),
    [
        ({"e.csv": PATH, "n.csv": "id,class\n0,0\n1,-1\n2,1\n3,nan\n"}, ["0=0 1 2=1 3", "0=0 1=-1 2=1 3"]),
        ({"e.csv": "1,2\n", "y.csv": "0\n0\n1\n"}, ["0=0 1=0 2=1", "1=0 2=0 3=1", "1=0 2=1"]),
    ],
)
def test_each_answer_settles_a_question_about_the_classes(files, results):
    with pytest.raises(Question) as asked:
        reading(files)
    assert [classes(reading(files, **answer.choices).graph) for answer in asked.value.answers] == results


@pytest.mark.parametrize("marks", [(-1, 1, 1), (-1, -2, 0), (-1.0, 0.0, 1.0), ("None", "a", "b"), ("-", "+", "+")])
def test_asking_for_marks_to_be_missing_always_works(marks):
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, dict(enumerate(marks)), "y")
    assert bs.from_networkx(graph, "y", na_is_class=False).known.tolist() == [False, True, True]


@pytest.mark.parametrize("seed", range(10))
def test_a_random_graph_is_the_same_in_every_shape(seed):
    graph = nx.relabel_nodes(nx.gnm_random_graph(12, 30, seed, True), {n: f"{'p' * (seed % 2)}{n}" for n in range(12)})
    most, rng = max(len(graph[node]) for node in graph), random.Random(seed)
    lists = [",".join([node, *graph[node]]) for node in graph]
    ties = [f"{a},{b},{int(graph.has_edge(a, b))}" for a, b in itertools.permutations(graph, 2)]
    mixed = [*(f"{node},," for node in graph), *(f",{a},{b}" for a, b in graph.edges)]
    survey = ",".join(["id", *(f"friend{n + 1}" for n in range(most))])
    for header, rows in ([], lists), ([survey], lists), (["ego,alter,tie"], ties), (["id,from,to"], mixed):
        read = reading("\n".join([*header, *rng.sample(rows, len(rows))]), directed=True).graph
        assert (read.adjacency.toarray() == nx.to_numpy_array(graph, read.nodes)).all()
        assert len(read) == 12


def test_a_small_table_can_be_chosen_to_be_a_matrix_or_not():
    assert edges(reading("0 1 2\n1 0 3\n2 3 0\n", shape="edges").graph) == "0-1:5"
    assert edges(reading("1 2 1\n2 3 1\n3 1 2\n", shape="matrix").graph) == "0>1:2 0>2 1>0:2 1>2 2>0:3 2>1"


def test_rows_of_features_are_joined_by_their_order():
    graph = reading(
        {"edge.csv": PATH, "node-feat.csv": "0.5,1\n0.5,0\n2,0\n3,1\n", "node-label.csv": "0\n0\n0\n1\n"}
    ).graph
    assert (classes(graph), graph.features.toarray().tolist()) == (
        "0=0 1=0 2=0 3=1",
        [[0.5, 1], [0.5, 0], [2, 0], [3, 1]],
    )


def test_an_undirected_edge_among_directed_ones_counts_once():
    graph = reading({"e": "a - b: 3\nb -> c: 3\n", "n": "id,class\na,red\nc,green\n"}).graph
    assert (graph.undirected.data.tolist(), bs.run(graph).beliefs()[1].tolist()) == ([3] * 4, [0.5, 0.5])


@pytest.mark.parametrize(
    ("files", "choices", "message"),
    [
        ("Student,Homework 1,Homework 2\nAl,7,7\nBo,7,9\nCy,9,7\n", {}, "lists nodes, but no edges"),
        ("Name,Email,Major\nAl,a@x,CS\nBo,b@x,CS\nCy,c@x,Art\n", {}, "lists nodes, but no edges"),
        ("5.1,3.5,setosa\n4.9,3.1,setosa\n5.1,3.2,virginica\n", {}, "lists nodes, but no edges"),
        ({"e.csv": PATH, "y.csv": "x\nx\ny\n"}, {}, "3 rows for the nodes 0 to 3"),
        ({"e.csv": PATH, "g.csv": "0,1\n0,2\n1,1\n"}, {"edge_table": "e.csv"}, "Groups that overlap"),
        ({"e.csv": PATH, "g.txt": "0 1 2\n2 3\n1 3 0 2\n"}, {"edge_table": "e.csv"}, "groups that overlap"),
        ({"e.csv": PATH, "top.cmty.txt": "0 1\n2 3\n"}, {}, "groups that overlap"),
        ("a,b\nb,c\n", {"shape": "matrix"}, "cannot be read as an adjacency matrix"),
        ("a,b\nb,c\n", {"shape": "round"}, "no shape 'round'"),
        ("# a\nb 2\nc\n# b\nc\n", {}, "LGL"),
        ("DL\nN=3\nFORMAT=EDGELIST1\nDATA:\n1 2\n", {}, "UCINET"),
        ("c a graph\np edge 2 1\ne 1 2\n", {}, "DIMACS"),
    ],
)
def test_refuses(files, choices, message):
    with pytest.raises(bs.InputError, match=message):
        reading(files, **choices)
