"""Anyone's rule runs as ours do, and a fault in it is traced to its line."""

import numpy as np
import pytest

import beliefscope as bs
from beliefscope.methods.own import from_source
from markov_support import GREEN, RED, graph_of, path, random_case
from support import random_graph

SCHEDULES = ["in-order", "random", "simultaneous"]


def average(node):
    return bs.total(u.weight * u.belief for u in node.neighbours) / bs.total(u.weight for u in node.neighbours)


def belief(node):
    return node.prior * bs.product(u.message for u in node.neighbours)


def message(node, to):
    return (node.prior * bs.product(u.message for u in node.neighbours if u is not to)) @ to.psi


def by_a_loop(node):
    found = node.prior
    for u in node.neighbours:
        if u.label >= 0:
            found *= u.psi[u.label]
    return found


@pytest.fixture(scope="module")
def lecture():
    return bs.sample("lecture")


def assert_same_frames(one, other):
    for number in range(min(one.iterations, other.iterations - (other.status == "solved")) + 1):
        np.testing.assert_allclose(one.beliefs(number), other.beliefs(number), atol=1e-12)


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("seed", range(6))
def test_the_slides_functions_give_our_numbers(schedule, seed):
    graph, options = random_case(seed)
    common = {"schedule": schedule, "max_iterations": 5}
    assert_same_frames(bs.run(graph, average, **common), bs.run(graph, "relational", **common))
    assert_same_frames(bs.run(graph, by_a_loop, **common, **options), bs.run(graph, "ica", **common, **options))
    common["damping"] = 0.3 * (seed % 2)
    ours = bs.run(graph, "loopy-bp", **common, **options)
    assert_same_frames(bs.run(graph, belief, message=message, **common, **options), ours)


def test_iterate_and_solve_take_a_rule_too(lecture):
    assert bs.solve(lecture, average)[3, 0] == pytest.approx(57 / 112, abs=1e-5)
    assert [step.beliefs[3, 0] for step in bs.iterate(lecture, average)][1] == pytest.approx(5 / 12)


def test_a_rule_is_explained_by_its_own_terms(lecture):
    said = bs.run(lecture, average).explain("4", 1)
    assert str(said).splitlines()[1] == "P(green) = (0 + 0.1667 + 0.5000 + 1) / 4 = 0.4167"
    assert [term.label for term in said.terms] == list("1356")
    yours = bs.run(lecture, belief, message=message, agreement=0.8).explain("4", 2)
    ours = bs.run(lecture, "loopy-bp", agreement=0.8).explain("4", 2)
    assert (yours.form, yours.totals) == ("product", pytest.approx(ours.totals))
    assert [sent.product for sent in yours.messages] == [pytest.approx(sent.product) for sent in ours.messages]


@pytest.mark.parametrize("rule", [by_a_loop, lambda node: node.belief + bs.total(u.belief for u in node.neighbours)])
def test_no_arithmetic_is_shown_that_the_rule_did_not_do(lecture, rule):
    trace = bs.run(lecture, rule, agreement=0.8)
    said = trace.explain("4", 1)
    assert (said.form, said.result) == ("given", trace.beliefs(1)[3].tolist())
    assert [term.label for term in said.terms] == list("1356")


def test_the_source_is_kept_and_a_replay_prints_nothing(lecture, capsys):
    trace = bs.run(lecture, lambda node: print(node.name) or node.belief)
    assert "print(node.name)" in trace.method.source
    assert capsys.readouterr().out.split() == list("34589")
    trace.explain("4", 1)
    assert not capsys.readouterr().out


def test_a_product_over_a_hub_does_not_underflow():
    hub = graph_of([(0, leaf) for leaf in range(1, 4002)], {leaf: int(leaf <= 2000) for leaf in range(1, 4002)})
    assert bs.solve(hub, belief, message=message, agreement=0.9)[0, GREEN] == pytest.approx(0.9)


@pytest.mark.parametrize("rule", [average, lambda node: sum(u.belief for u in node.neighbours)])
def test_a_node_with_no_neighbour_stays_undecided(rule):
    assert bs.run(graph_of(path(2), {0: RED}, size=3), rule).predictions == {"0": "red", "1": "red", "2": None}


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_a_random_rule_rewinds_to_the_same_frames_and_never_passes_for_converged(schedule):
    def draw(node):
        return np.eye(3)[
            node.random.choice(3, p=bs.total(u.belief for u in [node, *node.neighbours]) / (1 + len(node.neighbours)))
        ]

    graph, options = random_graph(1, size=12), {"schedule": schedule, "max_iterations": 30}
    whole, thinned = bs.run(graph, draw, **options), bs.run(graph, draw, memory=0, **options)
    assert whole.status == "capped"
    for number in (17, 3, 29):
        np.testing.assert_array_equal(thinned.beliefs(number), whole.beliefs(number))
    assert not np.array_equal(bs.run(graph, draw, seed=1, **options).beliefs(1), whole.beliefs(1))


def test_a_rule_with_a_generator_of_its_own_is_never_silently_rewound(lecture):
    rng = np.random.default_rng(0)
    trace = bs.run(lecture, lambda node: rng.random(2), memory=0, max_iterations=5)
    with pytest.raises(bs.InputError, match=r"node\.random"):
        trace.beliefs(2)


@pytest.mark.parametrize(
    ("last_line", "fault"),
    [
        ("return node.neighbours[7].belief", "raised IndexError"),
        ("return node.colour", "has no 'colour'"),
        ("return node.neighbours[0].message", "second function"),
        ("return np.linalg.inv(np.zeros((2, 2)))", "raised LinAlgError"),
        ("raise SystemExit", "raised SystemExit"),
        ("return [1, 2, 3]", r"one number for each class \(green, red\)"),
        ("return 0.5", "one number for each class"),
        ("return 'green'", "one number for each class"),
        ("return [1, -1]", "negative"),
        ("return node.belief * np.nan", "finite"),
        ("return [1, np.nan]", "finite"),
        ("return [0, 0]", "cannot be scaled"),
        ("node.belief", "gave nothing"),
    ],
)
def test_a_fault_names_the_node_the_iteration_and_the_line(lecture, last_line, fault):
    start = "import numpy as np\ndef rule(node):\n    if (node.name, node.iteration) != ('5', 2):\n"
    text = f"{start}        return [node.iteration, 2]\n    {last_line}"
    with pytest.raises(bs.InputError, match=fault) as raised:
        bs.run(lecture, from_source(text, "mine.py"))
    assert str(raised.value).startswith("At node '5' in iteration 2")
    assert str(raised.value).endswith(f"mine.py, line 5: {last_line}")


def test_a_fault_in_a_message_names_its_recipient(lecture):
    with pytest.raises(bs.InputError, match="At node '3' in iteration 1, the message to node '4' gave"):
        bs.run(lecture, belief, message=lambda node, to: to.psi)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("def rule(node)\n    pass", r"not valid Python[^$]*rule\.py, line 1"),
        ("import nothing_so_named", r"ModuleNotFoundError[^$]*rule\.py, line 1"),
        ("x = 1", "has no function"),
        ("def one(node): ...\ndef other(node): ...", "has the functions one, other"),
        ("def rule(): ...", r"f\(node\)"),
        ("def rule(node): ...\ndef message(node): ...", r"f\(node, to\)"),
    ],
)
def test_a_file_without_a_usable_rule(text, fault):
    with pytest.raises(bs.InputError, match=fault):
        from_source(text)


def test_a_name_never_leads_to_code(lecture, tmp_path):
    (tmp_path / "rule.py").write_text("def rule(node): return node.belief", encoding="utf-8")
    with pytest.raises(bs.InputError, match="There is no method"):
        bs.run(lecture, str(tmp_path / "rule.py"))
    with pytest.raises(bs.InputError, match="rule of your own"):
        bs.run(lecture, "loopy-bp", message=message)
