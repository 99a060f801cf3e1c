"""A problem's number means what it did in release 0.3.0, since printed worksheets and links carry it."""

import hashlib
import json
from pathlib import Path

import pytest

from beliefscope.practice import problem

FROZEN = json.loads(Path(__file__).with_name("problems-0.3.0.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("kind", FROZEN)
def test_the_graph_the_node_and_the_answer_are_as_they_were(kind):
    for number, frozen in FROZEN[kind].items():
        each = problem(kind, int(number))
        graph = each.trace.graph
        asked = graph.adjacency.toarray().tolist(), graph.labels.tolist(), graph.positions.tolist()
        digest = hashlib.sha256(repr((*asked, each.node, each.recipient)).encode()).hexdigest()[:10]
        assert f"{digest} {each.solution}" == frozen, number
