"""Accuracy on real data with default settings: the mean of seeds 0 to 9."""

from functools import cache

import numpy as np
import pytest

import beliefscope as bs
from support import GRAPH_FILES, needs_graph_files

pytestmark = needs_graph_files


@cache
def real(folder):
    return bs.read(*sorted((GRAPH_FILES / "real" / folder).iterdir()))


def accuracy(folder, method, known):
    return 100 * np.mean([bs.run(real(folder).with_known(known, seed), method).accuracy for seed in range(10)])


@pytest.mark.parametrize(
    ("folder", "known", "floor"),
    [("cora_npz", 0.9, 86), ("citeseer_npz", 0.9, 74), ("cora_npz", 0.1, 78), ("citeseer_npz", 0.1, 69.5)],
)
def test_citation_graphs(folder, known, floor):
    assert accuracy(folder, "iterative", known) >= floor


def test_links_between_different_classes_do_no_harm():
    alone, linked = (accuracy("webkb_wisconsin_geomgcn", method, 0.2) for method in ("features", "iterative"))
    assert linked >= alone - 2
