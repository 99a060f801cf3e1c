"""Work shared among threads, and memory that goes round again."""

import weakref

import numpy as np
import pytest

from beliefscope.core.blocks.recycling import Recycler
from beliefscope.core.blocks.threads import each


def test_results_keep_their_order_when_calls_nest():
    table = each(lambda row: each(lambda column: row * column, range(30)), range(30))
    assert table == np.outer(range(30), range(30)).tolist()


def test_nested_calls_hold_nothing_while_the_other_threads_are_busy():
    def outer(_):
        given = np.ones(3)
        found = each(lambda factor, given=given: given * factor, range(4))
        references = [weakref.ref(array) for array in (given, *found)]
        del given, found
        return [reference() for reference in references if reference() is not None]

    assert each(outer, range(50)) == [[]] * 50


@pytest.mark.parametrize("place", [0, 1, 19])
def test_an_error_reaches_the_caller(place):
    with pytest.raises(ZeroDivisionError):
        each(lambda item: np.sort(np.arange(20_000)).size // (item - place), range(20))


def test_memory_goes_round_only_when_no_view_is_left():
    recycler, model = Recycler(), np.zeros((4, 3))
    view = recycler.empty_like(model).T[1:]
    address = view.base.ctypes.data
    other = recycler.empty_like(model)
    assert not np.shares_memory(view, other)
    del view
    assert recycler.empty_like(model).ctypes.data == address
    assert recycler.empty_like(model[1:]).shape == (3, 3)
