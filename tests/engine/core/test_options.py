"""Arguments: good ones in every spelling, and a clear refusal of bad ones."""

import networkx as nx
import numpy as np
import pytest

import beliefscope as bs


@pytest.mark.parametrize("call", [bs.run, bs.solve, bs.iterate])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "relation"}, "no method 'relation'. The methods: relational"),
        ({"agreement": 0.8}, "relational has no option agreement"),
        ({"direction": "up"}, "one of both, incoming, outgoing"),
        ({"direction": 1}, "one of both"),
        ({"max_iterations": -1}, "whole number from 0"),
        ({"max_iterations": 2.5}, "whole number"),
        ({"max_iterations": 10**400}, "whole number"),
        ({"tolerance": float("nan")}, "a number from 0 to 0.1"),
        ({"tolerance": "small"}, "not 'small'"),
        ({"seed": -1}, "seed must be"),
        ({"carry": 0}, "from 1 to 6"),
        ({"schedule": "[1,"}, "written as JSON"),
    ],
)
def test_bad_options_are_refused_at_the_call(call, options, message):
    with pytest.raises(bs.InputError, match=message):
        call(bs.sample("lecture"), **options)


@pytest.mark.parametrize("memory", [-1, "1 GB", None, float("nan")])
def test_a_bad_memory_budget(memory):
    with pytest.raises(bs.InputError, match="number of bytes"):
        bs.run(bs.sample("lecture"), memory=memory)


def test_a_graph_of_another_library_is_pointed_to_its_converter():
    with pytest.raises(bs.InputError, match="from_networkx"):
        bs.run(nx.path_graph(3))


@pytest.mark.parametrize("size", [0, 2])
def test_a_graph_without_classes(size):
    with pytest.raises(bs.InputError, match="No node has a class"):
        bs.run(bs.from_arrays(np.ones((size, size)), np.full(size, -1)))


@pytest.mark.parametrize("three", [3, 3.0, "3", np.int8(3)])
def test_a_number_may_be_text(three):
    assert bs.run(bs.sample("lecture"), max_iterations=three).iterations == 3


def test_the_callers_options_come_before_the_graphs_own():
    graph = bs.sample("lecture").replace(settings={"schedule": "simultaneous", "carry": 2, "damping": 0.5})
    settings = bs.run(graph, carry=3, schedule=None).settings
    assert (settings["schedule"], settings["carry"], settings["seed"]) == ("simultaneous", 3, 0)
