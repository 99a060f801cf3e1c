import networkx as nx
import numpy as np
import pytest

import beliefscope as bs
from beliefscope import edits
from beliefscope.core.palette import colours
from keeping.awkward import BUNDLED


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_sample_is_described_and_runs(name):
    sample, graph = bs.gallery()[name], bs.sample(name)
    assert sample.downloaded
    assert sample.teaches
    assert graph.title == sample.title
    assert np.allclose(bs.run(graph).beliefs().sum(axis=1), 1)


def test_the_lecture_comes_first_and_has_its_limit():
    assert next(iter(bs.gallery())) == "lecture"
    graph = bs.sample("lecture")
    green = bs.solve(graph)[:, graph.column("green")]
    assert green * 112 == pytest.approx([0, 0, 19, 57, 97, 112, 112, 107, 112], abs=1e-3)
    assert graph.positions[3].tolist() == [325, 166.6]
    assert graph.features is None


def test_karate_is_zacharys_club_with_the_leaders_known():
    graph, club = bs.sample("karate"), nx.karate_club_graph()
    assert np.array_equal(graph.adjacency.toarray(), nx.to_numpy_array(club, weight=None))
    assert [graph.classes[c] for c in graph.truth] == [club.nodes[node]["club"] for node in club]
    assert np.flatnonzero(graph.known).tolist() == [0, 33]
    assert graph.features is None
    assert bs.run(graph).accuracy == 31 / 32


def test_the_strong_tie_decides():
    graph = bs.sample("weighted")
    weakened = edits.apply(graph, {"op": "edge", "source": "Ana", "target": "Dev", "weight": 1})
    assert [bs.run(g).predictions["Dev"] for g in (graph, weakened)] == ["tea", "coffee"]


def test_only_the_middle_of_three_classes_is_undecided():
    predictions = bs.run(bs.sample("three-classes")).predictions
    assert [node for node, name in predictions.items() if name is None] == ["13"]


def test_the_picture_is_denoised():
    graph = bs.sample("picture")
    red = graph.truth == graph.column("red")
    assert np.count_nonzero(graph.features.toarray()[:, 0] != red) == 60
    assert np.count_nonzero(bs.run(graph).predicted() != graph.truth) < 20


def test_the_template_shows_every_column():
    graph = bs.sample("template")
    assert (graph.name(0), graph.weighted, graph.positions.shape) == ("Ada", True, (6, 2))
    assert graph.feature_names == ("hours outdoors", "has a garden")
    assert graph.known.tolist() == [True, False, False, False, False, True]


@pytest.mark.parametrize("name", ["nothing", "../lecture", ""])
def test_an_unknown_name_lists_the_samples(name):
    with pytest.raises(bs.InputError, match="The samples: lecture"):
        bs.sample(name)


def test_changing_a_graphs_settings_leaves_the_sample_alone():
    bs.sample("picture").settings.clear()
    assert bs.sample("picture").settings


def test_classes_named_after_colours_get_them():
    assert colours(["green", "red"]) == colours(["1", "0"]) == ["#009E73", "#D55E00"]
    assert colours(["apple", "Blue"]) == ["#E69F00", "#0072B2"]


def test_no_two_classes_share_a_colour():
    classes = ["0", "1", "Red", "red", "green", *map(str, range(2, 300))]
    assert len(set(colours(classes))) == len(classes)
