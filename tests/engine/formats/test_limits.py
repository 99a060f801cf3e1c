"""Input past a limit is refused before its memory is taken."""

import gzip
import io
import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from beliefscope import InputError
from beliefscope.formats import limits, open_files
from reading_support import npz, reading, workbook, zipped

CAPPED = """
import sys
import beliefscope as bs
from beliefscope.formats import File, load

load([File("warm-up", b"a,b")])
if sys.platform == "linux":
    import psutil, resource

    cap = psutil.Process().memory_info().vms + 1_500_000_000
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in sys.argv[1:]:
    try:
        print(bs.read(path))
    except bs.InputError as error:
        print(error)
"""


def false_shape():
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)})
    return zipped({"adj.npy": header.getvalue()})


def declared_size(size):
    """A zip whose directory claims this unpacked size."""
    data = bytearray(zipped({"edges.csv": "a,b\n" * 1000}))
    place = data.index(b"PK\x01\x02") + 24
    data[place : place + 4] = size.to_bytes(4, "little")
    return bytes(data)


def far_row():
    with zipfile.ZipFile(io.BytesIO(workbook(S=[["a", "b"], ["b", "c"]]))) as book:
        parts = {name: book.read(name).replace(b'<row r="2"', b'<row r="2000000000"') for name in book.namelist()}
    return zipped(parts)


def oversized():
    """Small files that ask for a great deal, and what the message must say."""
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    sparse = {"data": [], "indices": [], "indptr": [0]}
    return {
        "count.net": ("*Vertices 99999999999\n*Edges\n1 2\n", "too many nodes"),
        "matrix.net": ("*Vertices 20000\n*Matrix\n0\n", "too many cells"),
        "count.clu": ("*Vertices 99999999999\n1\n", "too many nodes"),
        "size.mtx": (
            "%%MatrixMarket matrix coordinate real general\n900000000000 900000000000 1\n1 2 1\n",
            "too many nodes",
        ),
        "shape.npz": (npz(shape=[10**12, 10**12], **sparse), "too many nodes"),
        "index.npz": (npz(edges=[[0, 10**12]]), "too many nodes"),
        "header.npz": (false_shape(), "damaged array"),
        "large.zip": (declared_size(4_000_000_000), "too many unpacked bytes"),
        "small.zip": (declared_size(10), "damaged"),
        "zeros.gz": (gzip.compress(bytes(10**7)) * 500, "too many unpacked bytes"),
        "nested.zip": (zipped({"a.zip": zipped({"b.zip": zipped({"e.csv": "a,b"})})}), "archives within"),
        "many.zip": (zipped({f"{n}.csv": "a,b" for n in range(limits.FILES + 1)}), "too many files"),
        "laughs.graphml": (f'<!DOCTYPE g [<!ENTITY e0 "ha">{laughs}]><graphml>&e12;</graphml>', "entities"),
        "deep.graphml": ("<graphml>" + "<graph>" * 100_000, "Excessive depth"),
        "deep.json": ("[" * 100_000, "levels of nesting"),
        "deep.gml": ("graph [" + " a [" * 100_000, "levels of nesting"),
        "long.csv": ("a,b\n" * (limits.EDGES + 200), "too many rows"),
        "long.adjlist": ("a" + " b" * (limits.EDGES + 1), "too many edges"),
        "long.cites": ("a b\n" * (limits.EDGES + 200), "too many rows"),
        "wide.csv": ("a," * 5_000_000, "too many columns"),
        "ragged.csv": ("a,b\n" * 100_000 + "a," * 10_000, "too many cells"),
        "wide.content": ("a " + "0 " * 1_000_000 + "x\n", "too many features"),
        "deep.dot": ("graph " + "{" * 30 + "}" * 30, "levels of nesting"),
        "far.xlsx": (far_row(), "too many rows"),
    }


def test_oversized_files_are_refused_under_a_memory_cap(tmp_path):
    cases = oversized()
    for name, (data, _) in cases.items():
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *cases],
        cwd=tmp_path,
        env=os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system"},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    for (name, (_, expected)), message in zip(cases.items(), done.stdout.splitlines(), strict=True):
        assert expected in message, name


def test_a_file_is_measured_before_it_is_read(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as stream:
        stream.truncate(limits.BYTES + 1)
    with pytest.raises(InputError, match=r"huge\.csv: too many bytes"):
        open_files([tmp_path / "huge.csv"])


@pytest.mark.parametrize(
    ("limit", "count", "message"),
    [("NODES", 3, "nodes"), ("EDGES", 2, "edges"), ("CLASSES", 3, "classes"), ("FEATURES", 2, "features")],
)
def test_a_limit_itself_is_allowed(monkeypatch, limit, count, message):
    files = {"e.csv": "a,b\nb,c\n", "n.csv": "id,class,feature:p,feature:q\na,x,1,1\nb,y,0,1\nc,z,1,0\n"}
    monkeypatch.setattr(limits, limit, count)
    assert len(reading(files).graph) == 3
    monkeypatch.setattr(limits, limit, count - 1)
    with pytest.raises(InputError, match=f"too many {message}"):
        reading(files)
