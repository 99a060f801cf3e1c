"""Our own Python, packed for the browser: the engine, the desk, the course's desks, and a gallery."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import beliefscope as bs
from beliefscope import workspace
from beliefscope.samples import SAVED, Sample
from beliefscope_ui.desk.state import placed
from beliefscope_ui.player.assets import PACKAGE

_ENGINE = Path(bs.__file__).parent
_SOURCES = {
    _ENGINE: ("**/*.py",),
    PACKAGE: (
        "__init__.py",
        "desk/**/*.py",
        "course/**/*.py",
        "hosts/__init__.py",
        "hosts/site/__init__.py",
        "hosts/site/visit.py",
    ),
}


@dataclass(frozen=True)
class Exhibit:
    """A graph in a site's gallery."""

    graph: bs.Graph
    teaches: str = ""
    credit: str = ""
    known: float | None = None
    seed: int = 0
    """The share and the seed that picked its known nodes, if those did."""


def exhibit(sample: Sample) -> Exhibit:
    return Exhibit(placed(sample.load()), sample.teaches, sample.credit, sample.known, sample.seed)


def bundled() -> dict[str, Exhibit]:
    """The samples that need no download."""
    return {name: exhibit(sample) for name, sample in bs.gallery().items() if not sample.remote}


def archive(gallery: Mapping[str, Exhibit], data: Mapping[str, bytes] | None = None) -> bytes:
    """A zip, compressed as a whole. `data` is more files for it, by their paths beside visit.py."""
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for package, patterns in _SOURCES.items()
        for pattern in patterns
        for path in sorted(package.glob(pattern))
        if not path.is_relative_to(_ENGINE / "formats")  # the readers need libraries that the browser lacks
    }
    files |= {f"beliefscope_ui/hosts/site/{name}": each for name, each in (data or {}).items()}
    for place, (name, shown) in enumerate(gallery.items()):
        files |= {f"beliefscope/sample_graphs/{name}/{file}": each for file, each in _sample(shown, place).items()}
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as packed:
        for name, each in files.items():
            packed.writestr(zipfile.ZipInfo(name), each)
    return zlib.compress(stream.getvalue(), 9)


def _sample(shown: Exhibit, place: int) -> dict[str, bytes]:
    """A sample's folder, with the graph already read."""
    about = vars(shown) | {"graph": None, "title": shown.graph.title, "place": place, "files": [SAVED]}
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in about.items() if value is not None)
    return {"about.toml": "".join(lines).encode(), SAVED: workspace.dumps(workspace.Workspace(shown.graph))}
