"""Arrays that go round again once nobody holds them. The system clears new memory, which costs a pass over it."""

import weakref
from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Recycler:
    """Makes arrays like `np.empty_like`, and keeps the memory of the last one that was dropped."""

    def __init__(self) -> None:
        self._spare: deque[NDArray[Any]] = deque(maxlen=1)

    def empty_like(self, model: NDArray[Any]) -> NDArray[Any]:
        memory = self._spare.pop() if self._spare else None
        if memory is None or (memory.shape, memory.dtype) != (model.shape, model.dtype):
            memory = np.empty_like(model)
        lent = np.asarray(memory.data)  # through a buffer, so that its views keep `lent` alive, and not just `memory`
        weakref.finalize(lent, _give_back, weakref.ref(self._spare), memory).atexit = False
        return lent


def _give_back(spare: weakref.ref[deque[NDArray[Any]]], memory: NDArray[Any]) -> None:
    if (kept := spare()) is not None:
        kept.append(memory)
