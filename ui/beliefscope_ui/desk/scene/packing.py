"""The player's wire format: the length of a JSON header, the header, then the arrays that it lists."""

import json
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray


def pack(fields: Mapping[str, Any], arrays: Mapping[str, NDArray[Any] | bytes | None] | None = None) -> bytes:
    """Arrays arrive flat, as typed arrays; those that are None are left out."""
    present = {
        name: np.frombuffer(values, np.uint8) if isinstance(values, bytes) else values
        for name, values in (arrays or {}).items()
        if values is not None
    }
    listing = [(name, values.dtype.name, values.nbytes) for name, values in present.items()]
    header = json.dumps([fields, listing], separators=(",", ":"), allow_nan=False, default=_listed).encode()
    return b"".join([struct.pack("<I", len(header)), header, *(values.tobytes() for values in present.values())])


def _listed(values: Any) -> Any:
    return values.tolist()
