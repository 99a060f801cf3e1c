"""numpy's .npz: a matrix from scipy's `save_npz`, or a graph as benchmark collections store it.

Arrays of Python objects are left out, since loading them would run whatever code they hold.
"""

import io
import math
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy.sparse
from numpy.lib import format as npy
from numpy.typing import NDArray

from beliefscope.core.arrays import csr_array
from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import Text, texts
from beliefscope.formats.files import File
from beliefscope.formats.matrices import matrix_tables
from beliefscope.formats.table import Table, edge_table, listed, node_table, with_block

type Arrays = dict[str, NDArray[Any]]

_ADJACENCY = ("adj", "adj_matrix", "adjacency", "a", "network", "", "arr_0")
_FEATURES = ("attr", "attr_matrix", "features", "node_features", "feat", "x")
_LABELS = ("labels", "label", "node_labels", "y", "target", "classes")


def read_npz(origin: str, members: list[File], notes: list[str]) -> list[Table]:
    try:
        found = {member.stem.lower(): _array(origin, member) for member in members}
        if pickled := [name for name, array in found.items() if array is None]:
            notes.append(f"Left out the pickled {listed(pickled)} of {origin}: unpickling could run code.")
        return _tables(origin, {name: array for name, array in found.items() if array is not None}, pickled)
    except InputError:
        raise
    except Exception as error:  # numpy and scipy raise many kinds on damaged arrays
        raise InputError(f"{origin} holds a damaged array ({str(error)[:100]}).") from error


def _array(origin: str, member: File) -> NDArray[Any] | None:
    """The array as a view of the member's bytes, so that a false shape allocates nothing."""
    stream = io.BytesIO(member.data)
    read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
    shape, fortran, dtype = read_header(stream)
    if dtype.hasobject:
        return None
    if not 0 <= math.prod(shape) * max(dtype.itemsize, 1) <= len(member.data) - stream.tell():
        raise InputError(f"{origin}: the array '{member.stem}' declares the shape {shape}, but holds less.")
    limits.check(max((*shape, math.prod(shape))), limits.CELLS, f"cells in '{member.stem}'", origin)
    flat = np.frombuffer(member.data, dtype, math.prod(shape), stream.tell())
    return flat.reshape(shape, order="F" if fortran else "C")


def _tables(origin: str, arrays: Arrays, pickled: list[str]) -> list[Table]:
    labels = _matrix(origin, arrays, _LABELS, limits.CLASSES, "classes")
    if labels is not None and labels.shape[1] > 1:
        if (np.diff(labels.indptr) > 1).any():
            raise InputError(f"{origin} gives some nodes several classes. A node can have only one.")
        classes: Any = np.full(labels.shape[0], -1)
        classes[np.diff(labels.indptr) == 1] = labels.indices
    else:
        classes = next((arrays[name].ravel() for name in _LABELS if name in arrays), None)
    features = _matrix(origin, arrays, _FEATURES, limits.FEATURES, "features")
    adjacency = _matrix(origin, arrays, _ADJACENCY, limits.NODES, "nodes")
    ids = _text(origin, arrays["node_names"]) if "node_names" in arrays else None
    if adjacency is not None:
        if adjacency.shape[0] != adjacency.shape[1]:
            raise InputError(f"{origin}: the adjacency matrix must be square, not {adjacency.shape}.")
        _check_rows(origin, "node names", ids, adjacency.shape[0])
        edges, nodes = matrix_tables(origin, adjacency, ids)
    else:
        sizes = [part.shape[0] for part in (classes, features) if part is not None]
        edges, nodes = _edge_list(origin, arrays, pickled, ids, max(sizes, default=0))
    _check_rows(origin, "labels", classes, len(nodes))
    if classes is not None:
        nodes = nodes.replace(columns={**nodes.columns, "class": _class_names(origin, classes, arrays)})
    if features is not None:
        _check_rows(origin, "rows of features", features.indptr[1:], len(nodes))
        if not np.isfinite(features.data).all():
            raise InputError(f"{origin}: the features must be finite numbers.")
        nodes = with_block(nodes, "features", features)
    return [edges, nodes]


def _check_rows(origin: str, what: str, rows: Any, size: int) -> None:
    if rows is not None and len(rows) != size:
        raise InputError(f"{origin} has {len(rows):,} {what} for {size:,} nodes.")


def _matrix(origin: str, arrays: Arrays, names: tuple[str, ...], widest: int, what: str) -> Any:
    """The first of these matrices that is there, dense or as the parts NAME_data, NAME_shape and so on."""
    for name in names:
        prefix = next((p for p in (f"{name}_", f"{name}.", name) if f"{p}shape" in arrays), None)
        if prefix is None and (name not in arrays or arrays[name].ndim != 2):
            continue
        rows, columns = arrays[name].shape if prefix is None else map(int, arrays[f"{prefix}shape"])
        limits.check(rows, limits.NODES, "nodes", origin)
        limits.check(columns, widest, what, origin)
        if prefix is None:
            source = arrays[name].astype(np.float64)
        else:
            parts = {key.removeprefix(prefix): array for key, array in arrays.items() if key.startswith(prefix)}
            source = _sparse(parts, (rows, columns))
        matrix = csr_array(source, dtype=np.float64, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix
    return None


def _sparse(parts: Arrays, shape: tuple[int, int]) -> Any:
    kind = parts["format"].astype(str).item() if "format" in parts else "csr" if "indptr" in parts else "coo"
    data = parts["data"].astype(np.float64)
    if kind == "coo":
        rows, columns = parts["coords"] if "coords" in parts else (parts["row"], parts["col"])
        return scipy.sparse.coo_array((data, (rows, columns)), shape=shape)
    if kind == "dia":
        return scipy.sparse.dia_array((data, parts["offsets"]), shape=shape)
    if kind not in ("csr", "csc", "bsr"):
        raise ValueError(f"the sparse format {kind} is unknown")
    pointers = parts["indptr"].astype(np.int64)
    # scipy's own check passes some pointers that its compiled code would follow out of bounds.
    if (np.diff(pointers) < 0).any():
        raise ValueError("its row pointers go backwards")
    matrix = getattr(scipy.sparse, f"{kind}_array")((data, parts["indices"].copy(), pointers), shape=shape)
    matrix.check_format(full_check=True)
    return matrix


def _edge_list(origin: str, arrays: Arrays, pickled: list[str], ids: Text | None, size: int) -> list[Table]:
    """Pairs of row numbers: `edges` has a row for each, and `edge_index` a column."""
    if "edges" not in arrays and "edge_index" not in arrays:
        more = " Pickled arrays are never loaded." if pickled else ""
        raise InputError(f"{origin} has no adjacency matrix. Its arrays: {listed([*arrays, *pickled], 12)}.{more}")
    pairs = arrays["edges"] if "edges" in arrays else arrays["edge_index"].T
    pairs = pairs.T if pairs.ndim == 2 and pairs.shape[1] != 2 else pairs
    if pairs.ndim != 2 or pairs.shape[1] != 2 or pairs.dtype.kind not in "iu" or pairs.min(initial=0) < 0:
        raise InputError(f"{origin}: the edges must be pairs of row numbers.")
    size = max(size, int(pairs.max(initial=0)) + 1)
    limits.check(size, limits.NODES, "nodes", origin)
    limits.check(len(pairs), limits.EDGES, "edges", origin)
    _check_rows(origin, "node names", ids, size)
    names = _text(origin, np.arange(size)) if ids is None else ids
    sources, targets = (names.take(end.astype(np.int64)) for end in pairs.T)
    weights = arrays["edge_weight"].astype(np.float64) if "edge_weight" in arrays else None
    if weights is not None and weights.shape != (len(pairs),):
        raise InputError(f"{origin} needs one edge weight for each of its {len(pairs):,} edges.")
    return [
        edge_table(origin, sources, targets, weights, False),
        node_table(origin, names, numbered=ids is None),
    ]


def _text(origin: str, array: NDArray[Any]) -> Text:
    limits.check(array.size, limits.NODES, "nodes", origin)
    if array.dtype.kind in "US":
        return texts(v.decode() if isinstance(v, bytes) else v for v in array.ravel().tolist())
    return pa.array(array.ravel().astype(np.float64 if array.dtype.kind == "f" else np.int64)).cast(pa.string())


def _class_names(origin: str, classes: NDArray[Any], arrays: Arrays) -> Text:
    """A negative number or NaN is no class."""
    if classes.dtype.kind in "US":
        return _text(origin, classes)
    missing = ~(classes >= 0)
    if "class_names" not in arrays:
        return pc.if_else(missing, "", _text(origin, classes))
    names = _text(origin, arrays["class_names"])
    if classes[~missing].max(initial=0) >= len(names):
        raise InputError(f"{origin}: the label {classes[~missing].max()} has no class name.")
    return names.take(pa.array(np.where(missing, 0, classes).astype(np.int64), mask=missing)).fill_null("")
