"""Fetches the samples that are not bundled, once, and checks them against their checksums."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from beliefscope.core.errors import InputError

type Progress = Callable[[int, int], object]
"""Called with the bytes done and the bytes in all."""

ADDRESS = "https://raw.githubusercontent.com"
TIMEOUT = (3, 15)
"""Seconds to wait for a connection, and then for each piece of a file."""

_PIECE = 32 * 1024


def cache_folder() -> Path:
    """Where downloads are kept: `BELIEFSCOPE_CACHE`, or else the system's place for caches."""
    if chosen := os.environ.get("BELIEFSCOPE_CACHE"):
        return Path(chosen).expanduser()
    import pooch

    return Path(pooch.os_cache("beliefscope"))


@dataclass(frozen=True)
class Download:
    """One folder of a GitHub repository, at one commit."""

    repository: str
    commit: str
    folder: str
    sha256: Mapping[str, str]
    sizes: Mapping[str, int]
    """Each file's checksum, and its bytes."""

    @property
    def size(self) -> int:
        """The bytes of all the files."""
        return sum(self.sizes.values())

    def address(self, file: str) -> str:
        base = os.environ.get("BELIEFSCOPE_MIRROR") or ADDRESS
        return "/".join([base.rstrip("/"), self.repository, self.commit, self.folder, file])

    def path(self, file: str) -> Path:
        return cache_folder() / self.commit[:12] / file

    def fetch(self, title: str, files: Sequence[str], progress: Progress | None) -> list[Path]:
        """The files' paths in the cache. A file that is missing or damaged there is downloaded."""
        import pooch
        import requests

        pooch.get_logger().setLevel("WARNING")
        meter = _Meter(self.size, progress)
        downloader = pooch.HTTPDownloader(progressbar=meter, chunk_size=_PIECE, timeout=TIMEOUT)
        paths = [self.path(file) for file in files]
        for path in paths:
            meter.begin_file(self.sizes[path.name])
            address, failed = self.address(path.name), f"{title} could not be downloaded"
            try:
                pooch.retrieve(address, self.sha256[path.name], path.name, path.parent, downloader=downloader)
            except requests.HTTPError as error:
                raise InputError(f"{failed}: the server answered {error}.") from error
            except requests.RequestException as error:
                raise InputError(
                    f"{failed} from {address}. It needs the internet once. Connect, and try again."
                ) from error
            except ValueError as error:
                raise InputError(
                    f"{failed}: {path.name} arrived with the wrong checksum, and was discarded. Try again."
                ) from error
            except OSError as error:
                raise InputError(
                    f"{failed}: the folder {path.parent} cannot be written to. Set BELIEFSCOPE_CACHE to another folder."
                ) from error
            meter.close()
        return paths


class _Meter:
    """Stands in for pooch's progress bar, and counts through all the files of a download."""

    def __init__(self, size: int, progress: Progress | None) -> None:
        self._size, self._progress = size, progress
        self._done = self._file_end = 0

    def begin_file(self, size: int) -> None:
        self._file_end += size

    def update(self, count: int) -> None:
        """pooch counts a whole piece even where the file ends sooner."""
        self._done = min(self._done + count, self._file_end)
        if self._progress:
            self._progress(self._done, self._size)

    def reset(self) -> None:
        """pooch would start the bar again at the end of a file."""

    def close(self) -> None:
        self.update(self._file_end)
