"""Getting the pinned packages through the user's own npm and pip, and so through whatever registry they use."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from beliefscope import InputError

_SECONDS = 600


def from_npm(packages: Mapping[str, Mapping[str, Any]], folder: Path) -> dict[str, Path]:
    """Each package's unpacked folder. None of its scripts is run."""
    wanted = [f"{name}@{pin['version']}" for name, pin in packages.items()]
    run("fetch Pyodide and the editor", folder, "npm", "pack", "--ignore-scripts", "--loglevel=error", *wanted)
    found = {}
    for name, pin in packages.items():
        stem = f"{name.lstrip('@').replace('/', '-')}-{pin['version']}"
        with tarfile.open(_checked(folder / f"{stem}.tgz", pin)) as archive:
            archive.extractall(folder / stem, filter="data")
        found[name] = folder / stem / "package"
    return found


def from_pip(name: str, pin: Mapping[str, Any], folder: Path) -> Path:
    """The wheel for the browser's Python."""
    target = ["--only-binary=:all:", f"--platform={pin['platform']}", f"--python-version={pin['python']}"]
    download = ["-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps", *target]
    run(f"fetch {name} with pip", folder, sys.executable, *download, f"{name}=={pin['version']}")
    return _checked(next(folder.glob(f"{name}-*.whl")), pin)


def run(purpose: str, folder: Path, program: str, *arguments: str) -> None:
    failed = f"Python for the browser is not on this computer yet, and Beliefscope could not {purpose}"
    if not (path := shutil.which(program)):
        raise InputError(f"{failed}: {program} is missing. Install Node.js, which brings npm, and try again.")
    try:
        done = subprocess.run([path, *arguments], cwd=folder, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise InputError(f"{failed}: there was no answer in {_SECONDS // 60} minutes.") from None
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())[:300]
        raise InputError(f"{failed}. It needs the internet once. {Path(program).name} said: {said}")


def _checked(file: Path, pin: Mapping[str, Any]) -> Path:
    if not file.is_file() or hashlib.sha256(file.read_bytes()).hexdigest() != pin["sha256"]:
        raise InputError(f"{file.name} did not arrive with its pinned checksum, so it was discarded.")
    return file
