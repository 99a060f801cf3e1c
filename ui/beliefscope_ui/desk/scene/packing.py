"""The player's wire format: the length of a JSON header, the header, then the arrays that it lists."""

import json
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=lambda values: values.tolist())


def pack(fields: Mapping[str, Any], arrays: Mapping[str, NDArray[Any] | bytes | None] | None = None) -> bytes:
    """Arrays arrive flat, as typed arrays; those that are None are left out."""
    present = {
        name: np.frombuffer(values, np.uint8) if isinstance(values, bytes) else values
        for name, values in (arrays or {}).items()
        if values is not None
    }
    listing = [{"name": name, "type": values.dtype.name, "size": values.nbytes} for name, values in present.items()]
    header = _ENCODER.encode({"fields": fields, "arrays": listing}).encode()
    return b"".join([struct.pack("<I", len(header)), header, *(values.tobytes() for values in present.values())])


def unpack(data: bytes) -> dict[str, Any]:
    """The fields and the arrays, by name, as the player reads them.

    >>> unpack(pack({"step": 3}, {"labels": np.array([1, 0], np.int16)}))
    {'step': 3, 'labels': array([1, 0], dtype=int16)}
    """
    at = 4 + struct.unpack_from("<I", data)[0]
    header = json.loads(data[4:at])
    found: dict[str, Any] = header["fields"]
    for array in header["arrays"]:
        found[array["name"]] = np.frombuffer(data[at : (at := at + array["size"])], array["type"])
    return found
