import random
import re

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
