"""What a browser needs to run Python and to edit it: Pyodide, numpy and CodeMirror. It is made once, in the cache.

No file relies on a host's settings. Scripts end in .js, and the large files are compressed here.
"""

import hashlib
import json
import re
import shutil
import tempfile
import threading
import tomllib
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from beliefscope import InputError
from beliefscope.samples.downloads import cache_folder
from beliefscope_ui.hosts.site import fetching

_HERE = Path(__file__).parent
_PINS, _COMPILER = _HERE / "pins.toml", _HERE / "compile.js"
_RECIPE = b"".join(path.read_bytes() for path in (_PINS, _COMPILER, Path(__file__)))
NAME = f"runtime-{hashlib.sha256(_RECIPE).hexdigest()[:10]}"
"""Its folder, in the cache and in a site."""

_making = threading.Lock()


def place() -> Path:
    """It appears there whole or not at all."""
    return cache_folder() / NAME


def fetch() -> Path:
    """The runtime's place, once it is there."""
    folder = place()
    with _making:
        try:
            if not folder.is_dir():
                folder.parent.mkdir(parents=True, exist_ok=True)
                with tempfile.TemporaryDirectory(dir=folder.parent) as work:
                    _make(Path(work).resolve()).rename(folder)
        except OSError as error:
            if not folder.is_dir():  # else another process was quicker
                raise InputError(
                    f"The folder {folder.parent} cannot be written to: {error.strerror}. "
                    "Set BELIEFSCOPE_CACHE to another folder."
                ) from error
    return folder


def _make(work: Path) -> Path:
    pins = tomllib.loads(_PINS.read_text(encoding="utf-8"))
    packages = fetching.from_npm({"pyodide": pins["pyodide"], **pins["editor"]}, work)
    pyodide, wheel = packages.pop("pyodide"), fetching.from_pip("numpy", pins["numpy"], work)
    shutil.copy(_COMPILER, work / "compile.mjs")
    fetching.run("compile numpy for Pyodide", work, "node", "compile.mjs", pyodide.parent.name, wheel.name)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    files = {
        "pyodide.js": _without_map((pyodide / "pyodide.mjs").read_text(encoding="utf-8")),
        "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
        "pyodide.bin": zlib.compress((pyodide / "pyodide.asm.wasm").read_bytes(), 9),
        "stdlib.bin": zlib.compress((work / "stdlib.zip").read_bytes(), 9),
        "numpy.bin": zlib.compress((work / "numpy.zip").read_bytes(), 9),
        "licences.txt": _licences(pins, packages, wheel).encode(),
    }
    files |= {_script(name): _module(path / pins["editor"][name]["module"]) for name, path in packages.items()}
    (made := work / "made").mkdir()
    for name, data in files.items():
        (made / name).write_bytes(data)
    return made


def _script(package: str) -> str:
    return f"{package.lstrip('@').replace('/', '-')}.js"


def _module(path: Path) -> bytes:
    """A page that is already loaded can take no import map, so each package's name becomes its file's."""
    imports = re.compile(r"""^((?:import|export) .* from )['"]([^'"]+)['"]""", re.MULTILINE)
    return _without_map(imports.sub(lambda found: f'{found[1]}"./{_script(found[2])}"', path.read_text("utf-8")))


def _without_map(script: str) -> bytes:
    return script.partition("//# sourceMappingURL")[0].encode()


def _licences(pins: Mapping[str, Any], editor: Mapping[str, Path], wheel: Path) -> str:
    texts = {
        f"Pyodide {pins['pyodide']['version']}": (
            "Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\nSource: https://github.com/pyodide/pyodide\n"
            "It contains CPython, under the Python Software Foundation License: https://docs.python.org/3/license.html"
        )
    }
    with zipfile.ZipFile(wheel) as archive:
        texts |= {name: archive.read(name).decode() for name in archive.namelist() if "/licenses/" in name}
    texts |= {name: (path / "LICENSE").read_text(encoding="utf-8") for name, path in editor.items()}
    return "\n\n".join(f"== {name} ==\n\n{text.strip()}" for name, text in texts.items() if text) + "\n"
