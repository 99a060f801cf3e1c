"""The collected real and awkward files, against their recorded right readings."""

import csv
import pickle

import pytest

from beliefscope.formats import Choices, assemble, open_files, parse
from support import GRAPH_FILES, needs_graph_files

pytestmark = needs_graph_files


def cases():
    if not GRAPH_FILES.is_dir():
        return []
    lines = (GRAPH_FILES / "expected.tsv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t"))


def read(*names):
    return assemble(parse(open_files(GRAPH_FILES / name for name in names))).graph


@pytest.mark.parametrize("case", cases(), ids=lambda case: case["files"])
def test_counts(case):
    names = case["files"].split("|")
    for order in {tuple(names), tuple(reversed(names))}:
        tables = pickle.loads(pickle.dumps(parse(open_files(GRAPH_FILES / name for name in order))))
        reading = assemble(tables, Choices(label=case["label_option"] or None))
        summary = reading.summary()
        assert (summary["nodes"], summary["edges"]) == (int(case["nodes"]), int(case["edges"]))
        assert sorted(summary["classes"].values()) == sorted(map(int, case["class_sizes"].split()))
        again = assemble(tables, reading.chosen)
        assert again.chosen == reading.chosen
        assert again.summary() | {"notes": 0} == summary | {"notes": 0}


def test_cora_is_one_graph_in_both_formats():
    packed, text = read("real/cora_npz/cora.npz"), read("real/cora_linqs/cora.zip")
    assert packed.nodes == text.nodes
    assert packed.classes == text.classes
    assert (packed.truth == text.truth).all()
    assert (packed.undirected != text.undirected).nnz == 0
    assert (packed.features != text.features).nnz == 0


def test_nothing_about_drawing_or_numbering_becomes_a_feature():
    for name in (
        "real/cytoscape_kegg/kegg_tca.cyjs",
        "real/d3_by_index/miserables.json",
        "real/xlsx_nodexl/NodeXL Teaching Resources_ABC-D_raw.xlsx",
    ):
        assert read(name).feature_names == ()
