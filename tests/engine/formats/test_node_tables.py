"""Node tables: which table and column is which, classes, features and positions."""

import pytest

import beliefscope as bs
from beliefscope import InputError
from reading_support import classes, edges, reading

EDGES = "source,target\na,b\nb,c\nc,d\n"
TWO = "a=red b=red c=blue d=blue"
NUMBERED = "a=1 b=1 c=2 d=2"


def with_nodes(text, **choices):
    return reading({"one.csv": EDGES, "two.csv": text}, **choices)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id,class\na,red\nb,red\nc,blue\nd,blue\n", TWO),
        ("id,class\na,RED\nb,red\nc,red\nd,blue\n", "a=red b=red c=red d=blue"),
        ("id,class\na,AA\nb,Aa\nc,aa\n", "a=AA b=Aa c=aa d"),
        ("id,class,known\na,NA,true\nb,1.0,true\nc,null,false\nid,2,1\n", "a=NA b=1.0 c d id=2"),
        ("id,smoker,age\na,1,20\nb,1,30\nc,2,20\nd,2,30\n", NUMBERED),
        ("id,status,score\na,red,0.1\nd,blue,0.7\n", "a=red b c d=blue"),
        ("a red\nb red\nc blue\nd blue\n", TWO),
        ("a,red\nd,blue\n", "a=red b c d=blue"),
        ("e,red\na,red\nd,blue\n", "a=red b c d=blue e=red"),
        ("Wer;Farbe\nd;blue\nc;blue\nb;red\na;red\n", TWO),
        ("Party,Person\nred,a\nred,b\nblue,c\nblue,d\n", TWO),
        ("People\n\nID , Group \na , red\nb,red\nc,blue\nd,blue\n,\n", TWO),
        ("id,name,side\n1,a,red\n2,b,red\n3,c,blue\n4,d,blue\n", TWO),
        ("Id,Label,side\na,Al,red\nb,Bo,red\nc,Cy,blue\nd,Di,blue\n", TWO),
        ("id,label\na,red\nb,red\nc,blue\nd,blue\n", TWO),
        ("id,label\na,red\nb,\nc,?\nd,blue\n", "a=red b c d=blue"),
        ("id,label\na,red\nd,blue\n", "a=red b c d=blue"),
        ("id,label\na,0\nd,1\n", "a=0 b c d=1"),
        ("id,label\na,red\nb,red\nc,blue\n", "a=red b=red c=blue d"),
        ("id,label\na,Al\nb,Bo\nc,Cy\nd,Di\n", "a b c d"),
        ("id,class\na,w\nb,x\nc,y\nd,z\n", "a=w b=x c=y d=z"),
        ("id,side,class\na,p,x\nb,p,x\nc,q,x\nd,q,x\n", "a=x b=x c=x d=x"),
        ("id,class\na,red\nb\nc,blue\nd", "a=red b c=blue d"),
        ("id,class\na,red\na,red\nb,\nb,blue\n", "a=red b=blue c d"),
        ("id,target\na,1.0\nb,1\nc,2.0\nd,2.00\n", NUMBERED),
        ("id,y\na,1\nb,1\nc,2\nd,2\n", NUMBERED),
        ("id,x,y\na,1,1\nb,2,1\nc,1,2\nd,2,2\n", "a b c d"),
        ("id,age\na,20\nb,20\nc,31\nd,31\n", "a b c d"),
        ("id,f1,f2\na,0,1\nb,0,1\nc,1,0\nd,1,1\n", "a b c d"),
        ("a 0 1 1\nb 1 1 1\nc 1 0 2\nd 0 0 2\n", NUMBERED),
        ("id,prediction,belief:red\na,red,1\nb,red,1\nc,blue,0\nd,blue,0\n", "a b c d"),
        ("id,class\na,NA\nb,EU\nc,N/A\nd,nan\n", "a=NA b=EU c d"),
        ("id,class\na,NA\nb,1\nc,2\nd,2\n", "a b=1 c=2 d=2"),
        ('"","id","region"\n"1","a",NA\n"2","b","EU"\n"3","c","NA"\n"4","d","EU"\n', "a b=EU c=NA d=EU"),
        ('"id","region"\n"a",NA\n"b",EU\n"c",NA\n"d",EU\n', "a=NA b=EU c=NA d=EU"),
        ('"","side"\n"a","red"\n"b","red"\n"c","blue"\n"d","blue"\n', TWO),
        ('"id","class"\n"a",NA\n"b","red"\n"c","blue"\n"d"\n', "a b=red c=blue d"),
        ('"id","class"\n"a", NA\n"b", "red"\n"c", "blue"\n', "a b=red c=blue d"),
        ("id\na\ne\n", "a b c d e"),
    ],
)
def test_classes(text, expected):
    result = with_nodes(text)
    assert classes(result.graph) == expected
    assert edges(result.graph) == "a-b b-c c-d"
    assert classes(with_nodes(text, **vars(result.chosen)).graph) == expected


def test_the_user_decides_what_na_means():
    text = "id,class\na,NA\nb,EU\n"
    assert "Took 'NA' as the name of a class, on 1 node." in with_nodes(text).notes
    assert classes(with_nodes(text, na_is_class=False).graph) == "a b=EU c d"
    assert classes(with_nodes('"id","class"\n"a",NA\n"b","EU"\n', na_is_class=True).graph) == "a=NA b=EU c d"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("0 1\n0 2\n2 3\n", "0 0\n1 0\n2 1\n3 1\n"),
        ("0 1\n1 2\n2 3\n", "0 7\n1 7\n2 8\n3 8\n"),
        ("id_1,id_2\n0,1\n1,2\n2,3\n", "id,target\n0,0\n1,0\n2,1\n3,1\n"),
        ("0 1\n1 2\n2 3\n", "0 0\n1 0\n2 1\n3 1\n"),
    ],
)
def test_tables_are_told_apart_by_contents(first, second):
    for names in ("p.txt", "q.txt"), ("q.txt", "p.txt"):
        summary = reading(dict(zip(names, (first, second), strict=True))).summary()
        assert (summary["nodes"], summary["edges"], list(summary["classes"].values())) == (4, 3, [2, 2])


def test_two_tables_that_could_each_be_the_edges():
    files = {"p.txt": "0 1\n1 2\n2 0\n", "q.txt": "0 1\n1 1\n2 0\n"}
    with pytest.raises(InputError, match=r"Any of 'p\.txt', 'q\.txt' could hold the edges"):
        reading(files | {"q.txt": "0 2\n1 2\n2 0\n"})
    assert classes(reading(files, edge_table="p.txt").graph) == "0=1 1=1 2=0"
    assert classes(reading({"edges.txt": files["p.txt"], "q.txt": files["q.txt"]}).graph) == "0=1 1=1 2=0"


@pytest.mark.parametrize(
    "text",
    [
        "{edges}\n{nodes}",
        "{nodes}\n{edges}",
        "Edges\n{edges}\nNodes\n{nodes}",
        "a,b\nb,c\nc,d\n\n{nodes}",
    ],
)
def test_both_tables_can_be_pasted_together(text):
    graph = reading(text.format(edges=EDGES, nodes="id,class\na,red\nd,blue\n")).graph
    assert (classes(graph), edges(graph)) == ("a=red b c d=blue", "a-b b-c c-d")


def test_a_copy_of_the_class_with_more_values_is_no_feature():
    assert with_nodes("id,class,full\na,p,p\nb,p,p\nc,q,q\nd,q,q\ne,,r\n").graph.features is None


def test_several_node_tables_are_joined():
    graph = reading(
        {"e.csv": EDGES, "f.csv": "id,age\nb,30\na,20\ne,50\n", "l.csv": "node,class\na,red\nd,blue\n"}
    ).graph
    assert classes(graph) == "a=red b c d=blue e"
    assert graph.features.toarray().ravel().tolist() == [20, 30, 0, 0, 50]


def test_a_matrix_without_names_takes_them_from_the_node_table():
    graph = reading({"m.txt": "0 1 0\n1 0 0\n0 0 0\n", "n.csv": "id,class\n1,x\n2,x\n3,y\n"}).graph
    assert (classes(graph), edges(graph)) == ("1=x 2=x 3=y", "1-2")
    assert classes(reading({"m.txt": "0 1 0\n1 0 0\n0 0 0\n", "n.txt": "x\nx\ny\n"}).graph) == "0=x 1=x 2=y"


def test_ids_that_pandas_turned_into_floats_still_match():
    graph = reading({"e.csv": "source,target,weight\n1.0,2.0,3.0\n", "n.csv": "id,class\n1,x\n2,y\n"}).graph
    assert (classes(graph), edges(graph)) == ("1=x 2=y", "1-2:3")


def test_features_never_give_the_class_away():
    result = with_nodes(
        "id,name,class,code,is_red,row_id,x,y,age,town,member,prediction\n"
        "a,Al,red,1,1,11,0,5,20,Rome,TRUE,red\n"
        "b,,red,1,1,12,1,6,,Oslo,FALSE,red\n"
        "c,Cy,blue,2,0,13,2,7,41.5,Rome,TRUE,blue\n"
        "d,Di,green,3,0,14,3,8,33,Oslo,TRUE,blue\n"
    )
    graph = result.graph
    assert graph.feature_names == ("age", "town=Oslo", "town=Rome", "member")
    assert graph.features.toarray().tolist() == [[20, 0, 1, 1], [0, 1, 0, 0], [41.5, 0, 1, 1], [33, 1, 0, 1]]
    assert graph.names == ("Al", "b", "Cy", "Di")
    assert graph.positions.tolist() == [[0, 5], [1, 6], [2, 7], [3, 8]]
    assert "Not used as features, as they repeat the class: 'code', 'is_red'." in result.notes


def test_chosen_columns_override_the_guesses():
    text = "id,class,town,age\na,red,Rome,1\nb,red,Oslo,5\nc,blue,Rome,9\nd,blue,Oslo,2\n"
    graph = with_nodes(text, label="TOWN", features=["class", "town", "id"], name="age").graph
    assert (graph.classes, graph.feature_names) == (("Oslo", "Rome"), ("class=blue", "class=red"))
    assert graph.names == ("1", "5", "9", "2")
    assert with_nodes(text, label="", features=()).summary()["classes"] == {}


def test_declared_features_and_vectors():
    graph = with_nodes('id,class,feature:x,words\na,p,1,"0,1,0"\nb,p,1,"2,0,0"\nc,q,0,\nd,q,0,"0,0,3"\n').graph
    assert graph.feature_names == ("x", "words 1", "words 2", "words 3")
    assert graph.features.toarray().tolist() == [[1, 0, 1, 0], [1, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 3]]


def test_truth_that_is_not_known_stays_hidden():
    graph = with_nodes("id,class,known\na,red,true\nb,red,FALSE\nc,blue,0\nd,,true\n").graph
    assert graph.truth.tolist() == [1, 1, 0, -1]
    assert graph.labels.tolist() == [1, -1, -1, -1]
    assert graph.features is None


def test_the_report_names_unmatched_nodes_and_the_share_within_classes():
    notes = with_nodes("id,class\na,red\nb,red\nc,blue\ne,blue\n").notes
    assert "Kept 1 node that no edge names." in notes
    assert "Kept 1 node that only the edges name: 'd'." in notes
    assert "Of the 2 edges with a class at both ends, 50% join two nodes of one class." in notes


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        ("id,class\na,red\nb,red\na,blue\n", {}, "two.csv, row 4: the node 'a' has 'blue' .* 'red' in row 2"),
        ("id,class\na,red\n,red\n", {}, "row 3: the node has no id"),
        ("id,class\n1,red\n2,red\n", {}, "none of the ids in the column 'id'"),
        ("id,class\na,red\n", {"label": "party"}, "no column 'party'. Its columns: 'id', 'class'"),
        (
            "id,class,known\na,red,true\nb,red,true\nc,red,maybe\n",
            {},
            "row 4: 'maybe' .* neither true nor false",
        ),
        ("id,feature:n\na,1\nb,2\nc,3\nd,4\ne,5\nf,six\n", {}, "row 7: 'six' in the column 'feature:n'"),
        (EDGES, {}, "more than one set of edges"),
    ],
)
def test_refuses(text, choices, message):
    with pytest.raises(InputError, match=message):
        with_nodes(text, **choices)


@pytest.mark.parametrize("header", ["", "id class\n"])
def test_classes_with_spaces_in_a_table_divided_by_spaces(tmp_path, header):
    (tmp_path / "edges.txt").write_text("1 2\n2 3\n3 4\n4 1\n")
    (tmp_path / "nodes.txt").write_text(header + "1 New York\n2 New Jersey\n3 Ohio\n4 Ohio\n")
    assert bs.read(tmp_path / "edges.txt", tmp_path / "nodes.txt").classes == ("New Jersey", "New York", "Ohio")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("red Unknown - blue", "a=red b c d=blue"),
        ("+ - + -", "a=+ b=- c=+ d=-"),
        ("0 1 2 -1", "a=0 b=1 c=2 d"),
        ("1 2 2 -1", "a=1 b=2 c=2 d"),
        ("cat -1 -1 dog", "a=cat b c d=dog"),
        ("-2 -1 0 1", "a=-2 b=-1 c=0 d=1"),
        ("0.0 1.0 2.0 -1.0", "a=0 b=1 c=2 d"),
        ("1 2 None 1", "a=1 b=2 c d=1"),
        ("red None red blue", "a=red b c=red d=blue"),
        ("red #NV #REF! blue", "a=red b c d=blue"),
        ("1 -1 1 -1", "a=1 b=-1 c=1 d=-1"),
    ],
)
def test_words_and_signs_for_no_class(cells, expected):
    rows = "".join(f"{node},{cell}\n" for node, cell in zip("abcd", cells.split(), strict=True))
    assert classes(with_nodes("id,class\n" + rows).graph) == expected


def test_minus_one_can_be_chosen_to_mean_no_class():
    assert classes(with_nodes("id,class\na,0\nb,1\nc,-1\nd,1\n", na_is_class=False).graph) == "a=0 b=1 c d=1"


@pytest.mark.parametrize(
    "text",
    [
        "source,target\na,b\nb,c\nid,class\na,x\nc,y\n",
        ",source,target\n0,a,b\n1,b,c\n\n,id,class\n0,a,x\n1,c,y\n",
    ],
)
def test_two_tables_in_one_paste(text):
    graph = reading(text).graph
    assert (edges(graph), classes(graph)) == ("a-b b-c", "a=x b c=y")


def test_edges_typed_on_one_line():
    assert edges(reading("1-2, 2-3, 3-4").graph) == "1-2 2-3 3-4"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Age,Town\nAnn,34,Leeds\nBo,,York\nCy,29,Leeds\n", "lists nodes, but no edges"),
    ],
)
def test_a_row_for_each_node_is_not_taken_for_edges(text, cause):
    with pytest.raises(InputError, match=cause):
        reading(text)


@pytest.mark.parametrize("overlap", ["", "b,,30\n"])
def test_node_tables_with_the_same_columns_fill_each_others_gaps(overlap):
    train, test = "id,class,age\na,red,20\nb,red,30\n", f"id,class,age\n{overlap}c,blue,40\nd,blue,55\n"
    graph = reading({"e.csv": EDGES, "train.csv": train, "test.csv": test}).graph
    assert (classes(graph), graph.feature_names) == (TWO, ("age",))
    assert graph.features.toarray().ravel().tolist() == [20, 30, 40, 55]


def test_columns_of_one_name_that_disagree_stay_apart():
    result = reading({"e.csv": EDGES, "m.csv": "id,class\na,red\nb,blue\n", "n.csv": "id,class\na,x\n"})
    assert result.node_columns == ("id", "class", "class (2)")


@pytest.mark.parametrize(
    ("text", "nodes", "expected"),
    [
        ("x,y\na,b\nb,c\n", "a,x\nc,y\n", "a-b b-c"),
        ("x,y\na,b\nb,c\n", "a,p\nx,q\n", "a-b b-c x-y"),
        ("n1,n2\nn3,n4\nn4,n5\n", "n3,p\nn5,q\n", "n1-n2 n3-n4 n4-n5"),
        ("n1,n2\nn3,n4\nn4,n5\n", "n3,p\nn4,p\nn5,q\n", "n3-n4 n4-n5"),
    ],
)
def test_the_node_table_settles_a_doubtful_first_edge(text, nodes, expected):
    assert edges(reading({"e.csv": text, "n.csv": "id,class\n" + nodes}).graph) == expected


@pytest.mark.parametrize(("yes", "no"), [("x", ""), ("ja", "nein"), ("OUI", "NON")])
def test_ways_to_mark_the_known_nodes(yes, no):
    graph = with_nodes(f"id,class,known\na,red,{yes}\nb,red,{no}\nc,blue,{no}\nd,blue,{yes}\n").graph
    assert graph.known.tolist() == [True, False, False, True]


def test_decimal_commas_in_one_position_column():
    graph = with_nodes("id;x;y\na;1;2,500\nb;2;3,250\nc;2;2\nd;4;4\n").graph
    assert graph.positions[:, 1].tolist() == [2.5, 3.25, 2, 4]
