from urllib.parse import parse_qsl, quote

import pandas as pd
import pytest
from distributed import Client, LocalCluster
from joblib import parallel_config

import beliefscope as bs
from beliefscope.methods.comparison import taken_by
from beliefscope.study import Case, Sweep, generate, results
from beliefscope.study.panels import default_sweeps
from beliefscope.study.settings import method_options
from beliefscope.study.sweep import sweepable, tasks_of
from support import random_graph

EVERY = tuple(bs.methods.available())
SMALL = Sweep("rho", [0, 0.8, 1], fixed={"n": 60, "omega": 0.8}, repeats=2)


def test_a_saved_link_opens_the_same_run():
    graph, options = Case.from_text("1~300~0.5~1~0.8~2~0~shared~0~2~loopy-bp.ica").setup()
    assert (graph.edge_count, graph.truth.sum(), graph.features.sum(axis=0)[0]) == (546, 149, 101)
    assert [round(300 * bs.run(graph, method, **own).accuracy) for method, own in options.items()] == [
        149,
        287,
    ]


def test_every_choice_and_awkward_number_survives_a_link():
    settings = [(o.name, choice) for o in method_options(EVERY) for choice in o.choices]
    for setting in [*settings, ("tolerance", 1e-9), ("damping", 0.1 + 0.2), ("max_iterations", 10)]:
        case = Case(n=100, rho=1 / 3, known=1e-5, methods=EVERY, options=(setting,))
        assert Case.from_text(case.to_text()) == case
        assert quote(case.to_text()) == case.to_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "damaged"),
        ("1~300~0.5", "cut short"),
        ("2~anything", "later release"),
        ("1~99999999~0.5~1~0.8~2~0~shared~0~2~ica", "n must be"),
        ("1~300~nan~1~0.8~2~0~shared~0~2~ica", "alpha must be"),
        ("1~300~0.5~1~0.8~2~0~shared~0~3~ica", "fold must be"),
        ("1~9000~0.5~1~0.8~2~0~own~0~2~ica", "limited to"),
        ("1~300~0.5~1~0.8~2~0~shared~0~2~guess", "no method 'guess'"),
        ("1~300~0.5~1~0.8~2~0~shared~0~2~ica~training.cora", "no setting 'training'"),
        ("1~300~0.5~1~0.8~2~0~shared~0~2~loopy-bp~damping.7", "damping must be"),
    ],
)
def test_a_bad_link_is_refused(text, message):
    with pytest.raises(bs.InputError, match=message):
        Case.from_text(text)


@pytest.mark.parametrize(
    "sweep",
    [
        SMALL,
        Sweep("training", ["own"], ["mean-field"], {"n": 30}, repeats=1),
        Sweep("agreement", [0.7], EVERY, {"n": 30, "known": 0.2, "classes": 3, "schedule": "random"}, repeats=1),
    ],
)
def test_each_row_links_to_that_very_run(sweep):
    for row in sweep.run(workers=1).to_dict("records"):
        graph, options = Case.from_text(row["link"].removeprefix("run=")).setup()
        assert next(iter(options)) == row["method"]
        assert len(options) <= 4
        trace = bs.run(graph, row["method"], **options[row["method"]])
        assert (trace.accuracy, trace.status, trace.iterations) == (
            row["accuracy"],
            row["status"],
            row["iterations"],
        )


def test_a_fold_trains_on_the_other_two_graphs():
    test, options = Case(n=50, seed=2, fold=1).setup()
    first, second, third = (generate(50, seed=seed).truth.tolist() for seed in (6, 7, 8))
    assert test.truth.tolist() == second
    assert not test.known.any()
    assert options["features"]["training"].truth.tolist() == first + third


def test_a_sweep_on_a_given_graph_is_the_ordinary_runs():
    graph = random_graph(1, features=6)
    runs = Sweep("known", [0.5, 0.2], ["relational", "loopy-bp"], {"damping": 0.5}, 5, 2, graph).run(workers=1)
    assert len(runs) == 8
    for row in runs.to_dict("records"):
        query = dict(parse_qsl(row["link"]))
        split = graph.with_known(float(query["known"]), int(query["split"]))
        trace = bs.run(split, row["method"], **taken_by(row["method"], query))
        assert (trace.accuracy, trace.iterations) == (row["accuracy"], row["iterations"])


@pytest.mark.parametrize("option", sweepable(EVERY), ids=lambda option: option.name)
def test_every_setting_can_be_swept(option):
    value = option.choices[0] if option.choices else option.default or option.low
    held = {name: held for name, held in {"n": 12, "known": 0.3}.items() if name != option.name}
    runs = Sweep(option.name, [value], EVERY, held, repeats=1).run(workers=1)
    assert len(runs) == 3 * len(EVERY)
    assert (runs[option.name] == value).all()
    assert (runs["accuracy"].notna() == (runs["problem"] == "")).all()


def test_a_method_that_refuses_costs_only_its_own_runs():
    runs = Sweep("alpha", [0.9], ["exact", "ica"], repeats=1).run(workers=1)
    assert results.summary(runs)["runs"].tolist() == [0, 3]
    assert results.problems(runs)[0].startswith("exact: 3 runs have no score.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("rho", []), "from 1 to 200"),
        (("rho", [0.5, "high"]), "rho must be"),
        (("colour", [1]), "no setting 'colour'"),
        (("rho", [1], []), "at least one method"),
        (("rho", [1], ["ica"], {"rho": 0}), "both varied and held"),
        (("rho", [1], ["ica"], {}, 0, 3, random_graph(0)), "no setting 'rho'"),
    ],
)
def test_a_bad_sweep_is_refused(arguments, message):
    with pytest.raises(bs.InputError, match=message):
        Sweep(*arguments)


def test_features_alone_has_no_score_on_a_graph_without_features():
    runs = Sweep("known", (0.2, 0.5), ("features", "relational"), repeats=1, graph=bs.sample("karate")).run(workers=1)
    assert runs.groupby("method")["accuracy"].count().to_dict() == {"features": 0, "relational": 2}
    assert "no features" in results.problems(runs)[0]


def test_panels_share_the_points_that_they_have_in_common():
    points = 3 * (11 * 2 + 11 * 2 - 4)
    assert len(tasks_of(default_sweeps())) == 3 * points


def test_any_number_of_workers_gives_the_same_table():
    pd.testing.assert_frame_equal(SMALL.run(workers=1), SMALL.run(workers=2), check_exact=True)


def test_a_dask_cluster_gives_the_same_table():
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
        parallel_config(backend="dask"),
    ):
        runs = SMALL.run()
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    pd.testing.assert_frame_equal(runs, SMALL.run(workers=1), check_exact=True)
