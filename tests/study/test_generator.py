import networkx as nx
import numpy as np
import pytest

import beliefscope as bs
from beliefscope.study import Sweep, generate
from beliefscope.study.degrees import degrees


def same_class_share(graph):
    sources, targets, _ = graph.edges()
    return np.mean(graph.truth[sources] == graph.truth[targets])


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("rho", [0, 0.25, 0.5, 0.9, 1])
def test_the_same_class_share_follows_rho(rho, classes):
    share = same_class_share(generate(8000, rho=rho, classes=classes))
    assert share == (rho if rho in (0, 1) else pytest.approx(rho, abs=0.02))


@pytest.mark.parametrize("alpha", [0, 0.1, 0.3, 0.5, 0.8])
def test_edges_for_each_node_follow_alpha(alpha):
    assert generate(8000, alpha).edge_count / 8000 == pytest.approx(1 / (1 - alpha), rel=0.03)


def test_the_degree_tail_is_a_power_law_with_exponent_near_3():
    found = degrees(generate(100_000))
    assert found.exponent == pytest.approx(3, abs=0.25)
    middles, shares = found.binned()
    tail = (middles > 20) & (middles < 200)
    assert np.log(shares[tail]) == pytest.approx(np.log(found.fitted(middles[tail])), abs=0.7)


def test_the_fit_finds_the_exponent_of_a_known_law():
    wanted = np.random.default_rng(0).zipf(2.5, 400_000).clip(max=5000)
    wanted = wanted[wanted >= 10]
    rows = np.repeat(np.arange(len(wanted)), wanted)
    leaves = len(wanted) + np.arange(len(rows))
    stars = bs.core.sparse.csr_array((np.ones(len(rows)), (rows, leaves)), shape=(leaves[-1] + 1,) * 2)
    found = degrees(bs.from_arrays(stars, np.zeros(leaves[-1] + 1)))
    assert found.exponent == pytest.approx(2.5, abs=3 * found.error)


def test_without_extra_edges_each_class_grows_a_tree():
    graph = generate(200, alpha=0, rho=1, classes=3)
    forest = nx.from_scipy_sparse_array(graph.adjacency)
    assert nx.is_forest(forest)
    assert nx.number_connected_components(forest) == 3


@pytest.mark.parametrize("seed", range(20))
def test_tiny_dense_graphs_end_and_are_simple(seed):
    graph = generate(2 + seed, alpha=0.9, rho=seed % 3 / 2, classes=2 + seed % 4, seed=seed)
    assert len(graph) == 2 + seed
    assert not graph.weighted
    assert not graph.directed
    assert not graph.known.any()
    assert (graph.features.sum(axis=1) == 4).all()


def test_a_seed_fixes_the_graph_and_omega_changes_only_the_words():
    one, again, noisy, other = (
        generate(seed=4),
        generate(seed=4),
        generate(omega=0.9, seed=4),
        generate(seed=5),
    )
    assert (one.features != again.features).nnz == 0
    assert (one.adjacency != noisy.adjacency).nnz == 0
    assert (one.features != noisy.features).nnz > 0
    assert (one.adjacency != other.adjacency).nnz > 0


def test_clean_words_are_binomial_around_the_class():
    graph = generate(20_000, omega=0, classes=3)
    mean_word = graph.features @ np.arange(10) / 4
    assert [mean_word[graph.truth == c].mean() for c in range(3)] == pytest.approx([2.25, 4.5, 6.75], abs=0.05)


@pytest.mark.parametrize("classes", [2, 4])
def test_features_alone_fall_to_chance_in_pure_noise(classes):
    runs = Sweep("omega", [0, 1], ["features"], {"n": 3000, "classes": classes}, repeats=1).run(workers=1)
    clean, noise = runs.groupby("omega")["accuracy"].mean()
    assert clean > 0.75
    assert noise == pytest.approx(1 / classes, abs=0.02)


@pytest.mark.parametrize(
    "given",
    [
        {"alpha": 1},
        {"rho": float("nan")},
        {"n": 2.5},
        {"classes": 1},
        {"seed": -1},
        {"n": 10**6, "alpha": 0.9},
    ],
)
def test_settings_past_the_limits_are_refused(given):
    with pytest.raises(bs.InputError, match=next(iter(given))):
        generate(**given)
