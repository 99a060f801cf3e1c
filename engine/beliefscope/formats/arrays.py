"""Matrices as numpy, scipy and MATLAB save them: .npz, Matrix Market and .mat.

Arrays of Python objects are left out, since loading them would run whatever code they hold.
"""

import io
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import scipy.io
import scipy.sparse
from numpy.typing import NDArray

from beliefscope.core.arrays import csr_array
from beliefscope.core.errors import InputError
from beliefscope.formats import limits
from beliefscope.formats.cells import Text, texts
from beliefscope.formats.files import File
from beliefscope.formats.matrices import matrix_tables
from beliefscope.formats.table import Table, edge_table, listed, node_table, numbered_ids, with_block

type Arrays = dict[str, Any]

_ADJACENCY = ("adj", "adj_matrix", "adjacency", "a", "network", "w", "", "arr_0")
_FEATURES = ("attr", "attr_matrix", "features", "node_features", "feat", "attributes", "x")
_LABELS = ("labels", "label", "node_labels", "y", "target", "classes", "group", "gnd")


def read_arrays(file: File, members: list[File], notes: list[str]) -> list[Table]:
    """The members of a .npz file, or without any a .mat file."""
    try:
        found = {member.stem.lower(): _array(member) for member in members} or _matlab(file)
        if pickled := [name for name, array in found.items() if array is None]:
            notes.append(f"Left out the pickled {listed(pickled)} of {file.name}: unpickling could run code.")
        arrays = {name: array for name, array in found.items() if array is not None}
        if unused := [name for name in arrays if not members and name not in (*_ADJACENCY, *_FEATURES, *_LABELS)]:
            notes.append(f"Variables not used: {listed(unused)}.")
        return _tables(file.name, arrays, pickled)
    except InputError:
        raise
    except Exception as error:  # numpy and scipy raise many kinds on damaged arrays
        raise InputError(f"{file.name} holds a damaged array ({error!s:.100}).") from error


def read_matrix_market(origin: str, text: str) -> list[Table]:
    """Sparse or dense, with nodes numbered from 1. The positive entries of a skew-symmetric matrix are its arcs."""
    data = f"%%{text.strip().lstrip('%')}\n".encode()
    try:
        rows, columns, entries, _, field, symmetry = scipy.io.mminfo(io.BytesIO(data))
        limits.check(rows, limits.NODES, "nodes", origin)
        limits.check(entries, limits.CELLS, "cells", origin)
        if rows != columns or not rows or field == "complex":
            raise InputError(f"{origin}: the matrix must be square, and of real numbers.")
        matrix = csr_array(scipy.io.mmread(io.BytesIO(data), spmatrix=False))
    except (ValueError, OverflowError) as error:
        raise error if isinstance(error, InputError) else InputError(f"{origin} is damaged: {error}") from None
    return matrix_tables(origin, matrix.maximum(0) if symmetry == "skew-symmetric" else matrix, numbered_ids(rows, 1))


def _array(member: File) -> Any:
    """None for an array of Python objects. A false shape takes no memory, as nothing is written to it."""
    return None if b"|O'" in member.data[:200] else np.load(io.BytesIO(member.data), allow_pickle=False)


def _matlab(file: File) -> Arrays:
    """The variables, and the fields of any struct among them."""
    from joblib.externals.loky import ProcessPoolExecutor

    with ProcessPoolExecutor(1, env={"PYTHONFAULTHANDLER": ""}) as apart:  # scipy crashes on some damaged files
        found = apart.submit(scipy.io.loadmat, io.BytesIO(file.data), simplify_cells=True, spmatrix=False).result()
    parts = [part if isinstance(part, dict) else {name: part} for name, part in found.items()]
    arrays = {name.lower(): array for part in parts for name, array in part.items() if hasattr(array, "ndim")}
    return {name: array.astype(str) if array.dtype == object else array for name, array in arrays.items()}


def _tables(origin: str, arrays: Arrays, pickled: list[str]) -> list[Table]:
    labels = _matrix(origin, arrays, _LABELS, limits.CLASSES, "classes")
    if labels is not None and labels.shape[1] > 1:
        if (np.diff(labels.indptr) > 1).any():
            raise InputError(f"{origin} gives some nodes several classes. Groups that overlap are not read.")
        classes: Any = np.full(labels.shape[0], -1)
        classes[np.diff(labels.indptr) == 1] = labels.indices
    elif labels is not None:
        classes = labels.toarray().ravel()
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
        parts = {key.removeprefix(prefix or ""): part for key, part in arrays.items() if key.startswith(prefix or "")}
        source = arrays[name] if prefix is None else _sparse(parts)
        if hasattr(source, "indptr"):  # scipy's compiled code would follow damaged pointers out of bounds
            if (np.diff(source.indptr) < 0).any():
                raise ValueError("its row pointers go backwards")
            source.check_format(full_check=True)
        matrix = csr_array(source.astype(np.float64))
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix
    return None


def _sparse(parts: Arrays) -> Any:
    """scipy loads the parts, once they have the names that `save_npz` gives them."""
    packed = io.BytesIO()
    np.savez(packed, **{"format": "csr" if "indptr" in parts else "coo", **parts})
    return scipy.sparse.load_npz(io.BytesIO(packed.getvalue()))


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
    names = numbered_ids(size) if ids is None else ids
    sources, targets = (names.take(end.astype(np.int64)) for end in pairs.T)
    weights = arrays["edge_weight"].astype(np.float64) if "edge_weight" in arrays else None
    if weights is not None and weights.shape != (len(pairs),):
        raise InputError(f"{origin} needs one edge weight for each of its {len(pairs):,} edges.")
    return [edge_table(origin, sources, targets, weights, False), node_table(origin, names, numbered=ids is None)]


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
