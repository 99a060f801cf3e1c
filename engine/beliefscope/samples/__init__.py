"""The gallery: each sample is a folder with an `about.toml` and files in ordinary formats."""

import tomllib
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from beliefscope.core.errors import InputError
from beliefscope.core.graph import Graph
from beliefscope.samples.downloads import Download, Progress

if TYPE_CHECKING:
    from beliefscope.formats import Reading

_IN_WHEEL = Path(__file__).parents[1] / "sample_graphs"
FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[3] / "sample_graphs"
SAVED = "workspace.json"
"""As a sample's only file, it holds the graph ready to run, and needs no reader. A site's samples are like this."""


@dataclass(frozen=True)
class Sample:
    """What a sample's `about.toml` says."""

    folder: Path
    title: str
    teaches: str
    place: int
    """Where the sample stands in menus."""
    files: list[str]
    label: str | None = None
    directed: bool | None = None
    known: float | None = None
    """The share of each class that is kept known. None leaves that to the files."""
    seed: int = 0
    credit: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    download: Download | None = None

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def remote(self) -> bool:
        """Whether the files are downloaded on first use."""
        return self.download is not None

    @property
    def downloaded(self) -> bool:
        """Whether the sample opens without the network."""
        return self.download is None or all(self.download.path(file).is_file() for file in self.files)

    def load(self, progress: Progress | None = None) -> Graph:
        if self.files == [SAVED]:
            from beliefscope.workspace import loads

            return loads((self.folder / SAVED).read_bytes()).graph
        return self.reading(progress).graph

    def reading(self, progress: Progress | None = None, **choices: Any) -> Reading:
        """Read the files, after downloading any that are missing. `choices` replace the sample's own."""
        from beliefscope import formats

        if self.download:
            paths = self.download.fetch(self.title, self.files, progress)
        else:
            paths = [self.folder / file for file in self.files]
        own = formats.Choices(label=self.label, directed=self.directed)
        reading = formats.load(formats.open_files(paths), formats.Choices(**choices).over(own))
        graph = reading.graph.replace(title=self.title, settings=deepcopy(self.settings))
        return replace(reading, graph=graph if self.known is None else graph.with_known(self.known, self.seed))


@cache
def gallery() -> dict[str, Sample]:
    """Every sample by name, in menu order."""
    found = [_described(about) for about in FOLDER.glob("*/about.toml")]
    return {entry.name: entry for entry in sorted(found, key=lambda entry: (entry.place, entry.name))}


def sample(name: str, progress: Progress | None = None) -> Graph:
    """A graph from the gallery. A download calls `progress` with the bytes done and the bytes in all.

    >>> sample("lecture")
    <Graph: 9 nodes, 14 edges, 2 classes, 4 known>
    """
    if name not in gallery():
        raise InputError(f"There is no sample '{name}'. The samples: {', '.join(gallery())}.")
    return gallery()[name].load(progress)


def _described(about: Path) -> Sample:
    fields = tomllib.loads(about.read_text(encoding="utf-8"))
    if "download" in fields:
        fields["download"] = Download(**fields["download"])
    return Sample(folder=about.parent, **fields)
