"""The fixed point of F = G F + B, for a symmetric G whose eigenvalues are under 1 in size.

Conjugate gradients in single precision, whose products are twice as quick, find a few digits at a time. What is left
over is then measured in double precision, and solved for in turn.
"""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beliefscope.core.arrays import Floats, Sparse, csr_array
from beliefscope.core.blocks.threads import each

_ROUNDS, _MOST_STEPS = 5, 200
_GAIN = 2e-5  # what a round leaves of the residual


def solve(gains: Sparse, constant: Floats, error: float) -> Floats | None:
    """F, with each row's residual under `error` times the row's sum. None if some rows are too faint for that."""
    rough = csr_array((gains.data.astype(np.float32), gains.indices, gains.indptr), gains.shape)
    found, residual = np.zeros(constant.shape[::-1]), constant.T.copy()

    def refine(column: int) -> None:
        found[column] += _roughly(rough, residual[column])
        residual[column] = constant[:, column] + gains @ found[column] - found[column]

    for _ in range(_ROUNDS):
        each(refine, range(len(found)))
        if (np.abs(residual).sum(axis=0) <= error * found.sum(axis=0)).all():
            return np.maximum(found, 0).T
    return None


def _roughly(gains: Any, wanted: Floats) -> NDArray[np.float32]:
    """x, such that x - G x is about `wanted`."""
    dot = partial(np.einsum, "i,i")  # BLAS would start threads of its own
    residual = wanted.astype(np.float32)
    found, direction, size = np.zeros_like(residual), residual.copy(), dot(residual, residual)
    enough = max(_GAIN**2 * size, 1e-30)
    for _ in range(_MOST_STEPS):
        if size <= enough:
            break
        image = direction - gains @ direction
        step = size / dot(direction, image)
        found += step * direction
        residual -= step * image
        size, last = dot(residual, residual), size
        direction *= size / last
        direction += residual
    return found
