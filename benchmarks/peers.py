"""Other libraries, run in an environment of their own, which is made on first use."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

import beliefscope as bs

_HERE = Path(__file__).parent
_HOME = _HERE.parent / ".venv-peers"
_PINS = _HERE / "peer_scripts" / "requirements.txt"


def run(script: str, graph: bs.Graph, **arrays: Any) -> dict[str, Any]:
    """Give a script in peer_scripts/ the graph and some more arrays, and read the arrays that it saves."""
    links = graph.undirected
    with tempfile.TemporaryDirectory() as folder:
        given, saved = Path(folder, "given.npz"), Path(folder, "saved.npz")
        np.savez(given, indices=links.indices, indptr=links.indptr, labels=graph.labels, **arrays)
        subprocess.run([_python(), _PINS.with_name(f"{script}.py"), given, saved], check=True)
        with np.load(saved) as results:
            return dict(results)


def _older_python() -> str:
    """scikit-network and graphlearning have no wheels for Python 3.15."""
    found = os.environ.get("BELIEFSCOPE_PEERS_PYTHON") or shutil.which("python3.11")
    if found is None:
        sys.exit("The peers need Python 3.11. Put python3.11 on the PATH, or name it in BELIEFSCOPE_PEERS_PYTHON.")
    return found


def _python() -> Path:
    python = _HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    installed = _HOME / _PINS.name
    if not installed.exists() or installed.read_bytes() != _PINS.read_bytes():
        print(f"  Installing the peers in {_HOME.name}", file=sys.stderr, flush=True)
        subprocess.run([_older_python(), "-m", "venv", "--clear", _HOME], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-deps", "-r", _PINS], check=True)
        installed.write_bytes(_PINS.read_bytes())
    return python
