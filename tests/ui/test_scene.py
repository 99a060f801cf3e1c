"""What the player is sent equals the trace."""

import numpy as np
import pytest

import beliefscope as bs
import beliefscope_ui
from beliefscope.methods.comparison import taken_by
from beliefscope.workspace import Workspace
from beliefscope_ui.desk import scene as scenes
from beliefscope_ui.desk.desk import Desk
from beliefscope_ui.desk.parts import saving
from beliefscope_ui.desk.scene import Scene
from beliefscope_ui.desk.scene.packing import unpack
from beliefscope_ui.desk.state import State
from beliefscope_ui.hosts.file.standalone import run_page
from support import random_graph


def test_features_alone_says_when_there_are_none():
    (run,) = Scene([bs.run(bs.sample("lecture"), "features")]).header["runs"]
    assert run["changes"][0].endswith("The graph has no features, so no node gets a prediction.")


@pytest.mark.parametrize("method", bs.methods.available())
@pytest.mark.parametrize("known", [0, 0.03, 0.3, 1])
def test_every_chunk_holds_the_traces_numbers(method, known):
    graph = random_graph(1, size=70, degree=1.5, known=known, directed=True, weighted=True, features=3)
    trace = bs.run(graph, method, **taken_by(method, {"max_iterations": 3}))
    scene = Scene([trace])
    chunks = {name: unpack(scene.chunk(name)) for name in scene.names()}
    for number in range(trace.iterations + 1):
        frame = chunks[f"0/frame/{number}"]
        assert np.array_equal(frame["beliefs"], trace.beliefs(number).ravel())
        if (signed := trace.method.signed(trace.moment(number))) is None:
            assert np.array_equal(frame["labels"], trace.predicted(number))
        else:
            assert np.array_equal(frame["signed"], signed.ravel())
        results = [each["result"] for page in (0, 1) for each in chunks[f"0/sums/{number}/{page}"]["sums"]]
        assert results == pytest.approx(trace.beliefs(number))
    assert np.array_equal(chunks["0/curves/1"]["beliefs"][-18:], trace.beliefs()[64:].ravel())
    trace = scene.traces[0]
    desk = Desk(State.of(Workspace(trace.graph, trace.method.name, trace.settings)), [saving.PART])
    assert all(desk.file(name, {"step": "1"}) for name in saving.PART.files)
    assert run_page(scene).html


@pytest.mark.parametrize(
    "name", ["", "1/frame/0", "0/frame/999", "0/sums/x/0", "0/curves", "../graph", "0/frame/" + "9" * 5000]
)
def test_a_chunk_that_does_not_exist_is_bad_input(name):
    with pytest.raises(bs.InputError):
        Scene([bs.run(bs.sample("lecture"))]).chunk(name)


def test_past_the_drawing_limit_only_results_are_sent(monkeypatch):
    monkeypatch.setattr(scenes, "MOST_DETAILED", (5, 5))
    monkeypatch.setattr(scenes, "MOST_DRAWN", (5, 5))
    scene = Scene([bs.run(bs.sample("karate"))])
    assert unpack(scene.inline["graph"])["ids"] == []
    assert "31 of 32 right" in unpack(scene.payload())["scene"]["runs"][0]["result"]


def test_runs_with_different_classes_are_refused():
    with pytest.raises(bs.InputError, match="the same classes"):
        beliefscope_ui.show(bs.run(bs.sample("lecture")), bs.run(bs.sample("karate")))


def test_errors_are_drawn_signed_until_they_correct_the_priors():
    trace = bs.run(bs.sample("lecture"), "correct-smooth", priors={"1": [0.3, 0.7], "6": [0.6, 0.4]})
    scene = Scene([trace])
    first, last = (unpack(scene.chunk(f"0/frame/{number}")) for number in (0, trace.iterations))
    assert first["signed"].reshape(9, 2)[[0, 3, 5]] == pytest.approx(np.array([[-0.3, 0.3], [0, 0], [0.4, -0.4]]))
    assert first["labels"][[0, 3, 5]].tolist() == [1, -1, 0]
    assert "signed" not in last
    assert scene.header["runs"][0]["changes"][-1].startswith("Smoothing. ")
    *spreading, correcting = scene.header["runs"][0]["closing"].values()
    assert (set(spreading), correcting, trace.phase(len(spreading) + 1)) == ({1}, 2, "Correcting")


def test_the_ending_gives_a_labellings_score_and_a_samples_error():
    best, sampled = (bs.run(bs.sample("lecture"), method, agreement=0.8) for method in ("max-product", "gibbs"))
    score, error = (run["result"] for run in Scene([best, sampled]).header["runs"])
    assert float(score.split("scores ")[1].rstrip(".")) == pytest.approx(np.exp(best.findings["log_score"]), abs=1e-6)
    assert f"at most {sampled.findings['error'].max():.2g}," in error


def test_a_frame_has_the_draws_that_its_tally_adds():
    scene = Scene([bs.run(bs.sample("lecture"), "gibbs", agreement=0.8, max_iterations=5, burn_in=0)])
    before, after = (unpack(scene.chunk(f"0/frame/{number}")) for number in (3, 4))
    for row in (2, 3, 4, 7, 8):
        added = np.subtract(after["cells"]["#"][row], before["cells"]["#"][row])
        assert np.array_equal(added, np.eye(2)[after["drawn"][row]])
