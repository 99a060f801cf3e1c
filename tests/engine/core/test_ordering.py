import random
import re
import subprocess
import sys

from beliefscope.core.ordering import natural_order


def ordered(ids):
    return [ids[index] for index in natural_order(ids)]


def test_numbers_go_by_value():
    assert ordered(["10", "2", "-1", "007", "7", "0.5"]) == ["-1", "0.5", "2", "007", "7", "10"]
    assert ordered(["9" * 30, "1" + "0" * 30, "5"]) == ["5", "9" * 30, "1" + "0" * 30]
    assert ordered([]) == []


def test_case_and_accents_do_not_scatter_names():
    assert ordered(["Zoe", "Émile", "bo", "Al", "Fay"]) == ["Al", "bo", "Émile", "Fay", "Zoe"]


def test_equals_sorting_by_padded_digits():
    rng = random.Random(0)
    ids = list({"".join(rng.choices("aB 0019_", k=rng.randint(0, 7))) for _ in range(3000)})
    assert ordered(ids) == sorted(ids, key=lambda id: (re.sub(r"\d+", lambda m: m[0].zfill(9), id.lower()), id))


def test_a_long_id_and_a_last_sigma_change_nothing():
    assert ordered(["n10", "x" * 500, "n9", "N9"]) == ["N9", "n9", "n10", "x" * 500]
    assert ordered(["ΑΣ", "αςβ"]) == ["αςβ", "ΑΣ"]


def test_ordering_and_the_gallery_need_none_of_the_readers_libraries():
    program = """
import sys
sys.modules.update(dict.fromkeys(["pyarrow", "pandas", "pooch", "requests", "charset_normalizer", "networkx"]))
import beliefscope as bs
graph = bs.from_arrays([[0, 1], [1, 0]], [-1, -1]).with_classes({"0": "c10", "1": "c9"})
print(*graph.classes, next(iter(bs.gallery())))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "c9 c10 lecture\n"
