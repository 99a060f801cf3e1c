"""Our exercises can be solved from what they say, and their starting code is not the answer."""

import json

import pytest

from beliefscope_ui.course.exercises.desk import ExerciseDesk
from beliefscope_ui.course.exercises.listing import exercises
from beliefscope_ui.desk.scene.packing import unpack

SOLUTIONS = {
    "average": "def rule(node):\n return sum(u.weight * u.belief for u in node.neighbours)",
    "ica": """
def rule(node):
    belief = node.prior
    for u in node.neighbours:
        if u.label >= 0:
            belief *= u.psi[:, u.label]
    return belief
""",
    "mean-field": """
import numpy as np
def rule(node):
    return node.prior * np.exp(sum(np.log(u.psi) @ u.belief for u in node.neighbours))
""",
    "loopy-bp": """
import beliefscope as bs
def belief(node):
    return node.prior * bs.product([u.message for u in node.neighbours])
def message(node, to):
    return (node.prior * bs.product([u.message for u in node.neighbours if u is not to])) @ to.psi
""",
}


def attempt(exercise, code):
    desk = ExerciseDesk()
    opened = unpack(desk.handle({"do": "exercise", "case": json.loads(json.dumps(exercise["case"]))}))["scene"]
    assert (opened["problem"], opened["marking"]) == ("", None)
    return unpack(desk.handle({"do": "run", "code": code}))["scene"]


@pytest.mark.parametrize("exercise", exercises([]), ids=lambda exercise: exercise["name"])
def test_the_start_runs_and_fails_and_a_solution_passes(exercise):
    start, solved = attempt(exercise, exercise["case"]["code"]), attempt(exercise, SOLUTIONS[exercise["name"]])
    assert (start["marking"]["passed"], len(start["runs"])) == (False, 2)
    assert solved["marking"]["passed"], solved["marking"]
    assert len(solved["runs"]) == 2


@pytest.mark.parametrize(
    ("code", "line"),
    [("def rule(node:\n", 1), ("\nraise SystemExit", 2), ("def rule(node):\n    print('x' * 10**6)\n    1 / 0", 3)],
)
def test_a_fault_names_its_line_and_leaves_our_run(code, line):
    scene = attempt(exercises([])[0], code)
    assert (scene["marking"]["passed"], scene["marking"]["line"], len(scene["runs"])) == (False, line, 1)
    assert len(scene["marking"]["printed"]) < 10_000
