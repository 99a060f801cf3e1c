"""The collected real and awkward files, against their recorded right readings."""

import csv
import itertools
import pickle

import pytest

from beliefscope import InputError
from beliefscope.formats import Choices, Question, assemble, load, open_files, parse
from support import GRAPH_FILES, needs_graph_files

pytestmark = needs_graph_files


def cases(name="expected.tsv"):
    if not GRAPH_FILES.is_dir():
        return []
    lines = (GRAPH_FILES / name).read_text(encoding="utf-8").splitlines()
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


@pytest.mark.parametrize("case", cases("tables.tsv"), ids=lambda case: case["folder"])
def test_tables_that_people_have(case):
    for paths in itertools.permutations((GRAPH_FILES / "tables" / case["folder"]).iterdir()):
        files = open_files(paths)
        if case["nodes"] == "refused":
            with pytest.raises(InputError, match=r"no edges"):
                load(files)
            continue
        try:
            reading = load(files)
        except Question as question:
            if not case["may_ask"]:
                raise
            reading = load(files, Choices(**question.answers[0].choices))
        for summary in reading.summary(), load(files, reading.chosen).summary():
            assert (summary["nodes"], summary["edges"]) == (int(case["nodes"]), int(case["edges"]))
            assert sorted(summary["classes"].values()) == sorted(map(int, case["class_sizes"].split()))
            assert summary["features"] == 2 * (case["folder"] == "two_number_feature")
