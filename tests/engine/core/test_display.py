"""The engine's values as a notebook shows them."""

from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import beliefscope as bs


def parsed(value):
    return ElementTree.fromstring(f"<div>{value._repr_html_()}</div>")


def rows(value):
    return [["".join(cell.itertext()) for cell in row] for row in parsed(value).iter("tr")]


def test_the_lectures_graph_run_and_first_update():
    trace = bs.run(graph := bs.sample("lecture"))
    assert rows(graph)[1:] == [["● green", "2", "0"], ["● red", "2", "0"], ["no class", "0", "5"]]
    assert rows(trace)[-1] == ["9", "1.0000", "0.0000", "● green"]
    assert rows(trace.explain(3, 1))[-2:] == [["divided by", "3", "3"], ["belief", "0.1667", "0.8333"]]


@pytest.mark.parametrize("method", bs.methods.available())
def test_names_stay_text_under_every_method(method):
    graph = bs.sample("web-pages").replace(names=tuple(f"<img {n}>" for n in range(4)), title="<img>", settings={})
    graph = graph.replace(classes=("<img a", "<img b"))
    trace = bs.run(graph, method)
    update = trace.explain(graph.nodes[np.flatnonzero(~graph.known)[0]])
    for value in (graph, trace, update):
        assert "<img" in "".join(parsed(value).itertext())
        assert parsed(value).find(".//img") is None


def test_a_report_keeps_its_columns():
    report = bs.check(lambda node: node.belief, "relational")
    assert parsed(report).find(".//pre").text == str(report)


def test_ids_that_came_from_integers_are_found_by_them():
    trace = bs.run(bs.from_networkx(nx.karate_club_graph(), label="club").with_known(0.2))
    assert trace.predictions[8] == trace.predictions[np.int64(8)] == trace.predictions["8"] is not None
    with pytest.raises(KeyError):
        trace.predictions[34]
